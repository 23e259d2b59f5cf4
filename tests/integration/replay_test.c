/* Replays: recording, checking, fetching and playing back. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/game/engine.h"
#include "common/util/hash.h"
#include "server/replays/replay_runner.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

#define MODERN "tests/data/replay-v1-modern.jsonl"

static uint64_t dice;

static int roll(int sides)
{
    dice = hash_number(dice, 1);
    return (int)(dice >> 33) % sides;
}

static void do_something(struct client **client)
{
    const int what = roll(400);
    if (what == 0) {
        client_say(*client, "{'type':'join','room':'main','role':'spectator'}");
    } else if (what < 4) {
        struct client *back = world_connect();
        client_close(*client);
        world_tick(roll(20));
        client_say(back, "{'type':'hello','protocol':2,'name':'x','resume':'%s'}",
                   (*client)->last[REPLY_WELCOME].welcome.token);
        client_await(back, REPLY_WELCOME);
        *client = back;
    } else if (what < 30) {
        client_say(*client, "{'type':'target','mode':'%s','id':%d}",
                   target_mode_names[roll(TARGET_MODE_COUNT)], 1 + roll(5));
    } else {
        client_say(*client, "{'type':'input','seq':1,'action':'%s'}",
                   action_names[roll(ACTION_COUNT)]);
    }
}

TEST_EACH(every_recorded_round_verifies, 12)
{
    dice = (uint64_t)index;
    struct world *world = world_start();
    world->server.people.grace_seconds = index % 3;
    world_keep_records();
    char settings[160];
    snprintf(settings, sizeof settings,
             "'rules':'%s','mode':'%s','teams':%d,'sudden_death':2,'max_players':9",
             rules_names[index % 2], mode_names[index < 8 ? 0 : index - 7], index % 4);
    struct client *fan =
        client_join(client_hello(world_connect(), "fan"), "main", "spectator", settings);
    struct client *players[] = {world_player("ada", ""), world_player("漢\\\"\\\\", ""),
                                world_player("kim", "")};
    client_say(players[0], "{'type':'add_bot','level':2,'count':2}\n{'type':'seat','handicap':50}");
    for (int i = 0; i < COUNT_OF(players); i++) {
        client_ready(players[i]);
    }
    for (int step = 0; step < 900 && fan->counts[REPLY_RESULT] == 0; step++) {
        do_something(&players[roll(COUNT_OF(players))]);
        world_tick(roll(3));
    }
    if (fan->counts[REPLY_RESULT] == 0) {
        server_shut_down(&world->server);
    }
    const struct result *result = &client_await(fan, REPLY_RESULT)->result;
    struct replay replay;
    struct failure why;
    ck_assert_msg(replay_runner_load(records_replay(0), &replay, &why), "%s", why.text);
    ck_assert_int_gt(replay.command_count, 100);
    ck_assert_int_eq(replay.last.end.result.ticks, result->ticks);
    ck_assert_int_eq(replay.last.end.result.ranking[0].score, result->ranking[0].score);
    replay_free(&replay);
}

static struct process *verify(const char *path, int status)
{
    struct process *process =
        process_start(WORDS(test_program("linefall-server"), "--verify", path));
    ck_assert_msg(process_wait(process) == status, "%s", process_errors(process));
    return process;
}

/* These files are of a released format. Never make them again. */
TEST_EACH(version_1_replays_still_give_their_results, RULES_COUNT)
{
    char path[64];
    snprintf(path, sizeof path, "tests/data/replay-v1-%s.jsonl", rules_names[index]);
    const char *printed = process_output(verify(path, 0));
    snprintf(path, sizeof path, "tests/data/replay-v1-%s.txt", rules_names[index]);
    ck_assert_str_eq(printed, scratch_read(path));
}

TEST(a_replay_from_release_1_0_opens_with_names_that_are_now_refused)
{
    const char *path = "tests/data/replay-v1-odd-names.jsonl";
    assert_contains(process_output(verify(path, 0)), "1  ORGANISER ");
    const struct process *server = server_start(WORDS("--replay", path));
    struct client *viewer = client_hello(client_connect(server->port), "viewer");
    client_join(viewer, "main", "spectator", "");
    ck_assert_str_eq(client_room(viewer)->players[1].name, "\u3164");
}

