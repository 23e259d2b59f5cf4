/* A round of 100 people on the real server, over real sockets. */
#include "server/replays/replay_runner.h"
#include "tests/support/client.h"
#include "tests/support/greedy.h"
#include "tests/support/process.h"
#include "tests/support/records.h"

enum {
    PLAYERS = 100,
    PIECE_TICKS = TICKS_PER_SECOND / 2,
    MEASURED_TICKS = 10 * TICKS_PER_SECOND,
};

static struct client *players[PLAYERS];
static struct greedy plans[PLAYERS];

/* Paced by the server's ticks, so a slow machine changes neither the play nor the figure. */
static void play_a_step(int who, int32_t tick, bool to_lose)
{
    struct client *client = players[who];
    const struct client_board *board = client_board(client, client->id);
    if (!board || !board->view.has_piece || client->acked != client->seq ||
        (!to_lose && board->view.pieces * PIECE_TICKS + who % PIECE_TICKS > tick)) {
        return;
    }
    client_say(client, "{'type':'input','seq':%d,'action':'%s'}", ++client->seq,
               action_names[to_lose ? ACTION_DROP : greedy_next(&plans[who], &board->view)]);
}

static void assert_all_match_the_replay(void)
{
    struct replay replay;
    struct failure why;
    ck_assert_msg(replay_runner_load(records_replay(0), &replay, &why), "%s", why.text);
    struct replay_runner runner = replay_runner_start(&replay);
    ck_assert(replay_runner_check(&runner, &why));
    for (int who = 0; who < PLAYERS; who++) {
        ck_assert_int_eq(players[who]->counts[REPLY_RESULT], 1);
        client_assert_boards(players[who], runner.match);
    }
    match_destroy(runner.match);
    replay_free(&replay);
}

TEST(a_100_player_round_has_one_result_equal_boards_and_a_small_download)
{
    struct process *server = server_start(NULL);
    for (int who = 0; who < PLAYERS; who++) {
        players[who] = client_join(client_hello(client_connect(server->port), "guest"), "main",
                                   "player", "'seed':'7'");
        client_say(players[who], "{'type':'watch','boards':[%d,2,3,4,5,6,7,8]}", who + 1);
    }
    for (int who = 0; who < PLAYERS; who++) {
        client_say(players[who], "{'type':'ready','ready':true}");
    }
    struct client *measured = players[PLAYERS - 1];
    WAIT_UNTIL(client_room(measured)->state == ROOM_PLAYING);
    const size_t bytes_before = measured->bytes;
    int32_t tick = 0;
    while ((tick = measured->last[REPLY_FRAME].frame.tick) < MEASURED_TICKS ||
           measured->event_counts[EVENT_CLEAR] == 0) {
        for (int who = 0; who < PLAYERS; who++) {
            play_a_step(who, tick, false);
        }
        client_pump(5);
    }
    ck_assert_uint_le((measured->bytes - bytes_before) * TICKS_PER_SECOND / tick, 40 * 1000);

    while (measured->counts[REPLY_RESULT] == 0) {
        for (int who = 1; who < PLAYERS; who++) {
            play_a_step(who, tick, true);
        }
        client_pump(5);
    }
    for (int who = 0; who < PLAYERS; who++) {
        client_sync(players[who]);
    }
    assert_all_match_the_replay();
    server_stop(server);
}
