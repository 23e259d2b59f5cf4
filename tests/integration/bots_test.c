/* Bots in rooms: built-in ones, outside ones, and the example from the manual. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/bots/bot_process.h"
#include "server/room/rooms.h"
#include "server/support/limits.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct world *world;

static void ask(struct client *client, const char *line)
{
    client_say(client, "%s", line);
    client_sync(client);
    world_jump(1001);
}

TEST_EACH(bots_play_by_visible_actions_and_clear_lines_under_either_rules, RULES_COUNT)
{
    world_start();
    struct client *ada = world_player("ada", index ? "'rules':'classic'" : "");
    ask(ada, "{'type':'add_bot','level':3,'count':2}");
    const struct player_info bot = client_room(ada)->players[1];
    ck_assert(bot.bot && bot.ready && bot.connected);
    client_join(ada, "main", "spectator", "");
    int changes = 0;
    for (int tick = 0; client_view(ada, bot.id)->lines == 0; tick++) {
        const struct view before = *client_view(ada, bot.id);
        world_tick(1);
        const struct view *after = client_view(ada, bot.id);
        changes += after->pieces == before.pieces && after->piece.x != before.piece.x;
        ck_assert_int_lt(tick, 40 * TICKS_PER_SECOND);
    }
    ck_assert_int_gt(changes, 3);
    world_assert_in_step(ada);
}

TEST(bots_alone_neither_start_without_a_player_nor_keep_a_room_alive)
{
    world = world_start();
    struct client *ada = world_player("ada", "");
    ask(ada, "{'type':'add_bot','level':1,'count':5}");
    world_jump(60000);
    ck_assert_int_eq(client_room(ada)->state, ROOM_WAITING);
    client_ready(ada);
    world_tick(10);
    ask(ada, "{'type':'leave'}");
    ck_assert(list_is_empty(&world->lobby.rooms.all));
    ck_assert_int_eq(rooms_count_bots(&world->lobby.rooms).all, 0);
}

TEST(the_owner_removes_bots_by_id_by_count_and_all_at_once)
{
    world_start();
    struct client *ada = world_player("ada", "");
    ask(ada, "{'type':'add_bot','level':2,'count':6}");
    ask(ada, "{'type':'kick','id':2}");
    ask(ada, "{'type':'remove_bots','count':2}");
    ck_assert_int_eq(client_room(ada)->player_count, 4);
    ck_assert(client_player(ada, 3) && !client_player(ada, 6));
    client_ready(ada);
    world_tick(5);
    ask(ada, "{'type':'remove_bots'}");
    world_tick(1);
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.winners[0], ada->id);
}

TEST(a_room_and_the_server_each_have_their_fill_of_bots)
{
    world_start();
    struct client *owners[3];
    for (int i = 0; i < COUNT_OF(owners); i++) {
        const char room[] = {(char)('a' + i), '\0'};
        owners[i] = client_join(client_hello(world_connect(), "owner"), room, "player", "");
    }
    ask(owners[0], "{'type':'add_bot','level':1,'count':256}");
    client_expect_error(owners[0], ERROR_ROOM_FULL, false, "255 free seats");
    ask(owners[0], "{'type':'add_bot','level':1,'count':255}");
    ask(owners[1], "{'type':'add_bot','level':1,'count':255}");
    ask(owners[2], "{'type':'add_bot','level':1,'count':2}");
    ck_assert_int_eq(client_room(owners[2])->player_count, 3);
    ask(owners[2], "{'type':'add_bot','level':1}");
    client_expect_error(owners[2], ERROR_ROOM_FULL, false, "512 bots");
}

static void offer_mock(const char *behaviour)
{
    world = world_start();
    static char offer[512];
    struct failure why;
    snprintf(offer, sizeof offer, "Mock=python3 tests/support/tbp_bot.py %s %s", behaviour,
             scratch_write("mock", ""));
    ck_assert(bot_offers_add(&world->options.offers, offer, &why));
}

TEST(a_client_picks_an_outside_bot_by_name_and_never_by_command)
{
    offer_mock("play");
    struct client *ada = world_player("ada", "");
    ck_assert_str_eq(ada->last[REPLY_WELCOME].welcome.bots[0], "Mock");
    ask(ada, "{'type':'add_bot','name':'touch x'}");
    client_expect_error(ada, ERROR_BAD_FIELD, false, "no bot named touch x");
    ask(ada, "{'type':'add_bot'}");
    client_expect_error(ada, ERROR_BAD_FIELD, false, "level or a name");
    ask(ada, "{'type':'add_bot','name':'mock','count':8}");
    ck_assert_int_eq(client_room(ada)->player_count, 9);
    ask(ada, "{'type':'add_bot','name':'mock'}");
    client_expect_error(ada, ERROR_ROOM_FULL, false, "8 outside bots");
}

static const char *mock_log(void)
{
    return scratch_read(test_path("mock"));
}

static struct client *face_mock(const char *behaviour, const char *settings)
{
    offer_mock(behaviour);
    struct client *ada = world_player("ada", settings);
    ask(ada, "{'type':'add_bot','name':'Mock'}");
    ask(ada, "{'type':'add_bot','level':1}");
    client_ready(ada);
    CLIENT_WAIT_UNTIL(strstr(mock_log(), "rules"));
    return ada;
}

static void find_owed_answer(uv_handle_t *handle, void *owed)
{
    if (handle->type == UV_PROCESS && !uv_is_closing(handle)) {
        const enum tbp_session_state state = ((struct bot_process *)handle->data)->session.state;
        *(bool *)owed |=
            state == TBP_SESSION_AWAITING_READY || state == TBP_SESSION_AWAITING_SUGGESTION;
    }
}

static bool mock_owes_an_answer(void)
{
    bool owed = false;
    uv_walk(&world->loop, find_owed_answer, &owed);
    return owed;
}

/* The mock runs in real time and the world does not. So that a slow machine cannot make it miss a
 * deadline, the world waits for any suggestion that is due, unless none is ever to come. */
