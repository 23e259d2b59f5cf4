/* Whatever cannot be stored, or is found lost, the organiser hears of. */
#include <stdio.h>
#include <unistd.h>

#include "tests/support/cup.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/stuck_disk.h"
#include "tests/support/world.h"

static struct process *server;
static struct client *host;

static void start(const char *const *flags)
{
    server = server_start(flags);
    host = guest_organiser(client_connect(server->port));
}

/* Returns the winner, who has had the result. */
static struct client *play_round(const char *password)
{
    struct client *pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = guest_hello(client_connect(server->port), i ? "lin" : "ada", i ? "l" : "a");
        guest_ask(pair[i], "{'type':'join','room':'den','role':'player','password':'%s'}",
                  password);
    }
    client_ready(pair[0]);
    client_ready(pair[1]);
    client_sync(host);
    client_say(pair[1], "{'type':'leave'}");
    client_await(pair[0], REPLY_RESULT);
    return pair[0];
}

TEST_EACH(unsaved_ratings_are_told_at_once_on_arrival_and_at_the_stop_which_then_fails, 2)
{
    const bool recovers = index;
    start(NULL);
    sqlite3 *lock = records_run_sql("BEGIN EXCLUSIVE");
    play_round("");
    client_expect_error(host, ERROR_UNAVAILABLE, false, "not being saved: ratings, bans");
    host = guest_organiser(client_connect(server->port));
    client_expect_error(host, ERROR_UNAVAILABLE, false, "database is locked");
    guest_ask(host, "{'type':'get_organiser'}");
    assert_contains(host->last[REPLY_ORGANISER].organiser.trouble, "ratings");
    if (recovers) {
        sqlite3_close(lock);
        WAIT_UNTIL((guest_ask(host, "{'type':'get_organiser'}"),
                    !host->last[REPLY_ORGANISER].organiser.trouble));
    }
    host->keeps_transcript = true;
    client_say(host, "{'type':'stop_server'}");
    WAIT_UNTIL(host->closed);
    ck_assert_int_eq(strstr(host->transcript.bytes, "may lose: ratings") == NULL, recovers);
    ck_assert_int_eq(process_wait(server), !recovers);
    ck_assert_int_eq(strstr(process_errors(server), "stopped without saving") == NULL, recovers);
    if (!recovers) {
        sqlite3_close(lock);
    }
}

TEST(a_server_that_would_stop_when_empty_waits_until_all_is_saved)
{
    start(WORDS("--exit-when-empty", "1"));
    sqlite3 *lock = records_run_sql("BEGIN EXCLUSIVE");
    client_say(host, "{'type':'ban','id':%d}",
               client_hello(client_connect(server->port), "eve")->id);
    client_await(host, REPLY_ORGANISER);
    client_close(host);
    process_wait_for_errors(server, "nobody is here, but");
    sqlite3_close(lock);
    ck_assert_int_eq(process_wait(server), 0);
    start(NULL);
    guest_ask(host, "{'type':'get_organiser'}");
    ck_assert_int_eq(host->last[REPLY_ORGANISER].organiser.ban_count, 1);
}

TEST_EACH(a_ban_is_answered_once_it_is_on_disk_or_the_disk_is_known_to_hang, 2)
{
    cup_open_entries("'format':'single'", 0);
    struct server *server = &cup.world->server;
    struct client *eve = client_hello(world_connect(), "eve");
    stuck_disk_hold(&server->archive.standings.worker);
    client_say(cup.host, "{'type':'ban','id':%d}", eve->id);
    client_expect_error(eve, ERROR_BANNED, true, "banned");
    client_say(cup.host, "{'type':'list_rooms'}");
    client_await(cup.host, REPLY_ROOMS);
    ck_assert_int_eq(cup.host->counts[REPLY_ORGANISER], 0);
    if (index) {
        server_sweep(server, server->clock.now + WRITE_TIMEOUT_MS + 1);
        client_expect_error(cup.host, ERROR_UNAVAILABLE, false, "the disk does not answer");
    } else {
        stuck_disk_recover();
    }
    ck_assert_int_eq(client_await(cup.host, REPLY_ORGANISER)->organiser.trouble != NULL, index);
    stuck_disk_recover();
}

TEST(a_read_that_hangs_is_refused_in_time_so_that_the_organiser_can_go_on)
{
    cup_open_entries("'format':'single'", 2);
    struct server *server = &cup.world->server;
    stuck_disk_hold(&server->archive.standings.worker);
    client_say(cup.host, "{'type':'list_standings'}\n{'type':'tournament_start'}");
    WAIT_UNTIL(server->archive.standings.queries == 1);
    server_sweep(server, server->clock.now + READ_TIMEOUT_MS + 1);
    client_expect_error(cup.host, ERROR_UNAVAILABLE, false, "the disk does not answer");
    WAIT_UNTIL(guest_tournament(cup.host)->state == TOURNAMENT_RUNNING);
    stuck_disk_recover();
    world_settle();
    ck_assert_int_eq(cup.host->counts[REPLY_STANDINGS], 0);
}

