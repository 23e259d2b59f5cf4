/* One name on many devices, and the organiser's changes to members. */
#include "tests/support/cup.h"
#include "tests/support/process.h"
#include "tests/support/records.h"

static struct client *visit(const char *name, const char *secret)
{
    return guest_hello(world_connect(), name, secret);
}

static void leave(struct client *client)
{
    client_say(client, "{'type':'leave'}");
    client_close(client);
    world_settle();
}

/* mia's first device is "phone", and her PIN is 4711. */
static struct client *enrol_mia(void)
{
    world_start();
    world_keep_records();
    struct client *mia = visit("mia", "phone");
    guest_ask(mia, "{'type':'set_pin','pin':'47 11'}");
    return mia;
}

static void expect_to_become(struct client *client, const char *name)
{
    client_expect_error(client, ERROR_TIMEOUT, true, "from now on");
    ck_assert_str_eq(client->last[REPLY_RENAMED].renamed.name, name);
}

static void guess(struct client *client, int pin, enum error_code code, const char *words)
{
    client_say(client, "{'type':'claim','name':'mia','pin':'%04d'}", pin);
    world_jump(60 * 1000); /* past the wait that follows any wrong password */
    client_expect_error(client, code, false, words);
}

TEST(a_new_device_is_asked_and_a_pin_makes_it_theirs_for_that_name_alone)
{
    struct client *mia = enrol_mia();
    guest_ask(mia, "{'type':'rename','name':'cy'}");
    guest_ask(mia, "{'type':'set_pin','pin':'9999'}");
    leave(mia);
    struct client *laptop = visit("Mia", "laptop");
    ck_assert_str_eq(guest_name(laptop), "Mia-2");
    ck_assert_str_eq(laptop->last[REPLY_WELCOME].welcome.claim, "Mia");
    guess(laptop, 1234, ERROR_NOT_ALLOWED, "not the PIN");
    client_say(laptop, "{'type':'claim','name':'mia','pin':'4711'}");
    expect_to_become(laptop, "mia");
    laptop = visit("mia", "laptop");
    ck_assert_str_eq(guest_name(laptop), "mia");
    ck_assert_ptr_null(laptop->last[REPLY_WELCOME].welcome.claim);
    client_say(laptop, "{'type':'rename','name':'cy'}");
    client_expect_error(laptop, ERROR_BAD_NAME, false, "a member's name");
}

TEST(a_pin_is_of_digits_and_needs_an_identity)
{
    struct client *mia = enrol_mia();
    client_say(mia, "{'type':'set_pin','pin':'123'}");
    client_expect_error(mia, ERROR_BAD_FIELD, false, "4 to 12 digits");
    struct client *nobody = client_hello(world_connect(), "mia");
    ck_assert_ptr_null(nobody->last[REPLY_WELCOME].welcome.claim);
    client_say(nobody, "{'type':'claim','name':'mia','pin':'4711'}");
    client_expect_error(nobody, ERROR_NOT_ALLOWED, false, "cannot know your device");
}

TEST(guessing_stops_an_address_and_then_the_name_but_never_its_devices_or_codes)
{
    enrol_mia();
    struct client *eve = visit("mia", "eve");
    for (int tries = 0; tries < PIN_TRIES_BY_NAME; tries++) {
        world_peer(eve)->address = 1 + (uint64_t)tries / PIN_TRIES_BY_ADDRESS;
        guess(eve, tries, ERROR_NOT_ALLOWED, "not the PIN");
        if (tries == PIN_TRIES_BY_ADDRESS - 1) {
            guess(eve, 4711, ERROR_TOO_FAST, "too many");
            struct client *tablet = visit("mia", "tablet");
            client_say(tablet, "{'type':'claim','name':'mia','pin':'4711'}");
            expect_to_become(tablet, "mia");
        }
    }
    struct client *laptop = visit("mia", "laptop");
    guess(laptop, 4711, ERROR_TOO_FAST, "too many");
    struct client *mia = visit("mia", "phone");
    guest_ask(mia, "{'type':'get_device_code'}");
    const char *code = mia->last[REPLY_CODE].code.code;
    client_say(laptop, "{'type':'claim','name':'mia','code':'%s'}", code);
    expect_to_become(laptop, "mia");
    client_expect_error(mia, ERROR_REPLACED, true, "");
    client_say(eve, "{'type':'claim','name':'mia','code':'%s'}", code);
    client_expect_error(eve, ERROR_NOT_ALLOWED, false, "used up");
}

