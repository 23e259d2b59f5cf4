/* A server that starts while its database is locked. */
#include <stdio.h>

#include "server/support/limits.h"
#include "tests/support/guests.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *guest(const char *name, const char *secret)
{
    return guest_hello(world_connect(), name, secret);
}

static void play_rated_round(struct client *winner, struct client *loser)
{
    client_join(winner, "duel", "player", "");
    client_join(loser, "duel", "player", "");
    client_ready(winner);
    client_ready(loser);
    client_say(loser, "{'type':'leave'}");
}

/* Leaves ada owning that name, eve banned, and the room "den" kept. Returns the lock. */
static sqlite3 *start_after_an_earlier_run(void)
{
    struct process *server = server_start(NULL);
    struct client *host = guest_organiser(client_connect(server->port));
    struct client *ada = guest_hello(client_connect(server->port), "ada", "a");
    struct client *eve = guest_hello(client_connect(server->port), "eve", "e");
    play_rated_round(ada, guest_hello(client_connect(server->port), "lin", "l"));
    client_await(ada, REPLY_RESULT);
    guest_ask(host, "{'type':'ban','id':%d}", eve->id);
    client_join(host, "den", "player", "'first_to':7");
    guest_ask(host, "{'type':'keep_room','kept':true}");
    server_stop(server);
    records_forget_rooms();

    sqlite3 *lock = records_run_sql("BEGIN EXCLUSIVE");
    world_start();
    world_keep_records();
    assert_contains(scratch_read(test_path("log")), "owners of names wait for");
    return lock;
}

static void unlock(sqlite3 *lock)
{
    sqlite3_close(lock);
    world_jump(DISK_RETRY_MS);
    world_jump(1);
}

TEST(owners_bans_and_kept_rooms_take_effect_once_the_database_can_be_read)
{
    sqlite3 *lock = start_after_an_earlier_run();
    struct client *eve = guest("eve", "e");
    struct client *impostor = guest("ada", "impostor");
    world_jump(DISK_RETRY_MS);
    ck_assert_ptr_null(world_room("den"));
    unlock(lock);
    client_expect_error(impostor, ERROR_TIMEOUT, true, "somebody else's");
    client_expect_error(eve, ERROR_BANNED, true, "banned");
    ck_assert_int_eq(world_room("den")->settings.first_to, 7);
    ck_assert_str_eq(guest_name(guest("ada", "impostor")), "ada-2");
    ck_assert_str_eq(guest_name(guest("ada", "a")), "ada");
}

TEST(what_happened_before_the_database_could_be_read_is_kept_and_takes_no_name_away)
{
    sqlite3 *lock = start_after_an_earlier_run();
    struct client *host = guest_organiser(world_connect());
    struct client *impostor = guest("ada", "impostor");
    struct client *kim = guest("kim", "k");
    play_rated_round(kim, impostor);
    world_tick(1);
    guest_ask(host, "{'type':'ban','id':%d}", guest("pest", "p")->id);
    client_say(kim, "{'type':'leave'}");
    client_close(kim);
    client_close(impostor);
    unlock(lock);
    guest_ask(host, "{'type':'get_organiser'}");
    ck_assert_int_eq(host->last[REPLY_ORGANISER].organiser.ban_count, 2);
    ck_assert_str_eq(guest_name(guest("kim", "other")), "kim-2");
    ck_assert_str_eq(guest_name(guest("ada", "impostor")), "ada-2");
}

TEST_EACH(a_room_that_took_a_kept_rooms_name_is_kept_unless_its_password_differs, 2)
{
    sqlite3 *lock = start_after_an_earlier_run();
    guest_ask(guest("kim", "k"), "{'type':'join','room':'den','role':'player'%s}",
              index ? ",'password':'mine'" : "");
    unlock(lock);
    ck_assert_int_eq(world_room("den")->kept, !index);
    ck_assert_int_eq(strstr(scratch_read(test_path("log")), "den stays shut") != NULL, index);
}

TEST(a_name_released_in_this_run_stays_released_whatever_was_stored)
{
    struct name_roll roll = {0};
    struct name_roll stored = {0};
    for (uint64_t name = 1; name <= 3; name++) {
        snprintf(name_roll_add(&stored, name)->owner, IDENTITY_HASH_SIZE, "first");
    }
    name_roll_add(&roll, 1)->released = true;
    *name_roll_add(&roll, 2) = (struct roll_entry){.skeleton = 2, .released = true};
    name_roll_merge(&roll, &stored);
    ck_assert_str_eq(name_roll_find(&roll, 1)->owner, "");
    ck_assert_ptr_null(name_roll_find(&roll, 2));
    ck_assert_str_eq(name_roll_find(&roll, 3)->owner, "first");
    name_roll_free(&roll);
}
