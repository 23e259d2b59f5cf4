/* One client's connection, and the limits on it. A peer is freed only when its link has closed,
 * so no walk over peers ever meets a freed one. */
#ifndef SERVER_NET_PEER_H
#define SERVER_NET_PEER_H

#include "common/os/link.h"
#include "common/util/list.h"
#include "protocol/reply.h"

struct lobby;

struct peer {
    struct link link;
    struct lobby *lobby;
    struct person *person; /* NULL before `welcome`, and once closing */
    struct list in_lobby, in_unflushed, in_unhurried;
    int64_t write_by;  /* the lobby's tick, while it is unhurried */
    uint64_t address;  /* a digest of the remote host */
    int64_t since;     /* when it connected, last spoke after `hello`, or began to close */
    int64_t credit_at; /* when `credit` was last topped up */
    int32_t credit;    /* messages that it may still send, times 1000 */
    char *postponed;   /* a line to handle again later, or NULL */
    struct peer *
        *awaiting; /* while the archive owes it an answer: the pointer to clear if it goes */
    bool has_pinged, lagging, closing;
};

/* Accept or open a socket on `peer->link.tcp`, then call peer_start(), or else link_close(). */
struct peer *peer_create(struct lobby *lobby);

/* Starts reading, or refuses the peer if the server is full. */
void peer_start(struct peer *peer);

/* Where to append whole lines, which go out at the next flush. */
struct buffer *peer_output(struct peer *peer);

/* The same for output that gives way to everyone's acks. It goes out once `ticks` have passed, or
 * with an earlier write that has to be made anyway. */
struct buffer *peer_output_unhurried(struct peer *peer, int ticks);

void peer_send(struct peer *peer, const struct reply *reply);

/* Sends an error that is not fatal. */
void peer_refuse(struct peer *peer, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Sends a fatal error and closes. Its person counts as having lost their link, which may free
 * them and their room. Does nothing to a peer that is already closing. */
void peer_fail(struct peer *peer, enum error_code code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Counts the line being handled as this many messages more, for requests that are costly. */
void peer_charge(struct peer *peer, int messages);

/* Stops reading, and handles this line again at each sweep. */
void peer_postpone(struct peer *peer, const char *line);

/* Reads again, unless something still holds the peer back. Not for use while handling a line. */
void peer_resume(struct peer *peer);

/* Whether its unsent output is over the soft limit. */
bool peer_is_congested(const struct peer *peer);

void peer_flush(struct peer *peer);
void peer_sweep(struct peer *peer);

#endif
