/* Everything on one server: its connections, people and rooms.
 *
 * The lobby has no timer and no listener. Whoever runs it passes time in through lobby_sweep()
 * and lobby_tick(), and calls lobby_flush() before the loop next waits. Tests do the same with a
 * clock of their own. */
#ifndef SERVER_RUNTIME_LOBBY_H
#define SERVER_RUNTIME_LOBBY_H

#include <uv.h>

#include "common/util/list.h"
#include "protocol/reply.h"
#include "server/bots/search_queue.h"
#include "server/runtime/options.h"
#include "server/support/log.h"
#include "server/support/secret.h"

struct lobby {
    /* Set by whoever runs the lobby, and borrowed. */
    uv_loop_t *loop;
    const struct server_options *options;
    struct log *log;
    struct archive *archive;     /* or NULL */
    const struct replay *replay; /* to show instead of hosting games, or NULL */
    const char *name;
    const char *password; /* or NULL */
    const char *addresses[LISTED_ADDRESSES_MAX];
    int32_t address_count;
    int32_t peers_max;
    int32_t lingering_max;

    int64_t now; /* ms, as of the last sweep */
    int64_t ticks;
    bool strained; /* short of CPU, so that writes are worth saving; whoever runs the lobby says */
    int32_t last_id;
    struct guessers guessers;
    struct search_queue searches;

    struct list peers;     /* oldest first, with those that are closing */
    struct list unflushed; /* peers with output to write */
    struct list unhurried; /* peers with output that can wait, longest waiting first */
    struct list people;    /* with held seats and bots */
    struct list away;      /* people whose seats are held, longest gone first */
    struct list rooms;
    struct list running; /* rooms that need ticks */
    struct list touched; /* rooms that may have something to send */
    int32_t open_peers, lingering_peers, held_seats, bots, outside_bots;
};

/* Completes a lobby whose borrowed members are set and whose others are zero. */
void lobby_init(struct lobby *lobby);

/* Sets the clock, and acts on every deadline that has passed. A deadline passes only when the
 * clock is beyond it, so the gap between sweeps never makes one early. */
void lobby_sweep(struct lobby *lobby, int64_t now);

bool lobby_needs_ticks(const struct lobby *lobby);

/* Advances every running room by one tick. */
void lobby_tick(struct lobby *lobby);

/* Sends what has changed, with one write for each connection. A crowd is served a few at a time, so
 * that input need not wait for all of it: returns true if the loop should flush again without
 * waiting. */
bool lobby_flush(struct lobby *lobby);

/* Whether nobody is connected and no seat is held. */
bool lobby_is_empty(const struct lobby *lobby);

/* Ends every round, tells everyone, and frees the people and rooms. The peers linger as usual. */
void lobby_shut_down(struct lobby *lobby);

/* Closes every connection at once. They are freed as the loop runs. */
void lobby_close_peers(struct lobby *lobby);

#endif
