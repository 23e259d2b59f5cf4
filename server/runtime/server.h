/* One server's layers, put together: it owns each of them, and connects the hooks of each to the
 * layers above.
 *
 * The server has no timer and no listener. Whoever runs it passes time in through server_sweep()
 * and server_tick(), and calls server_flush() before the loop next waits. Tests do the same with a
 * clock of their own. */
#ifndef SERVER_RUNTIME_SERVER_H
#define SERVER_RUNTIME_SERVER_H

#include "server/bots/transcript.h"
#include "server/requests/services.h"
#include "server/runtime/options.h"
#include "server/runtime/saved_rooms.h"

struct server {
    uv_loop_t *loop;
    struct server_clock clock;
    struct peers peers;
    struct archive archive; /* unused until server_open_archive() */
    struct search_queue searches;
    struct transcript transcript; /* whoever runs the server may open it */
    struct people people;
    struct rooms rooms, side_rooms;
    struct saved_rooms saved_rooms;
    struct organiser organiser;
    struct tournament_runner runner;
    struct overview overview;
    struct guessers guessers;
    struct list receipts;
    struct services services; /* whoever runs the server sets its name, and may set the rest */
    int64_t work_at_poll;     /* the peers' count of it, when this turn of the loop began */
    bool skipped_background;  /* the last flush left out its share of what can wait */
};

/* The options and the log must outlive the server. */
void server_init(struct server *server, uv_loop_t *loop, const struct server_options *options,
                 struct log *log);

/* Keeps replays and standings from now on. Unless the server is private, it also has an organiser,
 * and takes up the tournament and the rooms that were left in its data directory. It blocks. */
bool server_open_archive(struct server *server, const struct server_options *options,
                         struct failure *why);

/* Sets the clock, and acts on every deadline that has passed. A deadline passes only when the
 * clock is beyond it, so the gap between sweeps never makes one early. */
void server_sweep(struct server *server, int64_t now);

bool server_needs_ticks(const struct server *server);

/* Advances every running room by one tick. */
void server_tick(struct server *server);

/* Sends what cannot wait, such as acks, with one write for each connection. */
void server_flush_urgent(struct server *server);

/* The same, and then a share of all that can wait: requests that are queued for a turn, and writes
 * to a crowd. Call it once between two polls. Returns true if more is left, so that the next poll
 * should not wait. */
bool server_flush(struct server *server);

/* Ends every round, tells everyone, and frees the people and rooms. The peers linger as usual. */
void server_shut_down(struct server *server);

#endif
