#include "tests/support/world.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include "server/net/tcp_transport.h"
#include "server/room/rooms.h"
#include "server/room/round.h"
#include "server/support/pool.h"

static struct world world;

static void run_server(void)
{
    uv_run(&world.loop, UV_RUN_NOWAIT);
    while (server_flush(&world.server)) {
    }
}

struct world *world_start(void)
{
    pool_prepare();
    uv_loop_init(&world.loop);
    uv_async_init(&world.loop, &world.keeper, NULL);
    world.options = server_options_default();
    world.options.countdown = 0;
    world.log.fd = open(test_path("log"), O_WRONLY | O_CREAT, 0600);
    server_init(&world.server, &world.loop, &world.options, &world.log);
    world.server.services.name = "world";
    client_pump_hook = run_server;
    return &world;
}

void world_keep_records(void)
{
    struct failure why;
    ck_assert(server_open_archive(&world.server, &world.options, &why));
}

int world_open_web(void)
{
    struct failure why;
    world.options.bind = "127.0.0.1";
    world.options.port = 0;
    ck_assert(listener_open(&world.listener, &world.server, &world.options, &why));
    ck_assert(web_open(&world.web, &world.loop, &world.server.peers, &why));
    ck_assert(server_key_open(&world.key, NULL, &why) == KEY_KEPT);
    world.web.site.log = &world.log;
    world.web.site.about.server = "world";
    world.sniffer = (struct sniffer){.peers = &world.server.peers,
                                     .key = &world.key,
                                     .web = &world.web,
                                     .log = &world.log,
                                     .spare = world.listener.spare_arrivals};
    sniffer_init(&world.sniffer);
    world.listener.sniffer = &world.sniffer;
    return world.listener.address.port;
}

struct client *world_connect(void)
{
    int pair[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    tcp_transport_adopt(&world.server.peers, &world.loop, pair[0], NULL);
    return client_adopt(pair[1]);
}

struct client *world_player(const char *name, const char *settings)
{
    return client_join(client_hello(world_connect(), name), "main", "player", settings);
}

struct client *world_spectator(const char *name)
{
    return client_join(client_hello(world_connect(), name), "main", "spectator", "");
}

void world_duel(const char *settings, struct client **ada, struct client **lin)
{
    *ada = world_player("ada", settings);
    *lin = world_player("lin", "");
    client_ready(*ada);
    client_ready(*lin);
    world_settle();
    ck_assert_int_eq(client_room(*ada)->state, ROOM_PLAYING);
}

void world_party(const char *settings, struct client **ada, struct client **lin)
{
    *ada = world_player("ada", settings);
    *lin = world_player("lin", "");
    struct client *third = world_player("third", "");
    client_ready(*ada);
    client_ready(*lin);
    client_ready(third);
    world_top_out(third);
    client_say(third, "{'type':'leave'}");
    world_settle();
}

static bool archive_is_busy(const struct archive *archive)
{
    return archive->replays.worker.running || archive->standings.worker.running ||
           archive->downloads.worker.running || archive->guesses.running ||
           archive->room_files.running;
}

static bool pool_is_busy(void)
{
    return world.server.searches.running || archive_is_busy(&world.server.archive) ||
           world.server.runner.journal.worker.running;
}

/* Whether a socket or a closing handle still has something for the server to do. */
static bool server_has_work(void)
{
    struct pollfd events = {.fd = uv_backend_fd(&world.loop), .events = POLLIN};
    return poll(&events, 1, 0) > 0 || world.loop.closing_handles;
}

void world_settle(void)
{
    client_pump_hook = run_server;
    /* libuv starts to watch a socket only in the pass after it was asked to, hence two. */
    for (int calm = 0; calm < 2;) {
        calm = client_pump(pool_is_busy()) || server_has_work() || pool_is_busy() ? 0 : calm + 1;
    }
}

void world_take_control(void)
{
    world_settle();
    client_pump_hook = NULL;
}

bool world_pass(void)
{
    uv_run(&world.loop, UV_RUN_NOWAIT);
    const bool unfinished = server_flush(&world.server);
    while (client_pump(0)) {
    }
    return unfinished;
}

void world_jump(int milliseconds)
{
    world_settle();
    server_sweep(&world.server, world.server.clock.now + milliseconds);
    if (world.listener.sniffer) {
        sniffer_sweep(&world.sniffer);
    }
    world_settle();
}

void world_tick(int ticks)
{
    world_settle();
    for (int i = 0; i < ticks; i++) {
        server_tick(&world.server);
        if (++world.ticks % 6 == 0) {
            server_sweep(&world.server, world.server.clock.now + 100);
        }
        do {
            client_pump(0);
        } while (world.server.searches.running); /* so that bots lose no ticks to a slow machine */
    }
    world_settle();
}

void world_top_out(struct client *client)
{
    while (client_view(client, client->id)->alive) {
        client_play(client, "drop");
    }
}

struct room *world_room(const char *name)
{
    return rooms_find(&world.server.rooms, name);
}

struct peer *world_peer(const struct client *client)
{
    return people_find(&world.server.people, client->id)->peer;
}

void world_assert_in_step(const struct client *client)
{
    client_assert_boards(client, world_room("main")->round->match);
}