TEST(a_result_names_no_replay_that_could_not_be_written)
{
    cup_open_entries("'format':'single'", 0);
    scratch_write("data/linefall/replays", "not a folder");
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_duel("", &ada, &lin);
    client_expect_error(cup.host, ERROR_UNAVAILABLE, false, "not being saved: replays");
    world_top_out(lin);
    world_tick(1);
    ck_assert_ptr_null(client_await(ada, REPLY_RESULT)->result.replay);
}

static const char *const emptied[] = {"standings.db", "tournament.jsonl", "organiser.key"};

TEST_EACH(a_file_that_has_been_cut_to_nothing_is_told_of, COUNT_OF(emptied))
{
    start(NULL);
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    play_round("");
    server_stop(server);
    ck_assert_int_eq(truncate(guest_data_path(emptied[index]), 0), 0);
    start(NULL);
    client_expect_error(host, ERROR_UNAVAILABLE, false, emptied[index]);
    assert_contains(host->last[REPLY_ERROR].error.message, "empty");
}

TEST(an_empty_database_in_a_new_data_directory_is_no_news)
{
    scratch_write("data/linefall/standings.db", "");
    start(NULL);
    client_await(play_round(""), REPLY_RATINGS);
    client_sync(host);
    ck_assert_int_eq(host->counts[REPLY_ERROR], 0);
}

TEST(a_second_server_saves_its_tournament_once_the_first_has_stopped_and_keeps_the_firsts)
{
    start(NULL);
    struct process *first = server;
    guest_ask(host, "{'type':'tournament_create','name':'First','format':'single'}");
    start(NULL);
    client_say(host, "{'type':'tournament_create','name':'Second','format':'single'}");
    client_expect_error(host, ERROR_UNAVAILABLE, false, "another server was started first");
    server_stop(first);
    client_expect_error(host, ERROR_UNAVAILABLE, false, "tournament.jsonl.other");
    server_stop(server);
    assert_contains(scratch_read(guest_data_path("tournament.jsonl.other")), "First");
    start(NULL);
    ck_assert_str_eq(client_await(host, REPLY_TOURNAMENT)->tournament.name, "Second");
}

TEST(a_kept_locked_room_offers_its_replays_after_a_restart)
{
    start(NULL);
    char name[NAME_BYTES_MAX + 1];
    snprintf(name, sizeof name, "%s", play_round("pw")->last[REPLY_RESULT].result.replay);
    guest_ask(host, "{'type':'keep_room','room':'den','kept':true}");
    server_stop(server);
    records_forget_rooms();
    start(NULL);
    struct client *ada = guest_hello(client_connect(server->port), "ada", "a");
    guest_ask(ada, "{'type':'list_replays'}");
    ck_assert_int_eq(ada->last[REPLY_REPLAYS].replays.count, 0);
    guest_ask(ada, "{'type':'join','room':'den','role':'player','password':'pw'}");
    guest_ask(ada, "{'type':'list_replays'}\n{'type':'get_replay','name':'%s'}", name);
    ck_assert_int_eq(ada->last[REPLY_REPLAYS].replays.count, 1);
}

TEST(a_replay_budget_of_nothing_lasts_until_another_is_given)
{
    server_stop(server_start(WORDS("--replay-budget", "0")));
    start(NULL);
    ck_assert_ptr_null(play_round("")->last[REPLY_RESULT].result.replay);
    server_stop(server);
    start(WORDS("--replay-budget", "1"));
    ck_assert_ptr_nonnull(play_round("")->last[REPLY_RESULT].result.replay);
}

TEST(rounds_that_are_dated_ahead_of_the_clock_hide_neither_tonights_table_nor_its_replays)
{
    start(NULL);
    client_await(play_round(""), REPLY_RATINGS);
    struct buffer replay = scratch_load(records_replay(0));
    server_stop(server);
    sqlite3_close(records_run_sql("UPDATE tonight SET played = played + 365 * 24 * 3600"));
    for (int i = 0; i < LISTED_REPLAYS_MAX; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "data/linefall/replays/29990101-000000-%03d-ffffff.jsonl", i);
        scratch_write(path, replay.bytes);
    }
    buffer_free(&replay);
    start(NULL);
    struct client *ada = play_round("");
    guest_ask(ada, "{'type':'list_standings'}\n{'type':'list_replays'}");
    ck_assert_int_eq(ada->last[REPLY_STANDINGS].standings.tonight[0].rounds, 1);
    ck_assert_str_eq(ada->last[REPLY_REPLAYS].replays.replays[0].name,
                     ada->last[REPLY_RESULT].result.replay);
}

TEST(a_tournament_is_saved_at_the_stop_if_the_disk_has_only_just_come_back)
{
    const char *obstacle = scratch_write("data/linefall/tournament.jsonl.new/file", "");
    struct world *world = world_start();
    world_keep_records();
    host = guest_organiser(world_connect());
    client_say(host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    client_expect_error(host, ERROR_UNAVAILABLE, false, "not being saved: the tournament");
    ck_assert(remove(obstacle) == 0 && remove(guest_data_path("tournament.jsonl.new")) == 0);
    server_shut_down(&world->server);
    world_settle();
    assert_contains(scratch_read(guest_data_path("tournament.jsonl")), "Cup");
}