/* The modern replay, with `from` replaced by `to` the first time or every time. */
static const char *edited(const char *prefix, const char *from, const char *to, bool everywhere)
{
    struct buffer text = {0};
    buffer_append_text(&text, prefix);
    const char *rest = scratch_read(MODERN);
    do {
        const char *found = strstr(rest, from);
        ck_assert_ptr_nonnull(found);
        buffer_append(&text, rest, (size_t)(found - rest));
        buffer_append_text(&text, to);
        rest = found + strlen(from);
    } while (everywhere && strstr(rest, from));
    buffer_append_text(&text, rest);
    const char *path = scratch_write("edited.jsonl", text.bytes);
    buffer_free(&text);
    return path;
}

TEST(a_bom_crlf_blank_lines_and_spacing_change_nothing)
{
    const char *clean = process_output(verify(MODERN, 0));
    ck_assert_str_eq(process_output(verify(edited("\xEF\xBB\xBF\r\n", "\n", "\r\n\r\n", true), 0)),
                     clean);
    ck_assert_str_eq(process_output(verify(edited("", "\":", "\": ", true), 0)), clean);
}

static const char *const edits[][3] = {
    {"\"format\":1", "\"format\":2", "line 1: format version 2 is newer"},
    {"\"rules_version\":1", "\"rules_version\":99", "line 1: rules version 99 is newer"},
    {"\"rules_version\":1", "\"rules_version\":0", "line 1: header: rules_version: must be"},
    {"\"name\":\"ada\"", "\"name\":\"eve\"", "line 1: the check fails"},
    {"\"seat\":0", "\"seat\":1", "the check fails: this line was edited"},
    {"\"seat\":0", "\"seat\":-1", "seat: must be a whole number"},
    {"\n", "\nnonsense\n", "line 2: not valid JSON"},
    {",\"checksum\"", ",,\"checksum\"", "line 871: not valid JSON"},
    {"\"place\":1", "\"place\":2", "the check fails"},
    {"{\"type\":\"header\"", "{\"type\":\"recipe\"", "line 1: unknown type"},
};

TEST_EACH(an_edited_or_newer_replay_is_refused_with_its_line_and_cause, COUNT_OF(edits))
{
    const char *errors =
        process_errors(verify(edited("", edits[index][0], edits[index][1], false), 1));
    assert_contains(errors, "edited.jsonl: line ");
    assert_contains(errors, edits[index][2]);
}

/* Someone who mends the checks too is caught by the rules. */
TEST_EACH(a_forgery_with_good_checks_is_refused, 3)
{
    struct replay replay;
    struct failure why;
    ck_assert(replay_runner_load(MODERN, &replay, &why));
    if (index == 0) {
        ((struct placing *)replay.last.end.result.ranking)->score++;
    } else if (index == 1) {
        replay.command_count--;
    } else {
        replay.last.end.result.ticks =
            REPLAY_BOARD_TICKS_MAX / replay.first.header.setup.seat_count + 1;
    }
    struct buffer text = {0};
    uint64_t chain = 0;
    replay_line_encode(&replay.first, &chain, &text);
    for (int i = 0; i < replay.command_count; i++) {
        const struct replay_command command = replay.commands[i];
        replay_line_encode(&(struct replay_line){.type = REPLAY_COMMAND, .command = command},
                           &chain, &text);
    }
    replay_line_encode(&replay.last, &chain, &text);
    static const char *const causes[] = {"to this result", "to this checksum", "too long"};
    assert_contains(process_errors(verify(scratch_write("forged.jsonl", text.bytes), 1)),
                    causes[index]);
    buffer_free(&text);
    replay_free(&replay);
}

static struct client *watch_replay(const char *path, struct replay *replay)
{
    static struct replay_index index;
    struct failure why;
    ck_assert_msg(replay_index_load(path, &index, &why), "%s", why.text);
    *replay = index.replay;
    world_start()->server.services.replay = &index;
    return world_spectator("fan");
}

static int32_t steer(struct client *fan, const char *fields, int ticks)
{
    client_say(fan, "{'type':'playback',%s}", fields);
    world_tick(ticks);
    return fan->last[REPLY_FRAME].frame.tick;
}

