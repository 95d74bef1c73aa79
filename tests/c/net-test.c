/* Packets, and endpoints on loopback, by a clock of the test's own. */
#include "check.h"

#include "base/array.h"
#include "net/endpoint.h"
#include "net/wire.h"

#include <arpa/inet.h>
#include <enet/enet.h>
#include <fcntl.h>
#include <netdb.h>
#include <semaphore.h>
#include <unistd.h>

#define TIMEOUT 10.0
#define TRIES 20000

/* The system's resolver is never asked.  This one answers when the test lets it. */
static sem_t may_answer;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *wanted,
                struct addrinfo **found) {
  static struct sockaddr_in address = {.sin_family = AF_INET};
  static struct addrinfo answer = {.ai_addr = (struct sockaddr *)&address};
  (void)service, (void)wanted;
  sem_wait(&may_answer);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  *found = &answer;
  return strcmp(name, "known") == 0 ? 0 : EAI_NONAME;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void freeaddrinfo(struct addrinfo *found) { (void)found; }

#define assert_refused(literal, cause)                                                             \
  do {                                                                                             \
    assert_int_equal(pipit_wire_check((const uint8_t *)(literal), sizeof(literal) - 1),            \
                     PIPIT_ERROR_FORMAT);                                                          \
    assert_contains(pipit_last_error(), cause);                                                    \
  } while (0)

TEST(bad_packets_are_refused) {
  assert_refused("", "missing");
  assert_refused("\x0F", "no known kind");
  assert_refused("\x00\x00", "more follows");
  assert_refused("\x02\x80\x00", "misspelt");
  assert_refused("\x02\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x02", "misspelt");
  assert_refused("\x0E\xFF\xFF\xFF\xFF\x0F\x00", "cut short");
  assert_refused("\x03\x02\x00", "lowest terms");
  assert_refused("\x03\x04\x04", "lowest terms");
  assert_refused("\x04\x80\xB0\x03", "not Unicode");
  assert_refused("\x09\x02\xC0\x80", "not UTF-8");
  assert_refused("\x0A\x03\xED\xA0\x80", "not UTF-8");
  assert_refused("\x09\x04\xF4\x90\x80\x80", "not UTF-8");
  assert_refused("\x09\x01\xE2", "not UTF-8");
  assert_refused("\x0D\x01\x00", "lacks a part");
  assert_refused("\x0D\x02\x00\x0C\x00", "spelt as a pair");
}

TEST(depth_has_a_limit) {
  static pipit_wire_writer writer;
  for (uint32_t depth = 1; depth < 100; depth++) {
    writer.length = 0;
    for (uint32_t i = 1; i <= depth; i++)
      pipit_wire_write(&writer, &(pipit_wire_item){PIPIT_WIRE_VECTOR, .count = i < depth});
    assert_int_equal(pipit_wire_check(writer.bytes, writer.length) == PIPIT_OK,
                     depth <= PIPIT_WIRE_MAX_DEPTH);
  }
}

typedef struct {
  pipit_endpoint *endpoint;
  uint32_t opened, received, closed;
  pipit_net_event last;
} side;

static side host, guest, bystander;
static ENetHost *stranger;
static ENetEvent stranger_heard;
static double now;

static void serve(side *one) {
  for (pipit_net_event event; one->endpoint && pipit_endpoint_poll(one->endpoint, now, &event);) {
    one->opened += event.type == PIPIT_NET_OPENED;
    one->received += event.type == PIPIT_NET_RECEIVED;
    one->closed += event.type == PIPIT_NET_CLOSED;
    one->last = event;
  }
}

static void serve_all(void) {
  ENetEvent event;
  serve(&host);
  serve(&guest);
  serve(&bystander);
  if (stranger && enet_host_service(stranger, &event, 0) > 0) stranger_heard = event;
  usleep(200);
}

#define await(condition)                                                                           \
  for (uint32_t tries = 0; !(condition); serve_all())                                              \
    if (++tries == TRIES) fail_msg("never: %s", #condition);

static pipit_endpoint *join(const char *name) {
  return pipit_endpoint_join(name, pipit_endpoint_port(host.endpoint), TIMEOUT);
}

/* The guest has link 0 and the bystander link 1. */
static int start(void **state __attribute__((unused))) {
  sem_init(&may_answer, 0, 0);
  now = 100;
  assert_int_equal(pipit_endpoint_host("127.0.0.1", 0, TIMEOUT, &host.endpoint), PIPIT_OK);
  guest.endpoint = join("127.0.0.1");
  await(guest.opened && host.opened);
  bystander.endpoint = join("127.0.0.1");
  await(bystander.opened && host.opened == 2);
  return 0;
}

static const uint8_t yes[] = {PIPIT_WIRE_TRUE};

static int finish(void **state __attribute__((unused))) {
  const uint32_t before = host.received;
  if (bystander.endpoint) pipit_endpoint_send(bystander.endpoint, 0, yes, sizeof yes, true);
  await(!bystander.endpoint || (host.received > before && host.last.link == 1));
  pipit_endpoint_destroy(host.endpoint);
  pipit_endpoint_destroy(guest.endpoint);
  pipit_endpoint_destroy(bystander.endpoint);
  if (stranger) enet_host_destroy(stranger);
  host = guest = bystander = (side){0};
  stranger = NULL;
  stranger_heard = (ENetEvent){0};
  return 0;
}

static void replace_guest(pipit_endpoint *endpoint) {
  pipit_endpoint_destroy(guest.endpoint);
  guest = (side){.endpoint = endpoint};
}

static void send_bytes(const side *from, size_t count, bool reliable) {
  static pipit_wire_writer writer;
  static const uint8_t zeros[PIPIT_WIRE_MAX_SIZE];
  writer.length = 0;
  pipit_wire_write(&writer, &(pipit_wire_item){PIPIT_WIRE_BYTES, .count = count, .bytes = zeros});
  pipit_endpoint_send(from->endpoint, 0, writer.bytes, writer.length, reliable);
}

static void expect_closed(pipit_net_reason reason) {
  await(host.closed && guest.closed);
  assert_int_equal(host.last.reason, reason);
  assert_int_equal(guest.last.reason, reason);
}

TEST(the_largest_packet_arrives_and_is_reliable) {
  send_bytes(&guest, PIPIT_WIRE_MAX_SIZE - 4, false);
  await(host.received);
  assert_int_equal(host.last.length, PIPIT_WIRE_MAX_SIZE);
  assert_true(host.last.reliable);
  send_bytes(&guest, 10, false);
  await(host.received == 2);
  assert_false(host.last.reliable);
}

TEST(a_malformed_packet_ends_its_link_and_nothing_after_it_is_heard) {
  pipit_endpoint_send(guest.endpoint, 0, (const uint8_t *)"(exit)", 6, true);
  pipit_endpoint_send(guest.endpoint, 0, yes, sizeof yes, true);
  expect_closed(PIPIT_NET_MALFORMED);
  assert_int_equal(host.received, 0);
}

static void send_many(uint32_t count) {
  while (count && !host.closed) {
    const uint32_t some = count < 500 ? count : 500, expected = host.received + some;
    for (uint32_t i = 0; i < some; i++) send_bytes(&guest, 1, true);
    await(host.received == expected || host.closed);
    count -= some;
  }
}

TEST(a_guest_has_a_burst_and_then_a_rate) {
  const uint32_t allowed = (PIPIT_NET_BURST + PIPIT_NET_RATE) / PIPIT_NET_LEAST_COST;
  send_many(PIPIT_NET_BURST / PIPIT_NET_LEAST_COST);
  now += 1;
  send_many(allowed);
  expect_closed(PIPIT_NET_TOO_FAST);
  assert_int_equal(host.received, allowed);
}

TEST(a_backlog_ends_its_link) {
  for (uint32_t i = 0; i < 200; i++) send_bytes(&host, 60000, true);
  expect_closed(PIPIT_NET_TOO_SLOW);
}

TEST(silence_ends_a_link) {
  pipit_endpoint_destroy(bystander.endpoint);
  bystander.endpoint = NULL;
  await(host.closed);
  assert_int_equal(host.last.reason, PIPIT_NET_LEFT);
  serve(&host);
  now += TIMEOUT - 0.1;
  serve(&host);
  assert_int_equal(host.closed, 1);
  now += 0.2;
  serve(&host);
  assert_int_equal(host.closed, 2);
  assert_int_equal(host.last.reason, PIPIT_NET_LOST);
}

TEST(what_was_sent_before_leaving_arrives) {
  for (uint32_t i = 0; i < 5; i++) send_bytes(&guest, 50000, true);
  await(pipit_endpoint_linger(guest.endpoint, now, 0));
  await(host.closed);
  assert_int_equal(host.received, 5);
  assert_int_equal(host.last.reason, PIPIT_NET_LEFT);
}

static ENetPeer *call_as_stranger(uint32_t greeting) {
  const ENetAddress own = {htonl(INADDR_LOOPBACK), 0};
  const ENetAddress remote = {own.host, pipit_endpoint_port(host.endpoint)};
  stranger = enet_host_create(&own, 1, 2, 0, 0);
  return enet_host_connect(stranger, &remote, 2, greeting);
}

TEST(another_version_is_told_so) {
  call_as_stranger(0x50697000U + PIPIT_WIRE_VERSION + 1);
  await(stranger_heard.type == ENET_EVENT_TYPE_DISCONNECT);
  assert_int_equal(stranger_heard.data, PIPIT_NET_OTHER_VERSION);
  assert_int_equal(host.opened, 2);
}

TEST(a_packet_past_the_limit_is_never_put_together) {
  ENetPeer *const peer = call_as_stranger(0x50697000U + PIPIT_WIRE_VERSION);
  static const uint8_t huge[PIPIT_WIRE_MAX_SIZE + 1];
  await(host.opened == 3);
  enet_peer_send(peer, 0, enet_packet_create(huge, sizeof huge, ENET_PACKET_FLAG_RELIABLE));
  for (uint32_t i = 0; i < 100; i++) serve_all();
  assert_int_equal(host.received + host.closed, 0);
  assert_true(peer->reliableDataInTransit > 0 || !enet_list_empty(&peer->outgoingCommands));
}

TEST(stray_datagrams_end_nothing) {
  static uint8_t noise[9000];
  const ENetAddress own = {htonl(INADDR_LOOPBACK), 0};
  const ENetAddress remote = {own.host, pipit_endpoint_port(host.endpoint)};
  stranger = enet_host_create(&own, 1, 2, 0, 0);
  for (uint32_t i = 0; i < 300; i++) {
    const ENetBuffer buffer = {.data = noise, .dataLength = pick(i % 2 ? sizeof noise : 40)};
    for (size_t at = 0; at < buffer.dataLength; at++) noise[at] = (uint8_t)pick(256);
    enet_socket_send(stranger->socket, &remote, &buffer, 1);
    serve(&host);
  }
  assert_int_equal(host.opened + host.received + host.closed, 2);
}

TEST(a_lookup_is_not_waited_for) {
  replace_guest(join("known"));
  for (uint32_t i = 0; i < 20; i++) serve_all();
  assert_int_equal(guest.opened + guest.closed, 0);
  sem_post(&may_answer);
  await(guest.opened);

  replace_guest(join("unknown"));
  sem_post(&may_answer);
  await(guest.closed);
  assert_int_equal(guest.last.reason, PIPIT_NET_UNKNOWN_HOST);
}

TEST(a_lookup_that_never_ends_is_left_behind) {
  replace_guest(pipit_endpoint_join("known", pipit_endpoint_port(host.endpoint), 1));
  serve(&guest);
  now += 1.1;
  serve(&guest);
  assert_int_equal(guest.closed, 1);
  assert_int_equal(guest.last.reason, PIPIT_NET_UNKNOWN_HOST);
  replace_guest(NULL);
  sem_post(&may_answer);
}

TEST(sockets_are_on_loopback_and_no_child_gets_them) {
  uint32_t sockets = 0;
  for (int file = 3; file < 100; file++) {
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    if (getsockname(file, (struct sockaddr *)&address, &size) || address.sin_family != AF_INET)
      continue;
    sockets++;
    assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
    assert_true(fcntl(file, F_GETFD) & FD_CLOEXEC);
  }
  assert_int_equal(sockets, 3);
}

TEST(a_port_in_use_is_named) {
  pipit_endpoint *second;
  assert_int_equal(pipit_endpoint_host("127.0.0.1", pipit_endpoint_port(host.endpoint), 1, &second),
                   PIPIT_ERROR_PLATFORM);
  assert_contains(pipit_last_error(), "in use");
  assert_int_equal(pipit_endpoint_host("here", 0, 1, &second), PIPIT_ERROR_ARGUMENT);
}

/* After each of these, the bystander must still be heard. */
#define LINKED(name) cmocka_unit_test_setup_teardown(name, start, finish)

RUN_TESTS(T(bad_packets_are_refused), T(depth_has_a_limit),
          LINKED(the_largest_packet_arrives_and_is_reliable),
          LINKED(a_malformed_packet_ends_its_link_and_nothing_after_it_is_heard),
          LINKED(a_guest_has_a_burst_and_then_a_rate), LINKED(a_backlog_ends_its_link),
          LINKED(silence_ends_a_link), LINKED(what_was_sent_before_leaving_arrives),
          LINKED(another_version_is_told_so), LINKED(a_packet_past_the_limit_is_never_put_together),
          LINKED(stray_datagrams_end_nothing), LINKED(a_lookup_is_not_waited_for),
          LINKED(sockets_are_on_loopback_and_no_child_gets_them), LINKED(a_port_in_use_is_named),
          LINKED(a_lookup_that_never_ends_is_left_behind))
