/* endpoint.h: a UDP socket and its links to peers, on ENet.

   Only pipit_endpoint_linger ever waits.  A peer that breaks a limit loses its own link and costs
   the others nothing.  A link's number is valid from its opening until it is closed or dropped. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PIPIT_NET_MAX_LINKS 32 /* More than there are players, so that a full game can say so. */

/* One datagram.  ENet 1.3.17 counts the fragments of a lost packet as waiting data for ever. */
#define PIPIT_NET_MAX_UNRELIABLE 1200

/* What a guest may send: so many bytes a second, after a burst, with a least cost for a packet. */
#define PIPIT_NET_RATE (256 * 1024)
#define PIPIT_NET_BURST (4 * 1024 * 1024)
#define PIPIT_NET_LEAST_COST 256

/* Why a link ended.  The numbers are sent, and mean the same in every version. */
typedef enum {
  PIPIT_NET_LOST,
  PIPIT_NET_LEFT,
  PIPIT_NET_OTHER_VERSION,
  PIPIT_NET_OTHER_GAME,
  PIPIT_NET_FULL,
  PIPIT_NET_PLAYING,
  PIPIT_NET_KICKED,
  PIPIT_NET_MALFORMED,
  PIPIT_NET_TOO_FAST,
  PIPIT_NET_TOO_SLOW,
  PIPIT_NET_NO_ANSWER,
  PIPIT_NET_UNKNOWN_HOST,
  PIPIT_NET_REASONS
} pipit_net_reason;

typedef struct {
  enum { PIPIT_NET_OPENED, PIPIT_NET_RECEIVED, PIPIT_NET_CLOSED } type;
  uint32_t link;
  pipit_net_reason reason;
  bool reliable;
  const uint8_t *bytes; /* They have passed pipit_wire_check, and last until the next poll. */
  size_t length;
} pipit_net_event;

typedef struct pipit_endpoint pipit_endpoint;

/* Listens at ADDRESS, in numbers, on PORT or if that is zero on any.  A peer is lost after TIMEOUT
   seconds of silence. */
pipit_status pipit_endpoint_host(const char *address, uint16_t port, double timeout,
                                 pipit_endpoint **out);

/* Starts to make link 0, which is then opened or closed.  Binds loopback if NAME is there. */
pipit_endpoint *pipit_endpoint_join(const char *name, uint16_t port, double timeout);

/* Tells the peers once, and waits for nothing.  ENDPOINT may be null. */
void pipit_endpoint_destroy(pipit_endpoint *endpoint);

/* Sends and receives.  Returns false if nothing has happened.  NOW is in seconds. */
bool pipit_endpoint_poll(pipit_endpoint *endpoint, double now, pipit_net_event *out);

/* Queues a packet for the next poll.  One that is too long to be unreliable goes reliably.  Does
   nothing unless LINK is open. */
void pipit_endpoint_send(pipit_endpoint *endpoint, uint32_t link, const uint8_t *bytes,
                         size_t length, bool reliable);

/* Ends LINK, after what has been sent on it.  No event follows. */
void pipit_endpoint_drop(pipit_endpoint *endpoint, uint32_t link, pipit_net_reason reason);

/* Drops every link and takes no more.  Waits up to SECONDS for the peers to have heard all, and
   returns true if they have, or have been given up. */
bool pipit_endpoint_linger(pipit_endpoint *endpoint, double now, double seconds);

uint16_t pipit_endpoint_port(const pipit_endpoint *endpoint);

/* In seconds, or zero unless LINK is open. */
double pipit_endpoint_round_trip(const pipit_endpoint *endpoint, uint32_t link);
