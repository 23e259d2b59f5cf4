#include "tests/support/world.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include "server/net/peer.h"
#include "server/room/round.h"

static struct world world;

static void run_server(void)
{
    uv_run(&world.loop, UV_RUN_NOWAIT);
    while (lobby_flush(&world.lobby)) {
    }
}

struct world *world_start(void)
{
    uv_loop_init(&world.loop);
    uv_async_init(&world.loop, &world.keeper, NULL);
    world.options = server_options_default();
    world.options.countdown = 0;
    world.log.fd = open(test_path("log"), O_WRONLY | O_CREAT, 0600);
    world.lobby = (struct lobby){
        .loop = &world.loop,
        .options = &world.options,
        .log = &world.log,
        .name = "world",
        .peers_max = world.options.max_clients,
        .lingering_max = 64,
    };
    lobby_init(&world.lobby);
    client_pump_hook = run_server;
    return &world;
}

void world_keep_records(void)
{
    struct failure why;
    ck_assert(archive_init(&world.archive, &world.lobby, &why));
    world.lobby.archive = &world.archive;
}

struct client *world_connect(void)
{
    int pair[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    struct peer *peer = peer_create(&world.lobby);
    ck_assert_int_eq(uv_tcp_open(&peer->link.tcp, pair[0]), 0);
    peer_start(peer);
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

static bool pool_is_busy(void)
{
    return world.lobby.searches.running || world.archive.replays.worker.running ||
           world.archive.standings.worker.running;
}

/* Whether a socket or a closing handle still has something for the server to do. */
static bool server_has_work(void)
{
    struct pollfd events = {.fd = uv_backend_fd(&world.loop), .events = POLLIN};
    return poll(&events, 1, 0) > 0 || world.loop.closing_handles;
}

void world_settle(void)
{
    /* libuv starts to watch a socket only in the pass after it was asked to, hence two. */
    for (int calm = 0; calm < 2;) {
        calm = client_pump(pool_is_busy()) || server_has_work() || pool_is_busy() ? 0 : calm + 1;
    }
}

void world_jump(int milliseconds)
{
    world_settle();
    lobby_sweep(&world.lobby, world.lobby.now + milliseconds);
    world_settle();
}

void world_tick(int ticks)
{
    world_settle();
    for (int i = 0; i < ticks; i++) {
        lobby_tick(&world.lobby);
        if (++world.ticks % 6 == 0) {
            lobby_sweep(&world.lobby, world.lobby.now + 100);
        }
        do {
            client_pump(0);
        } while (world.lobby.searches.running); /* so that bots lose no ticks to a slow machine */
    }
    world_settle();
}

void world_top_out(struct client *client)
{
    while (client_view(client, client->id)->alive) {
        client_play(client, "drop");
    }
}

void world_assert_in_step(const struct client *client)
{
    client_assert_boards(client, room_find(&world.lobby, "main")->round->match);
}
