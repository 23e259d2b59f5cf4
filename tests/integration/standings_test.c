/* Standings and personal bests, and what becomes of them when the disk misbehaves. */
#include <sched.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/database/rating.h"
#include "server/replays/replay_runner.h"
#include "tests/support/greedy.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *ada;
static struct client *lin;

static void start(const char *settings)
{
    world_start();
    world_keep_records();
    ada = world_player("ada", settings);
    lin = world_player("lin", "");
}

static void duel_lost_by(struct client *loser)
{
    world_jump(1000);
    client_ready(ada);
    client_ready(lin);
    world_tick(6);
    world_top_out(loser);
    world_tick(1);
}

static const struct reply *standings_seen_by(struct client *client)
{
    client_say(client, "{'type':'list_standings'}");
    return client_await(client, REPLY_STANDINGS);
}

static int times_logged(const char *words)
{
    int times = 0;
    for (const char *at = scratch_read(test_path("log")); (at = strstr(at, words)); at++) {
        times++;
    }
    return times;
}

TEST(a_duel_between_equals_moves_16_points_and_a_crowd_moves_no_more)
{
    struct rated players[100];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = (struct rated){RATING_START, i + 1, 0};
    }
    ck_assert_double_eq_tol(rating_change(players, 2, 0), 16, 1e-9);
    ck_assert_double_eq_tol(rating_change(players, 100, 99), -16, 1e-9);
    ck_assert_double_eq_tol(rating_change(players, 99, 49), 0, 1e-9);
    const struct rated teams[] = {{1900, 1, 1}, {1000, 1, 1}, {1500, 3, 2}};
    ck_assert_double_eq_tol(rating_change(teams, 3, 0), 32.0 / 11, 1e-9);
}

TEST(rounds_add_up_under_case_folded_names_that_stay_text)
{
    start("");
    ck_assert_int_eq(standings_seen_by(ada)->standings.player_count, 0);
    ck_assert_int_ne(access(records_database(), F_OK), 0);
    duel_lost_by(lin);
    client_say(ada, "{'type':'leave'}");
    client_say(lin, "{'type':'leave'}");
    client_close(ada);
    world_settle();
    ada = world_player("ADA", "");
    lin = world_player("\\u0027);DROP TABLE--", "");
    duel_lost_by(lin);
    const struct reply *reply = standings_seen_by(lin);
    const struct standing *first = &reply->standings.players[0];
    ck_assert_int_eq(reply->standings.player_count, 3);
    ck_assert_str_eq(first->name, "ADA");
    ck_assert(first->rounds == 2 && first->wins == 2 && first->rating == 1531);
    ck_assert_str_eq(reply->standings.players[1].name, "');DROP TABLE--");
    const struct placing *last = &lin->last[REPLY_RESULT].result.ranking[1];
    ck_assert_int_le(abs(reply->standings.players[1].pps_x100 - last->pieces * 6000 / last->ticks),
                     1);
}

static const char *const uncounted[] = {"'seed':'1'", "'gravity':false", "", ""};

TEST_EACH(fixed_seeds_no_gravity_bots_and_aborts_do_not_count, COUNT_OF(uncounted))
{
    start(uncounted[index]);
    if (index == 2) {
        client_say(ada, "{'type':'add_bot','level':1}");
    }
    client_ready(ada);
    client_ready(lin);
    client_say(ada, index == 3 ? "{'type':'abort'}" : "{'type':'remove_bots'}\n{'type':'leave'}");
    world_tick(1);
    ck_assert_int_eq(lin->counts[REPLY_RESULT], 1);
    ck_assert_int_eq(records_count(), 1);
    ck_assert_int_eq(standings_seen_by(lin)->standings.player_count, 0);
}

/* Waits `ticks`, and then plays at once. Its pieces are random, so it may need another go. */
static void sprint(int ticks)
{
    do {
        world_jump(1000);
        client_ready(ada);
        world_tick(ticks);
        struct greedy greedy = {0};
        while (client_view(ada, ada->id)->ended == 0) {
            client_play(ada, action_names[greedy_next(&greedy, client_view(ada, ada->id))]);
            world_jump(2);
        }
        world_tick(1);
    } while (ada->last[REPLY_RESULT].result.reason != END_GOAL);
}

