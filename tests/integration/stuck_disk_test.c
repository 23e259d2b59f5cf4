/* What a client can still do while the disk owes it an answer. */
#include <sys/socket.h>

#include "server/support/limits.h"
#include "tests/support/guests.h"
#include "tests/support/stuck_disk.h"
#include "tests/support/world.h"

#define LIST_STANDINGS "{'type':'list_standings'}"

static struct server *server;

static void start(void)
{
    server = &world_start()->server;
    world_keep_records();
}

static void stick_every_worker(void)
{
    stuck_disk_hold(&server->archive.standings.worker);
    stuck_disk_hold(&server->archive.replays.worker);
    stuck_disk_hold(&server->archive.downloads.worker);
    stuck_disk_hold(&server->runner.journal.worker);
}

static const char *const disk_requests[] = {
    LIST_STANDINGS,
    "{'type':'list_replays'}",
    "{'type':'get_replay','name':'20200101-000000-000-000000.jsonl'}",
    "{'type':'tournament_create','name':'Cup','format':'single'}",
};

TEST_EACH(a_player_who_waits_for_the_disk_starts_a_round_and_plays, COUNT_OF(disk_requests))
{
    start();
    struct client *ada = client_join(guest_organiser(world_connect()), "main", "player", "");
    struct client *lin = world_player("lin", "");
    client_ready(lin);
    stick_every_worker();
    client_say(ada, "%s", disk_requests[index]);
    client_say(ada, LIST_STANDINGS "\n{'type':'ready','ready':true}");
    client_view(ada, ada->id);
    client_play(ada, "drop");
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 1);
    ck_assert_int_eq(ada->counts[REPLY_STANDINGS], 0);
    stuck_disk_recover();
    world_jump(1);
    client_await(ada, REPLY_STANDINGS);
}

TEST(bots_think_while_every_disk_worker_is_stuck)
{
    start();
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'add_bot','level':1}");
    client_ready(ada);
    stick_every_worker();
    server_tick(server);
    ck_assert_int_eq(server->searches.running, 1);
    WAIT_UNTIL(server->searches.running == 0);
    stuck_disk_recover();
}

TEST(answers_from_the_disk_keep_their_order_and_outlast_a_half_closed_link)
{
    start();
    struct client *ada = client_hello(world_connect(), "ada");
    ada->keeps_transcript = true;
    stuck_disk_hold(&server->archive.standings.worker);
    client_say(ada, LIST_STANDINGS "\n{'type':'get_replay'}\n{'type':'list_replays'}\n"
                                   "{'type':'get_tournament'}\n{'type':'list_rooms'}");
    shutdown(ada->fd, SHUT_WR);
    WAIT_UNTIL(world_peer(ada)->ended);
    stuck_disk_recover();
    WAIT_UNTIL(ada->closed);
    static const char *const order[] = {"\"rooms\"", "\"standings\"", "\"bad_field\"",
                                        "\"replays\"", "\"tournament\""};
    const char *rest = ada->transcript.bytes;
    for (int i = 0; i < COUNT_OF(order); i++) {
        assert_contains(rest, order[i]);
        rest = strstr(rest, order[i]);
    }
}

TEST(reading_pauses_only_past_the_limit_of_queued_requests_and_none_is_lost)
{
    start();
    struct client *ada = client_hello(world_connect(), "ada");
    const struct peer *peer = world_peer(ada);
    const int fitting = QUEUED_BYTES_MAX / (int)sizeof LIST_STANDINGS;
    stuck_disk_hold(&server->archive.standings.worker);
    for (int i = 0; i < 1 + fitting; i++) {
        client_say(ada, LIST_STANDINGS);
        client_pump(0);
    }
    client_say(ada, "{'type':'list_rooms'}");
    client_await(ada, REPLY_ROOMS);
    client_say(ada, LIST_STANDINGS "\n{'type':'list_rooms'}");
    WAIT_UNTIL(peer->inbox.length > QUEUED_BYTES_MAX);
    ck_assert(peer->paused && ada->counts[REPLY_ROOMS] == 1);
    stuck_disk_recover();
    for (int seconds = 0; seconds < 100 && ada->counts[REPLY_STANDINGS] < fitting + 2; seconds++) {
        world_jump(1000);
    }
    ck_assert_int_eq(ada->counts[REPLY_STANDINGS], fitting + 2);
    ck_assert_int_eq(ada->counts[REPLY_ROOMS], 2);
}
