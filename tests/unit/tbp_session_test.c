/* The conversation with an outside bot, line by line. */
#include <stdio.h>

#include "common/bot/pilot.h"
#include "server/bots/bot_stderr.h"
#include "server/bots/tbp_session.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    THINK_MS = 100,
    GAP = 2,
};

static struct tbp_session session = {.think_ms = THINK_MS};
static struct engine engine;
static int64_t now_ms;

static void hear(const char *line)
{
    tbp_session_hear(&session, line, strlen(line), 0);
}

static void pass(int milliseconds)
{
    now_ms += milliseconds;
    tbp_session_pass(&session, now_ms * 1000);
}

static void suggest(char kind, const char *orientation, int x, int y)
{
    char line[200];
    snprintf(line, sizeof line,
             "{\"type\":\"suggestion\",\"moves\":[{\"location\":{\"type\":\"%c\","
             "\"orientation\":\"%s\",\"x\":%d,\"y\":%d},\"spin\":\"none\"}]}",
             kind, orientation, x, y);
    hear(line);
}

/* What has been said to the bot since the last call. */
static const char *said(void)
{
    static char lines[8192];
    snprintf(lines, sizeof lines, "%s", session.out.length ? session.out.bytes : "");
    buffer_free(&session.out);
    return lines;
}

static void ask(void)
{
    const struct tbp_turn turn = tbp_turn_of(&engine, GAP);
    tbp_session_ask(&session, &turn);
    pass(0);
}

/* A ready bot, and a T in play with an O next. */
static void begin(void)
{
    engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    rig_put(&engine, "T0", 4, 19);
    engine.supply.next[0].kind = KIND_O;
    hear("{\"type\":\"info\",\"name\":\"Bo\\u001bt\",\"version\":2}");
    hear("{\"type\":\"ready\"}");
    said();
}

static void begin_with_a_question(void)
{
    begin();
    ask();
    pass(THINK_MS);
    said();
}

TEST(a_bots_name_is_made_safe_and_a_version_that_is_no_string_is_left_out)
{
    begin();
    ck_assert_str_eq(session.program, "Bo?t");
}

TEST(start_and_suggest_tell_of_garbage_and_gravity_with_time_to_think_between)
{
    begin();
    engine_receive(&engine, 1, 0, 1);
    rig_wait(&engine, 18);
    engine_receive(&engine, 2, 0, 1);
    ask();
    static const char extras[] =
        "\"pending_garbage\":3,\"garbage_ripe_in\":[200,500,500],\"gravity\":1,\"solid_rows\":0}";
    const char *start = said();
    assert_contains(start, extras);
    pass(THINK_MS - 1);
    ck_assert_str_eq(said(), "");
    pass(1);
    const char *question = said();
    assert_contains(question, "{\"type\":\"suggest\",");
    assert_contains(question, extras);
}

TEST_EACH(new_previews_follow_a_move_at_once_and_the_bot_thinks_from_then, 2)
{
    begin_with_a_question();
    suggest(index ? 'O' : 'T', "north", 4, 0);
    pass(0);
    rig_play(&engine, index ? "hold drop" : "drop");
    char expected[100] = "";
    for (int i = PREVIEWS_MAX - 1 - index; i < PREVIEWS_MAX; i++) {
        snprintf(expected + strlen(expected), 50, "{\"type\":\"new_piece\",\"piece\":\"%s\"}\n",
                 kind_names[engine.supply.next[i].kind]);
    }
    ck_assert_str_eq(strchr(said(), '\n') + 1, expected);
    pass(THINK_MS);
    ask();
    ck_assert_int_eq(strncmp(said(), "{\"type\":\"suggest\"", 17), 0);
}

TEST_EACH(garbage_restarts_a_bot_and_an_unclearable_row_does_not, 2)
{
    begin_with_a_question();
    suggest('T', "north", 4, 0);
    rig_play(&engine, "drop");
    board_raise(&engine.board, index ? NO_HOLE : 3);
    said();
    ask();
    ck_assert_int_eq(strstr(said(), "\"start\"") == NULL, index);
}