TEST(a_solo_best_is_announced_only_when_beaten)
{
    world_start();
    world_keep_records();
    ada = world_player("ada", "'mode':'sprint'");
    sprint(20);
    ck_assert(!client_await(ada, REPLY_BEST)->best.previous.given);
    const int32_t first = ada->last[REPLY_BEST].best.best.ticks;
    sprint(20);
    ck_assert_int_eq(ada->counts[REPLY_BEST], 1);
    sprint(10);
    ck_assert_int_eq(client_await(ada, REPLY_BEST)->best.previous.value, first);
    const struct words news = phrase_words(ada->last[REPLY_BEST].best.news);
    const struct words expected =
        words_of("New personal best for ada: %s, was %s", figure_stopwatch(first - 10).text,
                 figure_stopwatch(first).text);
    ck_assert_str_eq(news.text, expected.text);
    ck_assert_int_eq(standings_seen_by(ada)->standings.bests[0].ticks, first - 10);
}

static void install_database(const char *from)
{
    struct buffer bytes = scratch_load(from);
    scratch_write_bytes("data/linefall/standings.db", bytes.bytes, bytes.length);
    buffer_free(&bytes);
}

/* The file is of a released schema. Never make it again. */
TEST(a_version_1_database_still_gives_its_standings_and_takes_more_rounds)
{
    install_database("tests/data/standings-v1.db");
    start("");
    ada->keeps_transcript = true;
    const int32_t rounds = standings_seen_by(ada)->standings.players[0].rounds;
    char *goal = strstr(ada->transcript.bytes, "\"goal\":40,"); /* which came with the migration */
    ck_assert_ptr_nonnull(goal);
    memmove(goal, strchr(goal, ',') + 1, strlen(strchr(goal, ',')));
    assert_contains(ada->transcript.bytes, scratch_read("tests/data/standings-v1.json"));
    duel_lost_by(lin);
    ck_assert_int_eq(standings_seen_by(ada)->standings.players[0].rounds, rounds + 1);
}

TEST(a_locked_database_is_reported_once_and_catches_up)
{
    start("");
    duel_lost_by(lin);
    sqlite3 *lock = records_run_sql("BEGIN EXCLUSIVE");
    duel_lost_by(lin);
    duel_lost_by(ada);
    ck_assert_int_eq(records_count(), 3);
    client_say(ada, "{'type':'list_standings'}");
    client_expect_error(ada, ERROR_UNAVAILABLE, false, "locked");
    sqlite3_close(lock);
    world_jump(1000);
    ck_assert_int_eq(standings_seen_by(ada)->standings.players[0].rounds, 3);
    ck_assert_int_eq(times_logged("problem:"), 1);
}

static void damage(int how)
{
    install_database("tests/data/standings-v1.db");
    if (how == 0) {
        scratch_write("data/linefall/standings.db", "Somebody's notes, and no database at all.\n");
    } else if (how == 1) {
        FILE *file = fopen(records_database(), "r+");
        fseek(file, -4096, SEEK_END);
        fputs("scribbled on", file);
        fclose(file);
    } else {
        sqlite3_close(
            records_run_sql(how == 2 ? "PRAGMA user_version = 99" : "PRAGMA application_id = 0"));
    }
}

TEST_EACH(a_damaged_newer_or_foreign_database_is_reported_once_and_left_untouched, 4)
{
    damage(index);
    struct buffer before = scratch_load(records_database());
    start("");
    duel_lost_by(lin);
    duel_lost_by(ada);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 2);
    ck_assert_int_eq(records_count(), 2);
    ck_assert_int_eq(times_logged("problem: standings are not being kept"), 1);
    struct buffer after = scratch_load(records_database());
    ck_assert(before.length == after.length &&
              memcmp(before.bytes, after.bytes, after.length) == 0);
    buffer_free(&before);
    buffer_free(&after);
}

