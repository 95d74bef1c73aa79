/* net.c: endpoints, for Scheme, which knows them by handles and keeps them to one thread. */
#include "base/pool.h"
#include "bind/primitive.h"
#include "net/endpoint.h"

#include <math.h>

#define MAX_ENDPOINTS 64
#define LATEST 1e12

static const char *const reason_names[PIPIT_NET_REASONS] = {
    "lost",   "left",      "other-version", "other-game", "full",      "playing",
    "kicked", "malformed", "too-fast",      "too-slow",   "no-answer", "unknown-host"};

static pipit_pool endpoints;

static pipit_endpoint *to_endpoint(SCM handle) {
  pipit_endpoint *const endpoint = pipit_pool_get(&endpoints, scm_to_uint32(handle));
  if (!endpoint) pipit_raise("the endpoint has been closed");
  return endpoint;
}

static double to_seconds(SCM number, double most) {
  return fmin(fmax(scm_to_double(number), 0), most);
}

static void check_room(void) {
  if (endpoints.slots.count - endpoints.vacant.count >= MAX_ENDPOINTS)
    pipit_raise("too many endpoints are open");
}

PRIMITIVE(host, "%host-endpoint", 3, (SCM address, SCM port, SCM timeout),
          "Return an endpoint that listens at ADDRESS and PORT, and loses a peer after TIMEOUT.") {
  pipit_endpoint *endpoint;
  check_room();
  pipit_check(pipit_endpoint_host(pipit_to_text(address), scm_to_uint16(port),
                                  to_seconds(timeout, 3600), &endpoint));
  return scm_from_uint32(pipit_pool_add(&endpoints, endpoint));
}

PRIMITIVE(join, "%join-endpoint", 3, (SCM name, SCM port, SCM timeout),
          "Return an endpoint whose link 0 will be to the host NAME at PORT.") {
  check_room();
  pipit_endpoint *const endpoint =
      pipit_endpoint_join(pipit_to_text(name), scm_to_uint16(port), to_seconds(timeout, 3600));
  return scm_from_uint32(pipit_pool_add(&endpoints, endpoint));
}

PRIMITIVE(destroy, "%close-endpoint!", 1, (SCM endpoint), "Close ENDPOINT at once.") {
  to_endpoint(endpoint);
  pipit_endpoint_destroy(pipit_pool_remove(&endpoints, scm_to_uint32(endpoint)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(linger, "%linger!", 3, (SCM endpoint, SCM now, SCM seconds),
          "Drop ENDPOINT's links.  Return true if its peers have heard all, within SECONDS.") {
  return scm_from_bool(pipit_endpoint_linger(to_endpoint(endpoint), to_seconds(now, LATEST),
                                             to_seconds(seconds, 1)));
}

PRIMITIVE(poll_endpoint, "%poll-endpoint!", 2, (SCM endpoint, SCM now),
          "Return ENDPOINT's next event at NOW: (LINK) for an opening, (LINK PACKET RELIABLE?), "
          "(LINK REASON) for a closing, or #f.") {
  pipit_net_event event;
  if (!pipit_endpoint_poll(to_endpoint(endpoint), to_seconds(now, LATEST), &event))
    return SCM_BOOL_F;
  const SCM link = scm_from_uint32(event.link);
  switch (event.type) {
  case PIPIT_NET_OPENED: return scm_list_1(link);
  case PIPIT_NET_CLOSED: return scm_list_2(link, scm_from_utf8_symbol(reason_names[event.reason]));
  default:
    return scm_list_3(link, pipit_from_bytes(event.bytes, event.length),
                      scm_from_bool(event.reliable));
  }
}

PRIMITIVE(send_packet, "%send-packet!", 4, (SCM endpoint, SCM link, SCM packet, SCM reliable),
          "Queue the bytevector PACKET on ENDPOINT's LINK, if that is open.") {
  const size_t length = scm_c_bytevector_length(packet);
  pipit_endpoint_send(to_endpoint(endpoint), scm_to_uint32(link), pipit_to_bytes(packet, length),
                      length, scm_is_true(reliable));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(drop_link, "%drop-link!", 3, (SCM endpoint, SCM link, SCM reason),
          "End ENDPOINT's LINK for REASON, one of %link-reasons.") {
  const char *const name = pipit_to_text(scm_symbol_to_string(reason));
  pipit_net_reason code = PIPIT_NET_REASONS - 1;
  while (code != PIPIT_NET_LOST && strcmp(reason_names[code], name) != 0) code--;
  pipit_endpoint_drop(to_endpoint(endpoint), scm_to_uint32(link), code);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(link_reasons, "%link-reasons", 0, (void), "List the reasons for which a link can end.") {
  SCM names = SCM_EOL;
  for (size_t i = PIPIT_NET_REASONS; i--;)
    names = scm_cons(scm_from_utf8_symbol(reason_names[i]), names);
  return names;
}

PRIMITIVE(endpoint_port, "%endpoint-port", 1, (SCM endpoint), "Return ENDPOINT's own port.") {
  return scm_from_uint16(pipit_endpoint_port(to_endpoint(endpoint)));
}

PRIMITIVE(round_trip, "%round-trip", 2, (SCM endpoint, SCM link),
          "Return the seconds that a packet on ENDPOINT's LINK takes there and back.") {
  return scm_from_double(pipit_endpoint_round_trip(to_endpoint(endpoint), scm_to_uint32(link)));
}