TEST_EACH(an_impossible_move_is_named, 4)
{
    static const struct {
        char kind;
        int x, y;
        const char *cause;
    } moves[] = {
        {'L', 4, 0, "L facing north at x 4, y 0 is not in play, and a hold would not bring it"},
        {'T', 0, 0, "T facing north at x 0, y 0 does not fit"},
        {'T', 1000, -1000, "does not fit"},
        {'O', 4, 1, "O facing north at x 4, y 1 is in mid-air"},
    };
    begin_with_a_question();
    suggest(moves[index].kind, "north", moves[index].x, moves[index].y);
    assert_contains(session.failure.text, moves[index].cause);
}

TEST(a_move_that_gravity_bars_is_accepted_and_the_hands_come_near)
{
    begin();
    rig_stack(&engine, "..G.......", 8);
    rig_put(&engine, "T0", 4, 0);
    engine.supply.hold_used = true;
    ask();
    pass(THINK_MS);
    suggest('T', "east", 0, 1);
    said();
    struct placement wish;
    ck_assert(tbp_session_take(&session, &wish));

    struct pilot pilot = pilot_start(bot_level(BOT_LEVEL_MAX), 1);
    pilot.improvises = true;
    enum action action = ACTION_DROP;
    ck_assert_int_eq(pilot_step(&pilot, &engine, &action), PILOT_THINK);
    pilot_decide(&pilot, wish);
    while (engine.pieces == 0) {
        rig_wait(&engine, 1);
        const enum pilot_order order = pilot_step(&pilot, &engine, &action);
        ck_assert_int_ne(order, PILOT_THINK);
        ck_assert(order == PILOT_WAIT || rig_try(&engine, action));
    }
    ck_assert_uint_eq(engine.board.grid.columns[3], 7); /* upright, against the tower */
}

TEST(a_suggestion_for_a_round_that_has_ended_is_not_taken_for_the_next)
{
    struct placement placement;
    begin_with_a_question();
    tbp_session_end_round(&session);
    ask();
    pass(THINK_MS);
    ck_assert_str_eq(said(), "");
    suggest('T', "north", 4, 0);
    ck_assert(!tbp_session_take(&session, &placement));
    pass(0);
    const char *lines = said();
    assert_contains(lines, "{\"type\":\"stop\"}\n{\"type\":\"start\"");
}

TEST(an_outside_bot_has_10_seconds_to_start)
{
    pass(0);
    pass(10000);
    ck_assert_int_ne(session.state, TBP_SESSION_FAILED);
    pass(1);
    ck_assert_str_eq(session.failure.text, "it took too long to start: no `info` in 10 s");
}

TEST(an_outside_bot_has_5_seconds_after_its_thinking_time_however_often_it_has_nothing)
{
    begin_with_a_question();
    for (int second = 0; second < 5; second++) {
        hear("{\"type\":\"suggestion\",\"moves\":[]}");
        pass(0);
        pass(1000);
    }
    said();
    ck_assert_int_ne(session.state, TBP_SESSION_FAILED);
    pass(1);
    ck_assert_str_eq(session.failure.text, "it took too long to move: over 5 s");
}

TEST(an_outside_bot_may_say_200_lines_a_second)
{
    for (int line = 0; line <= 400; line++) {
        ck_assert_int_ne(session.state, TBP_SESSION_FAILED);
        tbp_session_hear(&session, "", 0, line < 200 ? 0 : 1000);
    }
    ck_assert_str_eq(session.failure.text, "it flooded us");
}

TEST(last_words_are_the_newest_lines_that_fit)
{
    struct bot_stderr errors = {0};
    for (int i = 0; i < 2500; i++) {
        bot_stderr_take(&errors, 'x');
    }
    ck_assert_uint_eq(strlen(errors.last_words), BOT_LAST_WORDS_MAX);
    for (const char *at = "\n  File \"bot.py\"\r\n\n\tNo\x1b module\n"; *at; at++) {
        bot_stderr_take(&errors, *at);
    }
    ck_assert_str_eq(errors.last_words, "File \"bot.py\" | No? module");
}