TEST(playback_pauses_steps_seeks_and_changes_speed)
{
    static struct replay replay;
    struct client *fan = watch_replay(MODERN, &replay);
    ck_assert_int_eq(client_room(fan)->playback.ticks, replay.ticks);
    ck_assert_str_eq(client_room(fan)->players[1].name, "ada");
    ck_assert_int_eq(steer(fan, "'seek':600,'speed':800", 6), 648);
    ck_assert_int_eq(steer(fan, "'seek':100,'speed':25", 24), 106);
    ck_assert_int_eq(steer(fan, "'step':-7", 30), 99);
    ck_assert(client_room(fan)->paused);
    world_assert_in_step(fan);
    ck_assert_int_eq(steer(fan, "'seek':2147483647", 30), replay.ticks);
    ck_assert_int_eq(fan->counts[REPLY_RESULT], 1);
    ck_assert_int_eq(steer(fan, "'paused':false,'speed':100", 6), 6);
    client_say(fan, "{'type':'join','room':'other','role':'player'}");
    client_expect_error(fan, ERROR_NOT_ALLOWED, false, "only watch");
    client_say(fan, "{'type':'leave'}");
    client_await(fan, REPLY_LEFT);
}

TEST(playback_lists_a_player_as_out_from_their_knockout)
{
    static struct replay replay;
    struct client *fan = watch_replay(MODERN, &replay);
    steer(fan, "'paused':false,'speed':800", 1);
    while (fan->event_counts[EVENT_OUT] == 0) {
        world_tick(1);
    }
    int out = 0;
    for (int i = 0; i < client_room(fan)->player_count; i++) {
        out += client_room(fan)->players[i].status == STATUS_OUT;
    }
    ck_assert(out == 1 && fan->counts[REPLY_RESULT] == 0);
}

TEST(a_cut_replay_plays_as_far_as_it_goes_and_says_so)
{
    static struct replay replay;
    const char *text = scratch_read(MODERN);
    const char *path = scratch_write_bytes("cut.jsonl", text, strlen(text) / 2);
    assert_contains(process_errors(verify(path, 1)), "cut short");
    struct client *fan = watch_replay(path, &replay);
    ck_assert(client_room(fan)->playback.cut);
    ck_assert_int_gt(replay.ticks, 100);
    ck_assert_int_eq(steer(fan, "'speed':800", replay.ticks / 8 + 1), replay.ticks);
    ck_assert(client_room(fan)->paused);
    ck_assert_int_eq(fan->counts[REPLY_RESULT], 0);
}

static void play_alone(struct client *client, int moves)
{
    client_ready(client);
    world_jump(1000);
    for (int i = 0; i < moves; i++) {
        client_play(client, "left right left right left right left right left right");
        world_jump(100);
    }
    client_say(client, "{'type':'abort'}");
    world_settle();
}

static const struct reply *list_replays(struct client *client)
{
    client_say(client, "{'type':'list_replays'}");
    return client_await(client, REPLY_REPLAYS);
}

TEST(a_listed_replay_downloads_whole_in_parts)
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", "'mode':'sprint','gravity':false");
    play_alone(ada, 100);
    const struct replay_summary *listed = list_replays(ada)->replays.replays;
    ck_assert_str_eq(listed->room, "main");
    ck_assert_int_gt(listed->bytes, REPLAY_PART_BYTES);
    struct buffer text = {0};
    for (bool last = false; !last;) {
        client_say(ada, "{'type':'get_replay','name':'%s','offset':%zu}", listed->name,
                   text.length);
        const struct reply *part = client_await(ada, REPLY_REPLAY_PART);
        buffer_append_text(&text, part->replay_part.data);
        last = part->replay_part.last;
    }
    ck_assert(strcmp(text.bytes, scratch_read(records_replay(0))) == 0);
    buffer_free(&text);
}

static const char *const strange_names[] = {
    "../standings.db",
    "/etc/passwd",
    "",
    ".",
    "final.jsonl",
    "20260101-000000-000-aaaaaa.jsonl.part",
    "20260101-000000-000-aaaaaa.jsonl/../../secret",
    "20260101-000000-000-bbbbbb.jsonl",
};

TEST_EACH(a_name_from_a_client_reaches_nothing_but_finished_replays, COUNT_OF(strange_names))
{
    world_start();
    world_keep_records();
    scratch_write("data/linefall/standings.db", "secret");
    scratch_write("data/linefall/replays/final.jsonl", "secret");
    scratch_write("data/linefall/replays/20260101-000000-000-aaaaaa.jsonl.part", "secret");
    ck_assert_int_eq(symlink("../standings.db",
                             test_path("data/linefall/replays/20260101-000000-000-bbbbbb.jsonl")),
                     0);
    struct client *eve = client_hello(world_connect(), "eve");
    client_say(eve, "{'type':'get_replay','name':'%s'}", strange_names[index]);
    client_expect_error(eve, ERROR_UNAVAILABLE, false, "no replay named");
    ck_assert_int_eq(list_replays(eve)->replays.count, 0);
}

