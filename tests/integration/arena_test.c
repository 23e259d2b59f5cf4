/* `linefall-server --arena`, as a bot's author runs it. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>

#include "protocol/replay/replay.h"
#include "server/bot_duels/report.h"
#include "tests/support/mock_bot.h"
#include "tests/support/process.h"
#include "tests/support/replay_text.h"
#include "tests/support/scratch.h"
#include "tests/support/screen.h"
#include "tests/support/test.h"

#define ARENA(...) process_start(WORDS(test_program("linefall-server"), "--arena", __VA_ARGS__))

/* Waits for the end, and returns what it printed. */
static cJSON *result_of(struct process *arena, int status)
{
    ck_assert_msg(process_wait(arena) == status, "%s", process_errors(arena));
    cJSON *result = cJSON_Parse(process_output(arena));
    ck_assert_ptr_nonnull(result);
    return result;
}

static const cJSON *bot_of(const cJSON *result, int side)
{
    return cJSON_GetArrayItem(json_member(result, "bots"), side);
}

static int number(const cJSON *object, const char *name)
{
    ck_assert(cJSON_IsNumber(json_member(object, name)));
    return json_member(object, name)->valueint;
}

TEST(built_in_bots_give_the_same_result_for_a_seed_on_any_number_of_cores)
{
    cJSON *one = result_of(ARENA("3", "1", "--rounds", "2", "--jobs", "1", "--json"), 0);
    cJSON *two = result_of(ARENA("3", "1", "--rounds", "2", "--jobs", "2", "--json"), 0);
    cJSON *other = result_of(ARENA("3", "1", "--rounds", "2", "--seed", "3", "--json"), 0);
    ck_assert_int_eq(number(one, "rounds"), 2);
    ck_assert_str_eq(json_member(bot_of(one, 1), "name")->valuestring, "1");
    ck_assert_int_eq(number(bot_of(one, 0), "wins"), 2);
    for (int side = 0; side < 2; side++) {
        ck_assert_int_eq(number(bot_of(one, side), "pieces"), number(bot_of(two, side), "pieces"));
        ck_assert_int_eq(number(bot_of(one, side), "attack"), number(bot_of(two, side), "attack"));
        /* Both keep to 4 pieces a second, though their own paces are 1.6 and 0.6. */
        ck_assert_double_eq_tol(number(bot_of(one, side), "pieces") /
                                    json_member(one, "game_seconds")->valuedouble,
                                4, 0.2);
    }
    ck_assert_int_ne(number(bot_of(one, 0), "pieces"), number(bot_of(other, 0), "pieces"));
    cJSON_Delete(one);
    cJSON_Delete(two);
    cJSON_Delete(other);
}

TEST(each_seed_is_played_from_both_seats_and_its_replays_verify)
{
    char pattern[300];
    snprintf(pattern, sizeof pattern, "%s/*", test_path("kept/rounds"));
    struct process *arena = ARENA("2", "1", "--rounds", "3", "--seed", "18446744073709551614",
                                  "--replays", test_path("kept/rounds"));
    ck_assert_int_eq(process_wait(arena), 0);
    assert_contains(process_output(arena), "Rounds: 3 of 3");
    ck_assert_str_eq(process_errors(arena), "");
    glob_t files;
    ck_assert(glob(pattern, 0, NULL, &files) == 0 && files.gl_pathc == 3);
    for (int i = 0; i < 3; i++) {
        struct buffer text = scratch_load(files.gl_pathv[i]);
        struct replay replay;
        struct failure why;
        ck_assert_msg(replay_parse(&text, &replay, &why), "%s", why.text);
        ck_assert_uint_eq(replay.first.header.setup.seed, UINT64_MAX - 1 + i / 2);
        ck_assert_str_eq(replay.first.header.setup.seats[i % 2].name, "level 2");
        struct process *check =
            process_start(WORDS(test_program("linefall-server"), "--verify", files.gl_pathv[i]));
        ck_assert_msg(process_wait(check) == 0, "%s", process_errors(check));
        replay_free(&replay);
        buffer_free(&text);
    }
    globfree(&files);
}

TEST(the_interval_is_wilsons)
{
    /* The roots of (share - p)^2 = 1.96^2 p (1 - p) / rounds. */
    ck_assert_double_eq_tol(arena_report_interval(81, 263).low, 0.2553, 0.0001);
    ck_assert_double_eq_tol(arena_report_interval(81, 263).high, 0.3662, 0.0001);
    ck_assert_double_eq_tol(arena_report_interval(0, 20).high, 0.1611, 0.0001);
    ck_assert_double_eq_tol(arena_report_interval(0, 0).high, 1, 0.0001);
}

TEST(the_manuals_example_plays_an_arena)
{
    cJSON *result = result_of(ARENA("example", "2", "--rounds", "2", "--think", "0", "--json",
                                    "--bot", "Example=python3 docs/examples/outside_bot.py"),
                              0);
    const cJSON *example = bot_of(result, 0);
    ck_assert_str_eq(json_member(example, "name")->valuestring, "Example");
    ck_assert_str_eq(json_member(example, "program")->valuestring, "Flat stacker 1.0");
    ck_assert_int_eq(number(example, "forfeits"), 0);
    ck_assert_int_gt(number(example, "pieces"), 60);
    cJSON_Delete(result);
}