TEST(a_code_runs_out)
{
    struct client *mia = enrol_mia();
    guest_ask(mia, "{'type':'get_device_code'}");
    world_jump(CODE_SECONDS * 1000);
    struct client *laptop = visit("mia", "laptop");
    client_say(laptop, "{'type':'claim','name':'mia','code':'%s'}",
               mia->last[REPLY_CODE].code.code);
    client_expect_error(laptop, ERROR_NOT_ALLOWED, false, "too old");
}

TEST(the_organiser_recognises_all_who_wait_and_they_get_their_matches)
{
    cup_begin("'format':'single'", 2);
    struct client *phones[] = {visit("p1", "new1"), visit("p2", "new2")};
    struct client *silent = visit("p1", "silent");
    for (int i = 0; i < 2; i++) {
        guest_ask(phones[i], "{'type':'claim','name':'p%d'}", i + 1);
    }
    ck_assert_int_eq(cup.host->counts[REPLY_NOTICE], 2);
    guest_ask(cup.host, "{'type':'recognise'}");
    for (int i = 0; i < 2; i++) {
        expect_to_become(phones[i], FORMAT("p%d", i + 1));
        const struct client *back = visit(FORMAT("p%d", i + 1), FORMAT("new%d", i + 1));
        ck_assert_str_eq(back->last[REPLY_WELCOME].welcome.room, "Match 1");
    }
    ck_assert_int_eq(silent->counts[REPLY_RENAMED], 0);
}

TEST(devices_and_pins_outlast_a_restart_and_not_a_release)
{
    struct process *server = server_start(NULL);
    guest_ask(guest_hello(client_connect(server->port), "mia", "phone"),
              "{'type':'set_pin','pin':'4711'}");
    struct client *laptop = guest_hello(client_connect(server->port), "mia", "laptop");
    client_say(laptop, "{'type':'claim','name':'mia','pin':'4711'}");
    expect_to_become(laptop, "mia");
    server_stop(server);

    server = server_start(NULL);
    ck_assert_str_eq(guest_name(guest_hello(client_connect(server->port), "mia", "laptop")), "mia");
    struct client *tablet = guest_hello(client_connect(server->port), "mia", "tablet");
    client_say(tablet, "{'type':'claim','name':'mia','pin':'4711'}");
    expect_to_become(tablet, "mia");
    guest_ask(guest_organiser(client_connect(server->port)),
              "{'type':'release_name','name':'mia'}");
    ck_assert_str_eq(guest_name(guest_hello(client_connect(server->port), "mia", "heir")), "mia");
    server_stop(server);

    laptop = guest_hello(client_connect(server_start(NULL)->port), "mia", "laptop");
    ck_assert_str_eq(guest_name(laptop), "mia-2");
    client_say(laptop, "{'type':'claim','name':'mia','pin':'4711'}");
    client_expect_error(laptop, ERROR_NOT_ALLOWED, false, "no PIN");
}

static void play(struct client *winner, struct client *loser)
{
    client_join(winner, "main", "player", "");
    client_join(loser, "main", "player", "");
    client_ready(winner);
    client_ready(loser);
    client_play(winner, "drop");
    world_top_out(loser);
    world_tick(1);
    guest_ask(winner, "{'type':'leave'}");
    guest_ask(loser, "{'type':'leave'}");
}