TEST(a_locked_rooms_replays_are_for_its_members_alone)
{
    world_start();
    world_keep_records();
    struct client *ada = client_hello(world_connect(), "ada");
    client_say(
        ada,
        "{'type':'join','room':'den','role':'player','password':'x','settings':{'mode':'ultra'}}");
    play_alone(ada, 1);
    ck_assert_int_eq(list_replays(ada)->replays.count, 1);
    struct client *eve = world_player("eve", "");
    ck_assert_int_eq(list_replays(eve)->replays.count, 0);
    client_say(eve, "{'type':'get_replay','name':'%s'}", strrchr(records_replay(0), '/') + 1);
    client_expect_error(eve, ERROR_UNAVAILABLE, false, "no replay named");
}

static const char *write_sized(const char *name, off_t size)
{
    const char *path = scratch_write(name, "");
    ck_assert_int_eq(truncate(path, size), 0);
    return path;
}

TEST_EACH(past_the_budget_the_oldest_replay_goes_and_renamed_ones_stay, 2)
{
    world_start()->options.replay_budget = 1;
    world_keep_records();
    const char *kept = write_sized("data/linefall/replays/final.jsonl", 5 << 20);
    const char *oldest =
        write_sized("data/linefall/replays/20200101-000000-000-ffffff.jsonl", 512 << 10);
    const char *newer =
        write_sized("data/linefall/replays/20200102-000000-000-000000.jsonl", (508 << 10) + index);
    play_alone(world_player("ada", "'mode':'ultra'"), 1);
    ck_assert_int_eq(access(oldest, F_OK) == 0, !index);
    ck_assert(access(newer, F_OK) == 0 && access(kept, F_OK) == 0);
    ck_assert_int_eq(records_count(), 4 - index);
}

/* The files are sparse, so they cost no disk. */
static const char *write_huge(const char *name, off_t mib)
{
    const char *path = scratch_write(name, "");
    ck_assert_int_eq(truncate(path, mib << 20), 0);
    return path;
}

TEST_EACH(a_server_with_no_budget_of_its_own_deletes_nothing_that_another_was_told_to_keep, 3)
{
    struct world *world = world_start();
    if (index == 1) {
        world->options.replay_budget = 4096;
        world_keep_records();
        world->options = server_options_default();
    } else if (index == 2) {
        scratch_write("data/linefall/replay-budget", "40"); /* cut short on its way to 4096 */
    }
    world_keep_records();
    write_huge("data/linefall/replays/20200101-000000-000-ffffff.jsonl", 1024);
    write_huge("data/linefall/replays/20200102-000000-000-ffffff.jsonl", 1024);
    play_alone(world_player("ada", "'mode':'ultra'"), 1);
    ck_assert_int_eq(records_count(), 3);
    ck_assert_int_eq(strstr(scratch_read(test_path("log")), "no replay is deleted") != NULL,
                     index == 2);
}

TEST_EACH(a_server_with_no_budget_of_its_own_keeps_to_the_directorys, 3)
{
    static const char *const figures[] = {NULL, "4096\n",
                                          "\xEF\xBB\xBF"
                                          "4096\r\n"};
    world_start();
    if (figures[index]) {
        scratch_write("data/linefall/replay-budget", figures[index]);
    }
    world_keep_records();
    const char *oldest = write_huge("data/linefall/replays/20200101-000000-000-ffffff.jsonl", 512);
    const char *newer =
        write_huge("data/linefall/replays/20200102-000000-000-ffffff.jsonl", index ? 3584 : 512);
    play_alone(world_player("ada", "'mode':'ultra'"), 1);
    ck_assert(access(oldest, F_OK) != 0 && access(newer, F_OK) == 0);
}

TEST(a_replay_runs_under_the_rules_version_that_it_names)
{
    struct replay replay;
    struct failure why;
    ck_assert(replay_runner_load("tests/data/replay-v1-modern.jsonl", &replay, &why));
    const struct replay_runner runner = replay_runner_start(&replay);
    ck_assert_int_eq(match_setup(runner.match)->rules_version, 1);
    ck_assert_int_eq(match_engine(runner.match, 0)->rules->since, 1);
    match_destroy(runner.match);
    replay_free(&replay);
}
