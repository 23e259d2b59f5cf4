/* Who somebody is: identities, the names that belong to them, and names that deceive. */
#include "tests/support/guests.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *guest(const char *name, const char *secret)
{
    return guest_hello(world_connect(), name, secret);
}

static void go(struct client *client)
{
    client_say(client, "{'type':'leave'}");
    client_close(client);
    world_settle();
}

static const struct {
    const char *asked, *given;
} twins[] = {
    {"lia ", "lia-2"},       {" lia", "lia-2"},
    {"LIA", "LIA-2"},        {"Iia", "Iia-2"},
    {"1ia", "1ia-2"},        {"liа", "liа-2"},
    {"ｌｉａ", "ｌｉａ-2"},  {"liaㅤ", "lia-2"},
    {"lia\\u00a0", "lia-2"}, {"l\\u200bia", "l\u200bia-2"},
    {"lia  b", "lia b"},     {"lea", "lea"},
};

TEST_EACH(a_name_that_looks_like_one_in_use_gets_a_number, COUNT_OF(twins))
{
    world_start();
    guest("lia", "a");
    ck_assert_str_eq(guest_name(guest(twins[index].asked, "b")), twins[index].given);
}

static const char *const refused[][2] = {
    {"ㅤ", "invisible"},
    {"⠀⠀", "invisible"},
    {"\\uffa0", "invisible"},
    {"ORGANISER", "announcements"},
    {"[0rganizer]", "announcements"},
    {"оrgаn iser", "announcements"},
};

TEST_EACH(a_name_that_is_invisible_or_poses_as_the_organiser_is_refused, COUNT_OF(refused))
{
    world_start();
    struct client *client = world_connect();
    guest_say_hello(client, refused[index][0], "a");
    client_expect_error(client, ERROR_BAD_NAME, true, refused[index][1]);
}

TEST_EACH(an_identity_has_16_to_64_characters, 4)
{
    static const int lengths[] = {15, 16, 64, 65};
    world_start();
    struct client *client = world_connect();
    client_say(client, "{'type':'hello','protocol':2,'name':'ada','identity':'é%0*d'}",
               lengths[index] - 1, 0);
    if (index == 1 || index == 2) {
        client_await(client, REPLY_WELCOME);
    } else {
        client_expect_error(client, ERROR_BAD_MESSAGE, true, "16 to 64 characters");
    }
}

TEST(an_identity_and_a_name_resume_a_lost_seat_but_never_take_over_a_healthy_link)
{
    world_start();
    struct client *first = client_join(guest("ada", "a"), "main", "player", "");
    ck_assert_str_eq(guest_name(guest("ada", "a")), "ada-2");
    client_close(first);
    world_settle();
    ck_assert_str_eq(guest_name(guest("ada", "b")), "ada-3");
    ck_assert_int_ne(guest("lin", "a")->id, first->id);
    const struct client *again = guest("ada", "a");
    ck_assert_int_eq(again->id, first->id);
    ck_assert_str_eq(again->last[REPLY_WELCOME].welcome.room, "main");
}

static void play_rated_round(struct client *winner, struct client *loser)
{
    client_ready(client_join(winner, "main", "player", ""));
    client_ready(client_join(loser, "main", "player", ""));
    world_top_out(loser);
    world_tick(1);
}

TEST(a_name_with_standings_belongs_to_its_first_identity_until_it_is_released)
{
    world_start();
    world_keep_records();
    go(guest("ada", "passer-by")); /* who has no standings, and so no claim */
    struct client *ada = guest("ada", "a");
    struct client *lin = client_hello(world_connect(), "lin");
    play_rated_round(ada, lin);
    go(ada);
    go(lin);

    ck_assert_str_eq(guest_name(guest("ADA", "b")), "ADA-2");
    ck_assert_str_eq(guest_name(client_hello(world_connect(), "ada")), "ada-3");
    go(guest("lin", "first"));
    ck_assert_str_eq(guest_name(guest("lin", "second")), "lin-2");
    ada = guest("ada", "a");
    ck_assert_str_eq(guest_name(ada), "ada");
    go(ada);

    struct client *host = guest_organiser(world_connect());
    guest_ask(host, "{'type':'release_name','name':'Ada'}");
    go(guest("ada", "c"));
    ck_assert_str_eq(guest_name(guest("ada", "a")), "ada-4");
    client_say(host, "{'type':'release_name','name':'nobody'}");
    client_expect_error(host, ERROR_BAD_FIELD, false, "no standings");
}

TEST(a_name_is_its_players_even_if_they_quit_before_their_first_round_ends)
{
    world_start();
    world_keep_records();
    struct client *players[] = {guest("ada", "a"), guest("lin", "l"), guest("kim", "k")};
    for (int i = 0; i < 2 * COUNT_OF(players); i++) {
        guest_ask(players[i % 3], i < 3 ? "{'type':'join','room':'main','role':'player'}"
                                        : "{'type':'ready','ready':true}");
    }
    world_top_out(players[0]);
    go(players[0]);
    ck_assert_str_eq(guest_name(guest("ada", "stranger")), "ada-2");
    world_top_out(players[1]);
    world_tick(1);
    ck_assert_str_eq(guest_name(guest("ada", "other stranger")), "ada-3");
    ck_assert_str_eq(guest_name(guest("ada", "a")), "ada");
}

/* With the tournament running or over, and a restart before or after the new machine first comes.
 */