TEST(merging_adds_up_two_names_and_each_device_comes_back_as_the_one)
{
    struct client *mia = enrol_mia();
    struct client *host = guest_organiser(world_connect());
    struct client *twin = visit("mia-2", "laptop");
    play(mia, visit("bob", "bob"));
    play(twin, visit("cy", "cy"));
    guest_ask(host, "{'type':'merge_members','name':'mia-2','to':'mia'}");
    expect_to_become(twin, "mia");
    guest_ask(host, "{'type':'list_standings'}");
    const struct reply *standings = &host->last[REPLY_STANDINGS];
    ck_assert_int_eq(standings->standings.player_count, 3);
    ck_assert_str_eq(standings->standings.players[0].name, "mia");
    ck_assert_int_eq(standings->standings.players[0].rating, 1500 + 16 + 16);
    ck_assert_int_eq(standings->standings.tonight[0].wins, 2);
    guest_ask(host, "{'type':'get_history','name':'mia'}");
    ck_assert_int_eq(host->last[REPLY_HISTORY].history.games[0].runs, 2);

    guest_ask(host, "{'type':'rename_member','name':'mia','to':'Maria'}");
    expect_to_become(mia, "Maria");
    twin = visit("mia-2", "laptop");
    ck_assert_str_eq(guest_name(twin), "Maria");
    ck_assert_str_eq(guest_name(visit("mia", "stranger")), "mia");
    struct client *tablet = visit("Maria", "tablet");
    world_jump(60 * 1000);
    client_say(tablet, "{'type':'claim','name':'Maria','pin':'4711'}");
    expect_to_become(tablet, "Maria");
}

TEST(merging_keeps_the_better_best_of_each_game)
{
    enrol_mia();
    guest_ask(visit("old", "old"), "{'type':'set_pin','pin':'1111'}");
    world_jump(60 * 1000);
    sqlite3_close(records_run_sql(
        "INSERT INTO bests VALUES ('mia', 'modern', 'sprint', 'mia', 9, 40, 5000, 40, NULL, NULL),"
        " ('old', 'modern', 'sprint', 'old', 1, 40, 4000, 40, NULL, NULL),"
        " ('mia', 'modern', 'ultra', 'mia', 900, 9, 7200, 0, NULL, NULL),"
        " ('old', 'modern', 'ultra', 'old', 100, 1, 7100, 0, NULL, NULL)"));
    struct client *host = guest_organiser(world_connect());
    guest_ask(host, "{'type':'merge_members','name':'old','to':'mia'}");
    guest_ask(host, "{'type':'list_standings'}");
    const struct reply *standings = &host->last[REPLY_STANDINGS];
    ck_assert_int_eq(standings->standings.best_count, 2);
    ck_assert_int_eq(standings->standings.bests[0].ticks, 4000);
    ck_assert_int_eq(standings->standings.bests[1].score, 900);
}

static const struct {
    const char *request;
    enum error_code code;
    const char *words;
} mistakes[] = {
    {"'rename_member','name':'zed','to':'amy'", ERROR_BAD_FIELD, "zed"},
    {"'rename_member','name':'p1','to':'p2'", ERROR_BAD_NAME, "somebody else"},
    {"'rename_member','name':'p1','to':'P1'", ERROR_BAD_NAME, "same name"},
    {"'rename_member','name':'p1','to':' '", ERROR_BAD_NAME, "empty"},
    {"'merge_members','name':'p1','to':'zed'", ERROR_BAD_FIELD, "zed"},
    {"'merge_members','name':'p1','to':'p2'", ERROR_NOT_ALLOWED, "in the tournament"},
};

TEST(a_mistaken_change_to_a_member_is_refused_with_its_cause)
{
    cup_begin("'format':'single'", 2);
    cup_report(1, "p1");
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        client_say(cup.host, "{'type':%s}", mistakes[i].request);
        client_expect_error(cup.host, mistakes[i].code, false, mistakes[i].words);
    }
}

TEST(a_ban_holds_the_device_in_use_under_any_name_and_is_lifted_at_once)
{
    leave(enrol_mia());
    struct client *host = guest_organiser(world_connect());
    struct client *laptop = visit("mia", "laptop");
    client_say(laptop, "{'type':'claim','name':'mia','pin':'4711'}");
    expect_to_become(laptop, "mia");
    guest_ask(host, "{'type':'ban','id':%d}", visit("mia", "laptop")->id);
    laptop = world_connect();
    guest_say_hello(laptop, "other", "laptop");
    client_expect_error(laptop, ERROR_BANNED, true, "banned");
    guest_ask(host, "{'type':'unban','ban':1}");
    ck_assert_str_eq(guest_name(visit("mia", "laptop")), "mia");
}