static void tick_with_mock(bool it_answers)
{
    world_tick(1);
    CLIENT_WAIT_UNTIL(!it_answers || !mock_owes_an_answer());
}

static void assert_mock_is_reaped(void)
{
    const pid_t pid = (pid_t)strtol(mock_log(), NULL, 10);
    ck_assert_int_gt(pid, 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/cwd", (int)pid); /* a zombie that init holds has none */
    CLIENT_WAIT_UNTIL(kill(pid, 0) != 0 || access(path, F_OK) != 0);
    CLIENT_WAIT_UNTIL(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

enum {
    MOCK = 2 /* its id */
};

TEST(an_outside_bot_plays_holds_clears_and_is_restarted_after_rows_rise)
{
    struct client *ada = face_mock("play", "'seed':'3','sudden_death':1");
    while (client_view(ada, MOCK)->pieces < 40) {
        tick_with_mock(true);
        ck_assert_msg(client_view(ada, MOCK)->alive, "%s", scratch_read(test_path("log")));
    }
    ck_assert(client_view(ada, MOCK)->has_hold && client_view(ada, MOCK)->lines > 5);
    ck_assert_int_eq(client_view(ada, MOCK)->cells[0][0], CELL_SOLID);
    ask(ada, "{'type':'abort'}");
    assert_mock_is_reaped();
    assert_contains(mock_log(), "rules start suggest suggest play new_piece ");
    assert_contains(mock_log(), " play stop start suggest play ");
}

static const char *const failings[][2] = {
    {"crash", "it exited"},
    {"hang", "it took too long to move"},
    {"flood", "it flooded us"},
    {"cheat", "it suggested an unreachable move"},
    {"babble", "it sent nonsense"},
    {"ramble", "it sent an overlong line"},
    {"refuse", "it reported an error: unsupported_rules"},
};

TEST_EACH(a_failing_outside_bot_forfeits_and_the_round_goes_on, COUNT_OF(failings))
{
    struct client *ada = face_mock(failings[index][0], "");
    while (client_view(ada, MOCK)->alive) {
        tick_with_mock(strcmp(failings[index][0], "hang") != 0);
    }
    world_tick(1);
    assert_mock_is_reaped();
    assert_contains(scratch_read(test_path("log")), failings[index][1]);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 0);
    client_play(ada, "drop");
}

TEST(an_outside_bot_has_10_seconds_to_start_and_200_lines_a_second)
{
    struct placement placement;
    struct tbp_session silent = {0};
    for (int tick = 0; tick <= 600; tick++) {
        ck_assert_int_ne(silent.state, TBP_SESSION_FAILED);
        tbp_session_tick(&silent, &placement);
    }
    ck_assert_str_eq(silent.failure.text, "it took too long to start");

    struct tbp_session chatty = {0};
    for (int line = 0; line <= 200; line++) {
        ck_assert_int_ne(chatty.state, TBP_SESSION_FAILED);
        tbp_session_hear(&chatty, "", 0);
    }
    ck_assert_str_eq(chatty.failure.text, "it flooded us");
}

TEST(the_manuals_example_bot_is_short_and_clears_lines_over_tcp)
{
    int lines = 0;
    for (const char *at = scratch_read("docs/examples/bot.py"); *at; at++) {
        lines += *at == '\n';
    }
    ck_assert_int_lt(lines, 60);

    struct process *server = server_start(NULL);
    client_join(client_hello(client_connect(server->port), "fan"), "main", "spectator",
                "'mode':'sprint','seed':'1','gravity':false");
    struct process *bot = process_start(
        WORDS("python3", "docs/examples/bot.py", "127.0.0.1", strchr(server->address, ':') + 1));
    ck_assert_msg(process_wait(bot) == 0, "%s", process_errors(bot));
    assert_contains(process_output(bot), "'reason': 'goal'");
    server_stop(server);
}