TEST_EACH(a_released_entrant_has_their_name_and_place_on_a_new_machine, 4)
{
    struct process *server = server_start(NULL);
    struct client *host = guest_organiser(client_connect(server->port));
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    for (const char *const *name = WORDS("ada", "lin"); *name; name++) {
        guest_ask(guest_hello(client_connect(server->port), *name, *name),
                  "{'type':'tournament_enter','entered':true}");
    }
    guest_ask(host, "{'type':'tournament_start'}");
    if (index & 1) {
        guest_ask(host, "{'type':'tournament_report','match':1,'winner':'ada'}");
    }
    ck_assert_str_eq(guest_name(guest_hello(client_connect(server->port), "ada", "new")), "ada-2");
    guest_ask(host, "{'type':'release_name','name':'ada'}");
    for (int run = 0; run < 3; run++) {
        if (run > 0 || index & 2) {
            struct client *ada = guest_hello(client_connect(server->port), "ada", "new");
            ck_assert_str_eq(guest_name(ada), "ada");
            ck_assert(index & 1 || ada->last[REPLY_WELCOME].welcome.room);
            const struct client *old = guest_hello(client_connect(server->port), "ada", "ada");
            assert_contains(guest_name(old), "ada-");
        }
        server_stop(server);
        server = server_start(NULL);
    }
}

TEST(an_entrant_is_asked_for_a_password_that_was_added_at_a_restart)
{
    struct process *server = server_start(NULL);
    guest_ask(guest_organiser(client_connect(server->port)),
              "{'type':'tournament_create','name':'Cup','format':'single'}");
    guest_ask(guest_hello(client_connect(server->port), "ada", "a"),
              "{'type':'tournament_enter','entered':true}");
    server_stop(server);
    server = server_start(WORDS("--password-file", scratch_write("password", "pw\n")));
    struct client *ada = client_connect(server->port);
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada','resume':''}");
    client_expect_error(ada, ERROR_BAD_PASSWORD, true, "needs a password");
    guest_say_hello(ada = client_connect(server->port), "ada", "a");
    client_expect_error(ada, ERROR_BAD_PASSWORD, true, "needs a password");
    ada = client_connect(server->port);
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada','password':'pw',"
                    "'identity':'a-0123456789abcdef'}");
    ck_assert_str_eq(client_await(ada, REPLY_WELCOME)->welcome.name, "ada");
}

static int32_t games_of(struct client *client, const char *name)
{
    guest_ask(client, "{'type':'get_history','name':'%s'}", name);
    return client->last[REPLY_HISTORY].history.game_count;
}

TEST(removing_a_name_deletes_all_that_it_has_and_nothing_of_a_look_alike)
{
    world_start();
    world_keep_records();
    struct client *host = guest_organiser(world_connect());
    struct client *bob = guest("bob", "b");
    struct client *kim = guest("kim", "k");
    client_ready(client_join(kim, "alone", "player", "'mode':'endless','seed':'1'"));
    world_top_out(kim);
    play_rated_round(bob, guest("lin", "l"));
    go(bob);

    client_say(host, "{'type':'remove_name','name':'b0b'}");
    client_expect_error(host, ERROR_BAD_FIELD, false, "b0b has no standings");
    ck_assert_str_eq(guest_name(guest("bob", "stranger")), "bob-2");
    ck_assert_int_eq(games_of(host, "kim"), 1);
    guest_ask(host, "{'type':'remove_name','name':'KIM'}");
    ck_assert_int_eq(games_of(host, "kim"), 0);
    guest_ask(host, "{'type':'remove_name','name':'bob'}");
    ck_assert_str_eq(guest_name(guest("bob", "newcomer")), "bob");
}

TEST(names_from_release_1_0_get_owners_who_outlast_the_server_and_no_secret_is_stored)
{
    struct buffer old = scratch_load("tests/data/standings-v1.db");
    const char *path = scratch_write_bytes("kept/standings.db", old.bytes, old.length);
    buffer_free(&old);
    const char *const *flags = WORDS("--data-dir", test_path("kept"));
    struct process *server = server_start(flags);
    struct client *owner = guest_hello(client_connect(server->port), "ada", "hush");
    ck_assert_str_eq(guest_name(owner), "ada");
    server_stop(server);
    struct buffer stored = scratch_load(path);
    ck_assert(!memmem(stored.bytes, stored.length, "hush", 4));
    buffer_free(&stored);

    server = server_start(flags);
    ck_assert_str_eq(guest_name(guest_hello(client_connect(server->port), "ada", "b")), "ada-2");
    ck_assert_str_eq(guest_name(guest_hello(client_connect(server->port), "ada", "hush")), "ada");
}

TEST_EACH(a_kick_lasts_through_a_new_connection, 2)
{
    const bool has_identity = index;
    world_start();
    struct client *owner = world_player("owner", "");
    struct client *pest = has_identity ? guest("pest", "p") : client_hello(world_connect(), "pest");
    client_join(pest, "main", "player", "");
    guest_ask(owner, "{'type':'kick','id':%d}", pest->id);
    go(pest);
    world_jump(10000);
    pest = has_identity ? guest("saint", "p") : client_hello(world_connect(), "pest");
    client_say(pest, "{'type':'join','room':'main','role':'player'}");
    client_expect_error(pest, ERROR_NOT_ALLOWED, false, "Wait a minute");
    client_join(guest("bystander", "b"), "main", "player", "");
    world_jump(50001);
    client_join(pest, "main", "player", "");
}