static void assert_all_replays_verify(int count)
{
    ck_assert_int_eq(records_count(), count);
    for (int i = 0; i < count; i++) {
        struct replay replay;
        struct failure why;
        ck_assert_msg(replay_runner_load(records_replay(i), &replay, &why), "%s", why.text);
        ck_assert_int_gt(replay.end_line, 0);
        replay_free(&replay);
    }
}

#ifdef __linux__
static void fill_disk(const char *path)
{
    FILE *file = fopen(path, "w");
    while (fputs("filler", file) >= 0) {
    }
    fclose(file);
}

TEST_EACH(a_full_or_read_only_disk_is_reported_once_and_play_goes_on, 2)
{
    const char *disk = test_path("data");
    mkdir(disk, 0700);
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("none", disk, "tmpfs", 0, "size=256k") != 0) {
        test_skip("mounting a small disk needs a privilege that this user lacks");
        return;
    }
    start("");
    duel_lost_by(lin);
    fill_disk(test_path("data/filler"));
    ck_assert_int_eq(mount(NULL, disk, NULL, MS_REMOUNT | (index ? MS_RDONLY : 0), NULL), 0);
    duel_lost_by(lin);
    duel_lost_by(lin);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 3);
    ck_assert_int_eq(times_logged("replays are not being recorded, and play goes on"), 1);
    ck_assert_int_eq(times_logged("standings are not being kept, and play goes on"), 1);

    ck_assert_int_eq(mount(NULL, disk, NULL, MS_REMOUNT, NULL), 0);
    unlink(test_path("data/filler"));
    duel_lost_by(lin);
    ck_assert_int_eq(standings_seen_by(ada)->standings.players[0].rounds, 4);
    assert_all_replays_verify(2);
}
#endif

static void lose_at_once(const struct process *server, const char *room)
{
    struct client *pair[2];
    for (int i = 0; i < 2; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s-%d", room, i);
        pair[i] = client_join(client_hello(client_connect(server->port), name), room, "player", "");
    }
    client_ready(pair[0]);
    client_ready(pair[1]);
    client_say(pair[1], "{'type':'leave'}");
    client_await(pair[0], REPLY_RESULT);
    ada = pair[0];
}

/* Two servers share the directory, and are killed while rounds are still being written. */
/* Returns -1 if the other server had the database locked for longer than this one waits. */
static int players_in_shared_standings(struct client *client)
{
    const int answers = client->counts[REPLY_STANDINGS];
    const int refusals = client->counts[REPLY_ERROR];
    client_say(client, "{'type':'list_standings'}");
    client_sync(client);
    if (client->counts[REPLY_ERROR] > refusals) {
        assert_contains(client->last[REPLY_ERROR].error.message, "locked");
        return -1;
    }
    ck_assert_int_eq(client->counts[REPLY_STANDINGS], answers + 1);
    return client->last[REPLY_STANDINGS].standings.player_count;
}

TEST_EACH(after_sigkill_what_was_stored_opens_whole, 3)
{
    struct process *servers[] = {server_start(NULL), server_start(NULL)};
    const int settled = 4 + index;
    for (int round = 0; round < 2 * settled; round++) {
        char room[16];
        snprintf(room, sizeof room, "r%d", round);
        lose_at_once(servers[round % 2], room);
        if (round == settled - 1) {
            records_replay(settled - 1);
            WAIT_UNTIL(players_in_shared_standings(ada) == 2 * settled);
        }
    }
    for (int i = 0; i < COUNT_OF(servers); i++) {
        kill(servers[i]->pid, SIGKILL);
        process_wait(servers[i]);
    }
    struct process *server = server_start(NULL);
    ada = client_hello(client_connect(server->port), "ada");
    const int listed = standings_seen_by(ada)->standings.player_count;
    ck_assert(listed >= 2 * settled && listed % 2 == 0);
    ck_assert_int_ge(records_count(), settled);
    assert_all_replays_verify(records_count());
    server_stop(server);
}
