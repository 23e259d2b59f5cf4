/* One server's layers, put together: it owns each of them, and connects the hooks of each to the
 * layers above.
 *
 * The lobby has no timer and no listener. Whoever runs it passes time in through lobby_sweep()
 * and lobby_tick(), and calls lobby_flush() before the loop next waits. Tests do the same with a
 * clock of their own. */
#ifndef SERVER_RUNTIME_SERVER_H
#define SERVER_RUNTIME_SERVER_H

#include "server/bots/transcript.h"
#include "server/requests/services.h"
#include "server/runtime/options.h"
#include "server/runtime/saved_rooms.h"

struct lobby {
    uv_loop_t *loop;
    struct server_clock clock;
    struct peers peers;
    struct archive archive; /* unused until lobby_open_archive() */
    struct search_queue searches;
    struct transcript transcript; /* whoever runs the lobby may open it */
    struct people people;
    struct rooms rooms, side_rooms;
    struct saved_rooms saved_rooms;
    struct organiser organiser;
    struct director director;
    struct overview overview;
    struct guessers guessers;
    struct list receipts;
    struct services services; /* whoever runs the lobby sets its name, and may set the rest */
    int64_t work_at_poll;     /* the peers' count of it, when this turn of the loop began */
    bool has_put_off;         /* the last flush left out its share of what can wait */
};

/* The options and the log must outlive the lobby. */
void lobby_init(struct lobby *lobby, uv_loop_t *loop, const struct server_options *options,
                struct log *log);

/* Keeps replays and standings from now on. Unless the server is private, it also has an organiser,
 * and takes up the tournament and the rooms that were left in its data directory. It blocks. */
bool lobby_open_archive(struct lobby *lobby, const struct server_options *options,
                        struct failure *why);

/* Sets the clock, and acts on every deadline that has passed. A deadline passes only when the
 * clock is beyond it, so the gap between sweeps never makes one early. */
void lobby_sweep(struct lobby *lobby, int64_t now);

bool lobby_needs_ticks(const struct lobby *lobby);

/* Advances every running room by one tick. */
void lobby_tick(struct lobby *lobby);

/* Sends what cannot wait, such as acks, with one write for each connection. */
void lobby_flush_urgent(struct lobby *lobby);

/* The same, and then a share of all that can wait: requests that are queued for a turn, and writes
 * to a crowd. Call it once between two polls. Returns true if more is left, so that the next poll
 * should not wait. */
bool lobby_flush(struct lobby *lobby);

/* Whether nobody is connected and no seat is held. */
bool lobby_is_empty(const struct lobby *lobby);

/* Ends every round, tells everyone, and frees the people and rooms. The peers linger as usual. */
void lobby_shut_down(struct lobby *lobby);

#endif
