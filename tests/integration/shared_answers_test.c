/* Answers that everyone asks for are worked out once, and disk work takes turns. */
#include <stdio.h>
#include <unistd.h>

#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/stuck_disk.h"
#include "tests/support/world.h"

#define OLD_REPLAY "20200101-000000-000-000000.jsonl"
#define NEW_REPLAY "20200102-000000-000-000000.jsonl"

static struct archive *archive;
static struct client *crowd[30];

static void install(const char *source, const char *name)
{
    struct buffer bytes = scratch_load(source);
    scratch_write_bytes(name, bytes.bytes, bytes.length);
    buffer_free(&bytes);
}

static void start(void)
{
    install("tests/data/standings-v1.db", "data/linefall/standings.db");
    install("tests/data/replay-v1-modern.jsonl", "data/linefall/replays/" OLD_REPLAY);
    archive = &world_start()->server.archive;
    world_keep_records();
    for (int i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = client_hello(world_connect(), "guest");
    }
}

/* One after another, so that none can share a read by waiting for it. Returns the last answer. */
static const struct reply *everyone_asks(const char *type, enum reply_type answer)
{
    const struct reply *reply = NULL;
    for (int i = 0; i < COUNT_OF(crowd); i++) {
        client_say(crowd[i], "{'type':'%s'}", type);
        reply = client_await(crowd[i], answer);
    }
    return reply;
}

static int32_t top_rating(void)
{
    return everyone_asks("list_standings", REPLY_STANDINGS)->standings.players[0].rating;
}

TEST_EACH(standings_are_worked_out_once_until_any_program_changes_them, 2)
{
    start();
    sqlite3 *other = records_run_sql(index ? "PRAGMA journal_mode = WAL" : "");
    for (int change = 1; change <= 3; change++) {
        char sql[64];
        snprintf(sql, sizeof sql, "UPDATE players SET rating = %d", 2000 + change);
        ck_assert_int_eq(sqlite3_exec(other, sql, NULL, NULL, NULL), SQLITE_OK);
        ck_assert_int_eq(top_rating(), 2000 + change);
        ck_assert_int_eq(archive->standings.cache.reads, change);
    }
    world_jump(CACHED_ANSWER_MS + 1);
    top_rating();
    ck_assert_int_eq(archive->standings.cache.reads, 4);
    sqlite3_close(other);
}

TEST(the_replay_list_is_worked_out_once_until_any_program_changes_the_folder)
{
    start();
    ck_assert_int_eq(everyone_asks("list_replays", REPLY_REPLAYS)->replays.count, 1);
    ck_assert_int_eq(archive->replays.cache.reads, 1);
    install("tests/data/replay-v1-modern.jsonl", "data/linefall/replays/" NEW_REPLAY);
    ck_assert_int_eq(everyone_asks("list_replays", REPLY_REPLAYS)->replays.count, 2);
    ck_assert_int_eq(unlink(records_replay(0)), 0);
    ck_assert_int_eq(everyone_asks("list_replays", REPLY_REPLAYS)->replays.count, 1);
    ck_assert_int_eq(archive->replays.cache.reads, 3);
}

TEST(those_who_wait_for_a_locked_database_share_one_failure_and_nobody_after_them)
{
    start();
    sqlite3 *lock = records_run_sql("BEGIN EXCLUSIVE");
    stuck_disk_hold(&archive->standings.worker);
    for (int i = 0; i < COUNT_OF(crowd); i++) {
        client_say(crowd[i], "{'type':'list_standings'}");
    }
    WAIT_UNTIL(archive->standings.queries == COUNT_OF(crowd));
    stuck_disk_recover();
    for (int i = 0; i < COUNT_OF(crowd); i++) {
        client_expect_error(crowd[i], ERROR_UNAVAILABLE, false, "locked");
    }
    ck_assert_int_eq(archive->standings.cache.reads, 1);
    sqlite3_close(lock);
    ck_assert_int_gt(top_rating(), 0);
}

TEST(a_download_goes_on_while_the_folder_is_being_listed)
{
    start();
    stuck_disk_hold(&archive->replays.worker);
    client_say(crowd[0], "{'type':'list_replays'}");
    client_say(crowd[1], "{'type':'get_replay','name':'" OLD_REPLAY "'}");
    assert_contains(client_await(crowd[1], REPLY_REPLAY_PART)->replay_part.data, "header");
    ck_assert_int_eq(crowd[0]->counts[REPLY_REPLAYS], 0);
    stuck_disk_recover();
    client_await(crowd[0], REPLY_REPLAYS);
}

TEST(clients_take_turns_at_the_disk_however_much_one_has_asked_for)
{
    start();
    stuck_disk_hold(&archive->downloads.worker);
    for (int i = 0; i < 20; i++) {
        client_say(crowd[0], "{'type':'get_replay','name':'" OLD_REPLAY "'}");
    }
    client_say(crowd[1], "{'type':'get_replay','name':'" OLD_REPLAY "'}");
    WAIT_UNTIL(archive->downloads.queries >= 2);
    client_sync(crowd[2]);
    ck_assert_int_eq(archive->downloads.queries, 2); /* one each, which are taken in order */
    stuck_disk_recover();
    client_await(crowd[1], REPLY_REPLAY_PART);
    WAIT_UNTIL(crowd[0]->counts[REPLY_REPLAY_PART] == 20);
}
