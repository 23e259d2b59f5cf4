/* Outside bots in rooms, as real processes. */
#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>

#include "server/bots/bot_process.h"
#include "tests/support/guests.h"
#include "tests/support/mock_bot.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

enum {
    MOCK = 2 /* its id */
};

static struct world *world;

static void ask(struct client *client, const char *line)
{
    client_say(client, "%s", line);
    client_sync(client);
    world_jump(1001);
}

static void offer(const char *bot)
{
    world = world_start();
    struct failure why;
    ck_assert(bot_offers_add(&world->options.offers, bot, &why));
}

TEST(a_client_picks_an_outside_bot_by_name_and_never_by_command)
{
    offer("Mock=cat >/dev/null");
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

static struct client *seat_mock(const char *bot, const char *settings)
{
    offer(bot);
    struct client *ada = world_player("ada", settings);
    ask(ada, "{'type':'add_bot','name':'Mock'}");
    return ada;
}

static struct client *face_mock(const char *behaviour, const char *settings)
{
    struct client *ada = seat_mock(mock_bot_offer(behaviour), settings);
    WAIT_UNTIL(strstr(mock_bot_log(), "rules"));
    ask(ada, "{'type':'add_bot','level':1}");
    client_ready(ada);
    return ada;
}

static void find_owed_answer(uv_handle_t *handle, void *owed)
{
    if (handle->type == UV_PROCESS && !uv_is_closing(handle)) {
        const enum tbp_session_state state = ((struct bot_process *)handle->data)->session.state;
        *(bool *)owed |= state < TBP_SESSION_IDLE || state == TBP_SESSION_AWAITING_SUGGESTION ||
                         state == TBP_SESSION_AWAITING_STALE_SUGGESTION;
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
    WAIT_UNTIL(!it_answers || !mock_owes_an_answer());
}

static void play_until(struct client *ada, int pieces)
{
    while (client_view(ada, MOCK)->pieces < pieces) {
        tick_with_mock(true);
        ck_assert_msg(client_view(ada, MOCK)->alive, "%s", scratch_read(test_path("log")));
    }
}

static void assert_mock_is_reaped(void)
{
    WAIT_UNTIL(mock_bot_count(MOCK_BOTS_RUNNING) == 0);
    WAIT_UNTIL(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

TEST(an_outside_bot_starts_when_seated_shows_its_name_and_serves_every_round)
{
    struct client *ada = seat_mock(mock_bot_offer("play"), "");
    WAIT_UNTIL(client_player(ada, MOCK)->program);
    ck_assert_str_eq(client_player(ada, MOCK)->program, "mock 1");
    for (int round = 0; round < 2; round++) {
        client_ready(ada);
        play_until(ada, 3);
        ask(ada, "{'type':'abort'}");
    }
    ask(ada, "{'type':'remove_bots'}");
    assert_mock_is_reaped();
    ck_assert_int_eq(mock_bot_count(MOCK_BOTS_STARTED), 1);
    assert_contains(mock_bot_log(), "rules start suggest suggest play new_piece ");
    assert_contains(mock_bot_log(), " stop start suggest play ");
}

TEST(an_outside_bot_plays_holds_and_clears_and_sudden_death_does_not_restart_it)
{
    struct client *ada = seat_mock(mock_bot_offer("play"), "'seed':'3','sudden_death':1");
    WAIT_UNTIL(strstr(mock_bot_log(), "rules"));
    client_ready(ada);
    play_until(ada, 45);
    ck_assert(client_view(ada, MOCK)->has_hold && client_view(ada, MOCK)->lines > 5);
    ck_assert_int_eq(client_view(ada, MOCK)->cells[1][0], CELL_SOLID);
    ck_assert_ptr_null(strstr(mock_bot_log(), "stop"));
}

TEST_EACH(straight_drops_never_forfeit_at_any_gravity, 5)
{
    char settings[64];
    snprintf(settings, sizeof settings, "'mode':'practice','seed':'1','level':%d",
             (int[]){1, 12, 16, 19, PRACTICE_LEVEL_MAX}[index]);
    offer(mock_bot_offer("straight"));
    world_keep_records();
    struct client *ada =
        client_join(guest_organiser(world_connect()), "main", "spectator", settings);
    guest_ask(ada, "{'type':'add_bot','name':'Mock'}"); /* it takes the only seat, and starts */
    WAIT_UNTIL(strstr(mock_bot_log(), "rules"));
    play_until(ada, 40);
    ck_assert_int_lt(world->ticks, 40 * TICKS_PER_SECOND / 2); /* no piece waited to lock */
}

static const char *const failings[][2] = {
    {"crash", "it died of signal 9"},
    {"raise", "ValueError: no move in mind"},
    {"hang", "it took too long to move"},
    {"flood", "it flooded us"},
    {"cheat", "is in mid-air"},
    {"babble", "): ?[2J not JSON"},
    {"ramble", "it sent an overlong line"},
    {"refuse", "it reported an error: unsupported_rules"},
};

TEST_EACH(a_failing_outside_bot_forfeits_the_room_is_told_and_the_round_goes_on, COUNT_OF(failings))
{
    struct client *ada = face_mock(failings[index][0], "");
    while (client_view(ada, MOCK)->alive) {
        tick_with_mock(strcmp(failings[index][0], "hang") != 0);
    }
    world_tick(1);
    assert_mock_is_reaped();
    assert_contains(scratch_read(test_path("log")), failings[index][1]);
    assert_contains(ada->last[REPLY_CHAT].chat.text, failings[index][1]);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 0);
    client_play(ada, "drop");
}

TEST(a_mistyped_command_is_explained_before_any_round_and_tried_again_for_one)
{
    struct client *ada = seat_mock("Mock=/no/such/bot", "");
    WAIT_UNTIL(ada->counts[REPLY_CHAT] == 1);
    assert_contains(ada->last[REPLY_CHAT].chat.text, "cannot play: it exited with status 127: ");
    assert_contains(ada->last[REPLY_CHAT].chat.text, "/no/such/bot");
    client_ready(ada);
    WAIT_UNTIL(ada->counts[REPLY_CHAT] == 2);
    assert_contains(ada->last[REPLY_CHAT].chat.text, "forfeits: it exited with status 127: ");
    world_tick(2);
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.winners[0], ada->id);
}

TEST(a_bot_that_floods_its_standard_error_has_to_wait)
{
    struct client *ada = seat_mock("Mock=yes >&2", "");
    const struct bot_process *process = room_find_member(world_room("main"), MOCK)->process;
    WAIT_UNTIL(process->error_bytes > 0 &&
               !uv_is_active((const uv_handle_t *)&process->error_pipe));
    ck_assert_uint_le(process->error_bytes, 32768);
    ask(ada, "{'type':'remove_bots'}");
    assert_mock_is_reaped();
}