TEST(one_process_serves_a_cores_rounds_and_the_transcript_has_all_three_streams)
{
    const char *path = scratch_write("said", "earlier\n");
    cJSON_Delete(result_of(ARENA("Mock", "3", "--rounds", "2", "--think", "0", "--jobs", "1",
                                 "--json", "--bot", mock_bot_offer("muse"), "--transcript", path),
                           0));
    ck_assert_int_eq(mock_bot_count(MOCK_BOTS_STARTED), 1);
    ck_assert_int_eq(mock_bot_count(MOCK_BOTS_RUNNING), 0);
    const char *text = scratch_read(test_path("said"));
    ck_assert_int_eq(strncmp(text, "earlier\n", 8), 0);
    assert_contains(text, "] < {\"type\": \"info\"");
    assert_contains(text, "] > {\"type\":\"rules\"");
    assert_contains(text, "] ! thinking it over ?[2J\n");
    assert_contains(text, "] > {\"type\":\"quit\"}\n");
}

TEST(a_bot_that_fails_in_play_forfeits_rounds_until_it_is_seen_to_be_broken)
{
    struct process *arena =
        ARENA("1", "Mock", "--jobs", "1", "--json", "--bot", mock_bot_offer("raise"));
    cJSON *result = result_of(arena, 1);
    ck_assert_int_eq(number(result, "rounds"), 3);
    ck_assert_int_eq(number(bot_of(result, 0), "wins"), 3);
    ck_assert_int_eq(number(bot_of(result, 1), "forfeits"), 3);
    assert_contains(json_member(result, "stopped")->valuestring, "ValueError: no move in mind");
    assert_contains(process_errors(arena),
                    "round 3 (seed 2): Mock forfeits: it exited with status 1");
    ck_assert_int_eq(mock_bot_count(MOCK_BOTS_RUNNING), 0);
    cJSON_Delete(result);
}

static const char *const non_starters[][2] = {
    {"Mine=/no/such/bot", "Mine cannot play: it exited with status 127: "},
    {"Mine=python3 -c 'import no_such_module'", "No module named 'no_such_module'"},
    {"Mine=echo Welcome to my bot; cat", "it sent nonsense (not valid JSON): Welcome to my bot"},
    {"Mine=exec <&- >&-; sleep 60", "it closed its input or output"},
};

TEST_EACH(a_bot_that_never_gets_ready_ends_the_arena_with_the_cause, COUNT_OF(non_starters))
{
    struct process *arena = ARENA("Mine", "1", "--bot", non_starters[index][0]);
    ck_assert_int_eq(process_wait(arena), 1);
    assert_contains(process_errors(arena), non_starters[index][1]);
}

TEST(a_signal_ends_an_arena_whose_bot_stalls_and_leaves_no_process)
{
    struct process *arena =
        ARENA("Mock", "1", "--jobs", "2", "--json", "--bot", mock_bot_offer("hang"));
    for (const int64_t start = test_now_ms(); !strstr(mock_bot_log(), "suggest suggest");) {
        wait_turn(start, "the mock to stall");
    }
    kill(arena->pid, SIGTERM);
    cJSON *result = result_of(arena, 128 + SIGTERM);
    assert_contains(json_member(result, "stopped")->valuestring, "stopped by a signal");
    ck_assert_int_eq(mock_bot_count(MOCK_BOTS_RUNNING), 0);
    cJSON_Delete(result);
}

TEST(a_terminal_shows_progress_and_ctrl_c_prints_the_results_so_far)
{
    struct screen *screen = screen_start((struct screen_options){
        .argv = WORDS(test_program("linefall-server"), "--arena", "2", "1", "--rounds", "99999")});
    screen_wait_for(screen, " left  level 2 ");
    screen_send(screen, SCREEN_CTRL_C);
    ck_assert_int_eq(screen_wait_exit(screen), 128 + SIGINT);
    assert_contains(screen_text(screen), " of 99999, from seed 1");
    assert_contains(screen_text(screen), "95% interval");
    ck_assert(!screen_contains(screen, "/99999"));
}

static const char *const misuses[][5] = {
    {"unknown bot 'Mine'", "--arena", "Mine", "1"},
    {"unknown bot '6'", "--arena", "1", "6"},
    {"--arena needs two bots", "--arena", "1"},
    {"--seed takes a whole number", "--arena", "1", "1", "--seed=-1"},
    {"go with --arena only", "--rounds", "100"},
};

TEST_EACH(wrong_use_of_the_arena_is_refused_with_the_cause, COUNT_OF(misuses))
{
    const char *const *words = misuses[index];
    struct process *arena = process_start(
        WORDS(test_program("linefall-server"), words[1], words[2], words[3], words[4]));
    ck_assert_int_eq(process_wait(arena), 2);
    assert_contains(process_errors(arena), words[0]);
}
