/* A real server inside the test's own process, with a clock that only the test moves. Its clients
 * talk over socket pairs, so what one side writes the other can read at once. */
#ifndef TESTS_SUPPORT_WORLD_H
#define TESTS_SUPPORT_WORLD_H

#include "server/runtime/listener.h"
#include "tests/support/client.h"
#include "tests/support/test.h"

struct world {
    struct server server;
    struct server_options options;
    struct log log; /* goes to test_path("log") */
    struct listener listener;
    struct server_key key;
    struct web web;
    struct sniffer sniffer;
    uv_loop_t loop;
    uv_async_t keeper; /* keeps the loop polling while every link is paused */
    int64_t ticks;
};

/* With no countdown. Change `server` before anyone connects. */
struct world *world_start(void);

/* Makes the server keep replays and standings, in the test's data directory. */
void world_keep_records(void);

/* Listens on 127.0.0.1 for browsers and game clients alike, in TLS or not. Returns the port. */
int world_open_web(void);

struct client *world_connect(void);

/* Connects, says hello and joins room "main", creating it with `settings` (see client_join). */
struct client *world_player(const char *name, const char *settings);
struct client *world_spectator(const char *name);

/* Two players in "main", ada and lin, with the round started. */
void world_duel(const char *settings, struct client **ada, struct client **lin);

/* The same with a third player, who tops out and leaves, so that the series is no duel. */
void world_party(const char *settings, struct client **ada, struct client **lin);

/* Runs the server and the clients until neither has anything more to do, on the thread pool too. */
void world_settle(void);

/* Settles, and from then until the next settling runs the server only in world_pass(). */
void world_take_control(void);

/* One pass of the server's loop, from a poll to the next, after which the clients read. Returns
 * whether the server has work left over. */
bool world_pass(void);

/* Moves the clock on, one sweep later, with no ticks. */
void world_jump(int milliseconds);

/* Moves the clock on tick by tick. */
void world_tick(int ticks);

/* Drops pieces until the client's board is out. */
void world_top_out(struct client *client);

/* The server's own side of a room, or NULL, and of a client that has said hello. */
struct room *world_room(const char *name);
struct peer *world_peer(const struct client *client);

/* client_assert_boards() against room "main", which must be in a round. */
void world_assert_in_step(const struct client *client);

#endif
