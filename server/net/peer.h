/* Clients' connections, and the limits on them, whatever transport carries their lines.
 *
 * A transport embeds a peer in a struct of its own, and frees it only when the connection has
 * closed, from the loop. So no walk over peers ever meets a freed one. */
#ifndef SERVER_NET_PEER_H
#define SERVER_NET_PEER_H

#include "common/util/list.h"
#include "protocol/wire/reply.h"
#include "server/net/outbox.h"
#include "server/net/turns.h"
#include "server/support/clock.h"
#include "server/support/identity.h"

struct peer;
struct person;

/* What a peer asks of its transport. Only `resume` may call back into the peer before it
 * returns. */
struct transport {
    void (*flush)(struct peer *peer);           /* sends `wire`, now or as soon as it can */
    size_t (*backlog)(const struct peer *peer); /* bytes that the kernel has not taken yet */
    void (*pause)(struct peer *peer);           /* stops reading and delivering lines */
    void (*resume)(struct peer *peer);
    void (*finish)(struct peer *peer); /* sends what is left, then closes */
    void (*close)(struct peer *peer);  /* at once; calling it again is harmless */
    /* Optional: asks for a sign of life that the client gives even while it runs no code. */
    void (*probe)(struct peer *peer);
};

/* How the layers above hear of a peer. */
struct peer_hooks {
    void (*line)(struct peer *peer, const char *line, size_t length); /* a NUL follows the line */
    /* These two are only for a peer that has a person. `lost` must part the two. */
    void (*lost)(struct peer *peer, const char *reason);
    void (*lagging_changed)(struct peer *peer);
};

/* Every connection to one server. */
struct peers {
    /* Set before peers_init(). */
    const struct server_clock *clock;
    const struct peer_hooks *hooks;
    int32_t open_max, lingering_max;
    bool faces_internet;

    bool strained;                 /* the server is short of CPU, so that writes are worth saving */
    struct counted_list open;      /* oldest first */
    struct counted_list lingering; /* closing, and given a moment to read their last words */
    struct list unflushed;         /* with output to write */
    struct list deferred;          /* with output that can wait, longest waiting first */
    struct turns turns;
    /* A running total of the work that output has made, in rough microseconds. It is counted and
     * not timed, so that a busy machine costs no client anything. */
    int64_t work;
};

/* Embed it in a request that is answered later. */
struct peer_wait {
    struct peer *peer;   /* NULL once the peer has gone */
    const char *request; /* its type */
    int64_t deadline;    /* by the clock, or 0 for none */
};

struct peer {
    const struct transport *transport;
    struct buffer *output; /* where the next line goes: `wire`, or the end of `outbox` */
    struct buffer *wire;   /* the transport's */
    struct outbox outbox;
    struct peers *peers;
    /* Who is connected: NULL before `welcome`, and once closing. This layer never looks inside. */
    struct person *person;
    const char *answering; /* the type of the request being handled, or NULL */
    struct list in_peers, in_unflushed, in_deferred;
    int64_t write_by; /* the clock's tick, while it is deferred */
    uint64_t address; /* a digest of the remote host */
    uint64_t network; /* see network.h */
    int64_t since;    /* when it connected, last spoke after `hello`, or began to close */
    int64_t probed_at;
    int64_t credit_at;     /* when `credit` was last topped up */
    int32_t credit;        /* messages that it may still send, times 1000 */
    int32_t slice;         /* messages that it has sent within one budget of the turns */
    uint32_t slice_number; /* which budget */
    struct turn turn;
    const char *ended;        /* why the connection did, if that waits for the turn; or NULL */
    struct peer_wait *wait;   /* for an answer that it is owed, or NULL */
    struct buffer inbox;      /* lines that wait for that answer or for a turn; a NUL ends each */
    struct identity identity; /* of an SSH guest, for whom the gateway vouches */
    bool in_clear;            /* others could read what it sends */
    bool predicts;            /* its `hello` asked for `steering` */
    bool forecasts;           /* and for a `forecast` in that */
    bool unpacks;             /* its `hello` asked for packed boards */
    bool has_pinged, lagging, paused, closing;
    bool retries;       /* the inbox's first line was put off, and no other may overtake it */
    bool handles_inbox; /* the line being handled has come out of the inbox */
};

