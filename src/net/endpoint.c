#include "net/endpoint.h"

#include "base/array.h"
#include "net/lookup.h"
#include "net/wire.h"

#include <arpa/inet.h>
#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>

#define GREETING (0x50697000U | PIPIT_WIRE_VERSION) /* "Pip" */
#define HOST_SHARE 16                               /* A host speaks for all the players. */
#define MAX_WAITING ((size_t)1024 * 1024)           /* Received, but out of order or in part. */
#define MAX_BACKLOG ((size_t)2 * PIPIT_NET_BURST)   /* Sent, but not acknowledged. */
#define FAREWELL_SECONDS 3.0
#define PING_MILLISECONDS 200
#define MAX_IGNORED 64 /* In one poll, so that no flood keeps it from returning. */

enum { RELIABLE_CHANNEL, UNRELIABLE_CHANNEL, CHANNELS };

typedef struct {
  enum { VACANT, CALLING, OPEN, LEAVING } state;
  double heard_at; /* Or when it began to call or to leave. */
  uint32_t acknowledged_at;
  double allowance, allowed_at;
  size_t backlog;
} link_state;

struct pipit_endpoint {
  ENetHost *host; /* Null during the lookup. */
  pipit_lookup *lookup;
  uint16_t remote_port;
  bool is_guest, closing;
  double now, timeout;
  ENetPacket *packet; /* Of the last event. */
  link_state links[PIPIT_NET_MAX_LINKS];
};

static bool open_socket(pipit_endpoint *endpoint, ENetAddress address, size_t links) {
  enet_initialize();
  ENetHost *const host = enet_host_create(&address, links, CHANNELS, 0, 0);
  if (!host) return false;
  host->maximumPacketSize = PIPIT_WIRE_MAX_SIZE;
  host->maximumWaitingData = MAX_WAITING;
  enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
  fcntl(host->socket, F_SETFD, FD_CLOEXEC); /* Or a child would keep the port. */
  endpoint->host = host;
  return true;
}

pipit_status pipit_endpoint_host(const char *address, uint16_t port, double timeout,
                                 pipit_endpoint **out) {
  struct in_addr numbers;
  if (inet_pton(AF_INET, address, &numbers) != 1)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "\"%s\" is not an address such as 0.0.0.0", address);
  pipit_endpoint endpoint = {.timeout = timeout};
  if (!open_socket(&endpoint, (ENetAddress){numbers.s_addr, port}, PIPIT_NET_MAX_LINKS))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "cannot listen on %s:%u: %s", address, port,
                      strerror(errno));
  *out = memcpy(pipit_allocate(sizeof endpoint), &endpoint, sizeof endpoint);
  return PIPIT_OK;
}

pipit_endpoint *pipit_endpoint_join(const char *name, uint16_t port, double timeout) {
  pipit_endpoint *const endpoint = pipit_allocate(sizeof *endpoint);
  *endpoint = (pipit_endpoint){.lookup = pipit_lookup_start(name),
                               .remote_port = port,
                               .is_guest = true,
                               .now = NAN,
                               .timeout = timeout};
  return endpoint;
}

void pipit_endpoint_destroy(pipit_endpoint *endpoint) {
  if (!endpoint) return;
  pipit_lookup_release(endpoint->lookup);
  enet_packet_destroy(endpoint->packet);
  if (endpoint->host) {
    for (size_t i = 0; i < endpoint->host->peerCount; i++)
      enet_peer_disconnect_now(&endpoint->host->peers[i], PIPIT_NET_LEFT);
    enet_host_destroy(endpoint->host);
  }
  free(endpoint);
}

static ENetPeer *open_peer(const pipit_endpoint *endpoint, uint32_t link) {
  return link < PIPIT_NET_MAX_LINKS && endpoint->links[link].state == OPEN
             ? &endpoint->host->peers[link]
             : NULL;
}

uint16_t pipit_endpoint_port(const pipit_endpoint *endpoint) {
  return endpoint->host ? endpoint->host->address.port : 0;
}

double pipit_endpoint_round_trip(const pipit_endpoint *endpoint, uint32_t link) {
  const ENetPeer *const peer = open_peer(endpoint, link);
  return peer ? peer->roundTripTime / 1000.0 : 0;
}

/* Sending. */

static size_t cost_of(const ENetPacket *packet) {
  return packet->dataLength > PIPIT_NET_LEAST_COST ? packet->dataLength : PIPIT_NET_LEAST_COST;
}

static void forget_packet(ENetPacket *packet) {
  ((link_state *)packet->userData)->backlog -= cost_of(packet);
}

