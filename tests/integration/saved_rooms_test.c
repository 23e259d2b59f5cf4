/* What a room keeps through a restart, and what somebody who comes back is told. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/guests.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

#define DEN "{'type':'join','room':'den','role':'player'"

static struct process *server;

static struct client *arrive(const char *name)
{
    return guest_hello(client_connect(server->port), name, name);
}

static void restart(int signal_number)
{
    kill(server->pid, signal_number);
    process_wait(server);
    server = server_start(NULL);
}

static void lose_round(struct client *loser)
{
    const int results = loser->counts[REPLY_RESULT];
    client_view(loser, loser->id);
    while (loser->counts[REPLY_RESULT] == results) {
        client_play(loser, "drop");
    }
}

TEST_EACH(a_room_keeps_its_lock_settings_seats_and_series, 2)
{
    server = server_start(NULL);
    struct client *ada = arrive("ada");
    struct client *lin = client_hello(client_connect(server->port), "lin");
    guest_ask(ada, DEN ",'password':'sesame','settings':{'first_to':3,'rules':'classic'}}");
    guest_ask(lin, DEN ",'password':'sesame'}");
    guest_ask(ada, "{'type':'seat','id':%d,'handicap':30}", lin->id);
    client_ready(ada);
    client_ready(lin);
    lose_round(lin);
    const char *token = lin->last[REPLY_WELCOME].welcome.token;
    if (index == 1) {
        WAIT_UNTIL(strstr(records_saved_room(), "\"wins\":1"));
    }
    restart(index ? SIGKILL : SIGTERM);
    ck_assert(!strstr(records_saved_room(), "sesame") && !strstr(records_saved_room(), token));

    struct client *eve = arrive("eve");
    client_say(eve, DEN "}");
    client_expect_error(eve, ERROR_BAD_PASSWORD, false, "needs a password");
    ada = arrive("ada");
    ck_assert_str_eq(sentence_reasons[client_await(ada, REPLY_NOTICE)->notice.sentence],
                     "restarted");
    lin = client_connect(server->port);
    client_say(lin, "{'type':'hello','protocol':2,'name':'lin','resume':'%s'}", token);
    const struct room_info *room = &client_await(lin, REPLY_ROOM)->room;
    ck_assert(room->cause == CAUSE_RESUMED && room->locked && room->settings.first_to == 3 &&
              room->settings.rules == RULES_CLASSIC);
    ck_assert_int_eq(client_player(lin, lin->id)->handicap, 30);

    guest_ask(eve, DEN ",'password':'sesame'}");
    ck_assert(client_player(eve, eve->id)->benched);
    client_ready(ada);
    client_ready(lin);
    lose_round(lin);
    WAIT_UNTIL(client_player(ada, ada->id)->wins == 2);
    ck_assert_int_eq(lin->last[REPLY_RESULT].result.round, 2);
}

TEST(bots_come_back_and_a_room_of_spectators_waits_for_them)
{
    server = server_start(NULL);
    guest_ask(arrive("fan"), "{'type':'join','room':'sofa','role':'spectator'}");
    struct client *ada = arrive("ada");
    guest_ask(ada, DEN "}");
    guest_ask(ada, "{'type':'add_bot','level':2,'pace':30}");
    restart(SIGTERM);
    const struct room_info *room = &client_await(arrive("ada"), REPLY_ROOM)->room;
    ck_assert(room->player_count == 2 && room->players[1].bot && room->players[1].pace == 30);
    struct client *fan = arrive("fan");
    client_say(fan, "{'type':'join','room':'sofa','role':'spectator','returning':true}");
    ck_assert_str_eq(client_await(fan, REPLY_ROOM)->room.name, "sofa");
}

enum fate {
    LEFT,
    LONG_AGO,
    DAMAGED,
    FATES
};

TEST_EACH(a_room_that_has_ended_is_not_made_afresh_for_somebody_who_returns, FATES)
{
    server = server_start(NULL);
    struct client *ada = arrive("ada");
    guest_ask(ada, DEN "}");
    WAIT_UNTIL(records_saved_room()[0]);
    if (index == LEFT) {
        guest_ask(ada, "{'type':'leave'}");
    }
    server_stop(server);
    if (index == LONG_AGO) {
        records_forget_rooms();
    } else if (index == DAMAGED) {
        glob_t found;
        glob(guest_data_path("rooms/*.json"), 0, NULL, &found);
        ck_assert_int_eq(truncate(found.gl_pathv[0], 40), 0);
        globfree(&found);
    }
    server = server_start(NULL);
    ck_assert_int_eq(strstr(process_errors(server), "stays shut") != NULL, index == DAMAGED);
    ada = arrive("ada");
    client_say(ada, DEN ",'returning':true}");
    ck_assert_str_eq(phrase_words(client_await(ada, REPLY_NOTICE)->notice).text,
                     "den closed while you were away.");
    ck_assert(ada->last[REPLY_LEFT].left.reason == LEFT_CLOSED && ada->counts[REPLY_ROOM] == 0);
    ck_assert_str_eq(records_saved_room(), "");
}

TEST(rooms_that_cannot_be_saved_are_reported_and_catch_up)
{
    const char *obstacle = scratch_write("data/linefall/rooms", "");
    server = server_start(NULL);
    struct client *host = guest_organiser(client_connect(server->port));
    client_say(host, DEN "}");
    client_expect_error(host, ERROR_UNAVAILABLE, false, "rooms and seats");
    remove(obstacle);
    WAIT_UNTIL(records_saved_room()[0]);
}

TEST_EACH(a_player_who_was_away_as_the_round_ended_gets_its_result_and_rating, 2)
{
    const bool has_seen_it = index == 1;
    world_start();
    world_keep_records();
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_duel("", &ada, &lin);
    if (!has_seen_it) {
        client_close(ada);
    }
    world_top_out(lin);
    world_tick(1);
    if (has_seen_it) {
        world_jump(RESULT_SEEN_MS);
        client_sync(ada);
    }
    struct client *back = world_connect();
    client_say(back, "{'type':'hello','protocol':2,'name':'ada','resume':'%s'}",
               ada->last[REPLY_WELCOME].welcome.token);
    client_sync(back);
    ck_assert_int_eq(back->counts[REPLY_RESULT], !has_seen_it);
    ck_assert_int_eq(back->counts[REPLY_RATINGS], !has_seen_it);
    ck_assert(has_seen_it || back->last[REPLY_RESULT].result.winners[0] == ada->id);
}

TEST(whoever_gives_a_password_for_a_room_that_is_open_is_told)
{
    world_start();
    world_player("ada", "");
    struct client *lin = client_hello(world_connect(), "lin");
    client_say(lin, "{'type':'join','room':'MAIN','role':'player','password':'mine'}");
    const struct reply *notice = client_await(lin, REPLY_NOTICE);
    ck_assert_str_eq(sentence_reasons[notice->notice.sentence], "room_is_open");
    ck_assert_str_eq(phrase_arg(&notice->notice, 0), "main");
}

TEST(a_second_server_in_the_data_directory_takes_none_of_the_firsts_rooms)
{
    server = server_start(NULL);
    guest_ask(arrive("ada"), DEN ",'settings':{'first_to':3}}");
    WAIT_UNTIL(strstr(records_saved_room(), "ada"));
    server = server_start(NULL);
    struct client *lin = arrive("lin");
    guest_ask(lin, DEN "}");
    ck_assert_int_eq(client_room(lin)->player_count, 1);
    ck_assert_int_eq(client_room(lin)->settings.first_to, 1);
}