void peers_init(struct peers *peers);

/* Acts on every peer's deadlines. */
void peers_sweep(struct peers *peers);

/* Writes for each peer whose output cannot wait, and for a few of those who have long news ahead of
 * it. Dropping a peer may give others more to send. */
void peers_flush(struct peers *peers);

/* The peer whose deferred output has been due for longest, or NULL. */
struct peer *peers_first_due(struct peers *peers);

/* peer_fail() for everyone. */
void peers_fail_all(struct peers *peers, struct phrase why);

/* Waits no longer for those that are closing. They are freed as the loop runs. */
void peers_close_lingering(struct peers *peers);

/* A peer's `address`. */
uint64_t peer_address_of(const char *host);

/* For transports. */

/* Adds a zeroed peer whose connection can be read and written, and refuses it if the server, or
 * its address's share, is full. `host` is where the client really is. */
void peer_open(struct peer *peer, struct peers *peers, const struct transport *transport,
               struct buffer *output, const char *host);

/* A NUL follows the line. A blank one has length 0. */
void peer_take_line(struct peer *peer, const char *line, size_t length);

/* Nothing more will be read, because of a line over the limit or for the reason given. */
void peer_take_overlong_line(struct peer *peer);
void peer_take_end(struct peer *peer, const char *reason);

/* The same, but waits for a turn if many are ending at once. The reason must be a constant. */
void peer_take_end_in_turn(struct peer *peer, const char *reason);

/* The connection has closed, and the peer is about to be freed. */
void peer_release(struct peer *peer);

/* For the layers above. */

/* Where to append whole lines, which go out at the next flush. */
struct buffer *peer_output(struct peer *peer);

/* The same for output that gives way to everyone's acks. It goes out once `ticks` have passed, or
 * with an earlier write that has to be made anyway. */
struct buffer *peer_output_deferred(struct peer *peer, int ticks);

/* Lets the output that others now have for the next flush be written before this peer's. */
void peer_give_way(struct peer *peer);

void peer_send(struct peer *peer, const struct reply *reply);

/* Counts the work of a message that was encoded straight into the peer's output. */
void peer_count_encoded(struct peer *peer, size_t bytes);

int32_t peer_work_of_writing(size_t bytes);

/* Passes on news that `audience` connections are to have. A crowd's is deferred. Returns false,
 * and sends nothing, to a peer that is far behind. */
bool peer_tell(struct peer *peer, struct shared_line *line, int audience);

/* Sends an error that is not fatal. */
void peer_refuse(struct peer *peer, struct phrase why);

/* The same for a line that does not decode, with a `message` that tells a script's author why. */
void peer_refuse_line(struct peer *peer, struct phrase why, const char *message);

/* Sends a fatal error and closes. Its person counts as having lost their link, which may free
 * them and their room. Does nothing to a peer that is already closing. */
void peer_fail(struct peer *peer, struct phrase why);

/* Tells the hooks, if that is a change. */
void peer_set_lagging(struct peer *peer, bool lagging);

/* Counts the line being handled as this many messages more, for requests that are costly. */
void peer_charge(struct peer *peer, int messages);

/* The same towards its slice of the loop, and not against its allowance. */
void peer_use_slice(struct peer *peer, int messages);

/* These stop reading, and handle this line again: after each sweep, or in the peer's next turn. */
void peer_postpone(struct peer *peer, const char *line);
void peer_await_turn(struct peer *peer, const char *line);

/* Has this line handled next, as if the client had sent it. */
void peer_insert_line(struct peer *peer, const char *line);

/* If an earlier line has yet to be answered, keeps this one to handle afterwards and returns true.
 * Reading pauses only while more than QUEUED_BYTES_MAX are kept. */
bool peer_queue_line(struct peer *peer, const char *line);

/* Bytes of output that the kernel has not taken yet, and whether they are over the soft limit. */
size_t peer_backlog(const struct peer *peer);
bool peer_is_congested(const struct peer *peer);

/* Whether they are so many that what others do must add no more, or it might be disconnected. */
bool peer_is_far_behind(const struct peer *peer);

void peer_flush(struct peer *peer);

#endif