void pipit_endpoint_send(pipit_endpoint *endpoint, uint32_t link, const uint8_t *bytes,
                         size_t length, bool reliable) {
  ENetPeer *const peer = open_peer(endpoint, link);
  if (!peer || endpoint->links[link].backlog > MAX_BACKLOG) return; /* The next poll closes it. */
  reliable |= length > PIPIT_NET_MAX_UNRELIABLE;
  ENetPacket *const packet =
      enet_packet_create(bytes, length, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
  if (!packet) return;
  packet->userData = &endpoint->links[link];
  packet->freeCallback = forget_packet;
  endpoint->links[link].backlog += cost_of(packet);
  if (enet_peer_send(peer, reliable ? RELIABLE_CHANNEL : UNRELIABLE_CHANNEL, packet) < 0)
    enet_packet_destroy(packet);
}

void pipit_endpoint_drop(pipit_endpoint *endpoint, uint32_t link, pipit_net_reason reason) {
  ENetPeer *const peer = open_peer(endpoint, link);
  if (!peer) return;
  enet_peer_disconnect_later(peer, reason);
  endpoint->links[link].state = LEAVING;
  endpoint->links[link].heard_at = endpoint->now;
}

/* Receiving.  Each of these returns true if it has made an event. */

static bool closed(uint32_t link, pipit_net_reason reason, pipit_net_event *out) {
  *out = (pipit_net_event){.type = PIPIT_NET_CLOSED, .link = link, .reason = reason};
  return true;
}

static bool expel(pipit_endpoint *endpoint, uint32_t link, pipit_net_reason reason,
                  pipit_net_event *out) {
  pipit_endpoint_drop(endpoint, link, reason);
  enet_peer_disconnect(&endpoint->host->peers[link], reason); /* Without its backlog. */
  return closed(link, reason, out);
}

static bool call(pipit_endpoint *endpoint, uint32_t address) {
  const bool local = ntohl(address) >> 24 == IN_LOOPBACKNET;
  const ENetAddress own = {htonl(local ? INADDR_LOOPBACK : INADDR_ANY), 0};
  const ENetAddress remote = {address, endpoint->remote_port};
  if (!open_socket(endpoint, own, 1) ||
      !enet_host_connect(endpoint->host, &remote, CHANNELS, GREETING))
    return false;
  endpoint->links[0] = (link_state){.state = CALLING, .heard_at = endpoint->now};
  return true;
}

static bool follow_lookup(pipit_endpoint *endpoint, pipit_net_event *out) {
  uint32_t address;
  const pipit_lookup_state state = pipit_lookup_poll(endpoint->lookup, &address);
  if (state == PIPIT_LOOKUP_PENDING &&
      endpoint->now - endpoint->links[0].heard_at < endpoint->timeout)
    return false;
  pipit_lookup_release(endpoint->lookup);
  endpoint->lookup = NULL;
  if (state != PIPIT_LOOKUP_FOUND) return closed(0, PIPIT_NET_UNKNOWN_HOST, out);
  return !call(endpoint, address) && closed(0, PIPIT_NET_NO_ANSWER, out);
}

static double share_of(const pipit_endpoint *endpoint) {
  return endpoint->is_guest ? HOST_SHARE : 1;
}

static bool on_connect(pipit_endpoint *endpoint, const ENetEvent *event, pipit_net_event *out) {
  const uint32_t link = event->peer->incomingPeerID;
  /* A lost ping is sent again later and later, so ENet's own patience must outlast ours. */
  const uint32_t patience = (uint32_t)(endpoint->timeout * 3000);
  endpoint->links[link] = (link_state){.state = OPEN,
                                       .heard_at = endpoint->now,
                                       .allowance = PIPIT_NET_BURST * share_of(endpoint),
                                       .allowed_at = endpoint->now};
  enet_peer_timeout(event->peer, 0, patience, patience);
  enet_peer_ping_interval(event->peer, PING_MILLISECONDS);
  /* One long frame looks like congestion, for which ENet would discard unreliable packets. */
  event->peer->packetThrottleDeceleration = 0;
  if (endpoint->closing)
    pipit_endpoint_drop(endpoint, link, PIPIT_NET_LEFT);
  else if (!endpoint->is_guest && event->data != GREETING)
    pipit_endpoint_drop(endpoint, link, PIPIT_NET_OTHER_VERSION);
  *out = (pipit_net_event){.type = PIPIT_NET_OPENED, .link = link};
  return endpoint->links[link].state == OPEN;
}

static bool on_receive(pipit_endpoint *endpoint, const ENetEvent *event, pipit_net_event *out) {
  const uint32_t link = event->peer->incomingPeerID;
  link_state *const state = &endpoint->links[link];
  const ENetPacket *const packet = endpoint->packet = event->packet;
  if (state->state != OPEN) return false;
  const double share = share_of(endpoint);
  const double earned = (endpoint->now - state->allowed_at) * PIPIT_NET_RATE * share;
  state->allowance =
      fmin(state->allowance + earned, PIPIT_NET_BURST * share) - (double)cost_of(packet);
  state->heard_at = state->allowed_at = endpoint->now;
  if (state->allowance < 0) return expel(endpoint, link, PIPIT_NET_TOO_FAST, out);
  if (pipit_wire_check(packet->data, packet->dataLength) != PIPIT_OK)
    return expel(endpoint, link, PIPIT_NET_MALFORMED, out);
  *out = (pipit_net_event){.type = PIPIT_NET_RECEIVED,
                           .link = link,
                           .reliable = event->channelID == RELIABLE_CHANNEL,
                           .bytes = packet->data,
                           .length = packet->dataLength};
  return true;
}

static bool on_disconnect(pipit_endpoint *endpoint, const ENetEvent *event, pipit_net_event *out) {
  const uint32_t link = event->peer->incomingPeerID;
  const link_state before = endpoint->links[link];
  const pipit_net_reason reason =
      event->data < PIPIT_NET_REASONS ? (pipit_net_reason)event->data : PIPIT_NET_LOST;
  endpoint->links[link].state = VACANT;
  if (before.state == CALLING) return closed(link, reason ? reason : PIPIT_NET_NO_ANSWER, out);
  return before.state == OPEN && closed(link, reason, out);
}

static bool watch_link(pipit_endpoint *endpoint, uint32_t link, pipit_net_event *out) {
  link_state *const state = &endpoint->links[link];
  ENetPeer *const peer = &endpoint->host->peers[link];
  if (state->state == OPEN && state->acknowledged_at != peer->lastReceiveTime) {
    state->acknowledged_at = peer->lastReceiveTime;
    state->heard_at = endpoint->now;
  }
  const link_state before = *state;
  const double patience = before.state == LEAVING ? FAREWELL_SECONDS : endpoint->timeout;
  if (before.state == VACANT || endpoint->now - before.heard_at < patience) return false;
  enet_peer_disconnect_now(peer, PIPIT_NET_LOST);
  state->state = VACANT;
  return before.state != LEAVING &&
         closed(link, before.state == OPEN ? PIPIT_NET_LOST : PIPIT_NET_NO_ANSWER, out);
}

static bool serve(pipit_endpoint *endpoint, uint32_t milliseconds, pipit_net_event *out) {
  for (uint32_t ignored = 0; ignored < MAX_IGNORED; ignored++) {
    ENetEvent event;
    enet_packet_destroy(endpoint->packet);
    endpoint->packet = NULL;
    /* It fails for a datagram that is too long, which anybody can send, so that ends nothing. */
    if (enet_host_service(endpoint->host, &event, ignored ? 0 : milliseconds) == 0) break;
    if ((event.type == ENET_EVENT_TYPE_CONNECT && on_connect(endpoint, &event, out)) ||
        (event.type == ENET_EVENT_TYPE_RECEIVE && on_receive(endpoint, &event, out)) ||
        (event.type == ENET_EVENT_TYPE_DISCONNECT && on_disconnect(endpoint, &event, out)))
      return true;
  }
  for (uint32_t link = 0; link < endpoint->host->peerCount; link++)
    if (watch_link(endpoint, link, out)) return true;
  return false;
}

bool pipit_endpoint_poll(pipit_endpoint *endpoint, double now, pipit_net_event *out) {
  if (isnan(endpoint->now)) endpoint->links[0].heard_at = now;
  endpoint->now = now;
  if (endpoint->lookup && follow_lookup(endpoint, out)) return true;
  /* Before ENet is served, which might make room and so hide that a packet was left out. */
  for (uint32_t link = 0; link < PIPIT_NET_MAX_LINKS; link++)
    if (open_peer(endpoint, link) && endpoint->links[link].backlog > MAX_BACKLOG)
      return expel(endpoint, link, PIPIT_NET_TOO_SLOW, out);
  return endpoint->host && serve(endpoint, 0, out);
}

static bool is_leaving(const pipit_endpoint *endpoint) {
  for (uint32_t link = 0; link < PIPIT_NET_MAX_LINKS; link++)
    if (endpoint->links[link].state == LEAVING) return true;
  return false;
}

bool pipit_endpoint_linger(pipit_endpoint *endpoint, double now, double seconds) {
  const uint32_t start = enet_time_get();
  pipit_net_event unheard;
  endpoint->now = now;
  endpoint->closing = true;
  for (uint32_t link = 0; link < PIPIT_NET_MAX_LINKS; link++)
    pipit_endpoint_drop(endpoint, link, PIPIT_NET_LEFT);
  while (is_leaving(endpoint)) {
    serve(endpoint, seconds > 0 ? 2 : 0, &unheard);
    if (enet_time_get() - start >= seconds * 1000) break;
  }
  return !is_leaving(endpoint);
}
