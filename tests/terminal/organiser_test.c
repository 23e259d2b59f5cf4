/* The organiser's key and screen, on real terminals against the real server. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/door.h"
#include "tests/support/evening.h"
#include "tests/support/scratch.h"

static int keys_pressed;

static void press(struct screen *screen, const char *key, const char *outcome)
{
    keys_pressed++;
    screen_send(screen, key);
    screen_wait_for(screen, outcome);
}

static struct screen *open_screen(const struct evening *evening)
{
    struct screen *host = player_enter("join", evening->server->address, "chair");
    press(host, "o", "Put all rooms on hold");
    return host;
}

/* Whoever has the higher id loses every round. */
static void play_along(struct client *guest)
{
    const struct room_info *room = guest->counts[REPLY_ROOM] ? client_room(guest) : NULL;
    const struct player_info *self = room ? client_player(guest, guest->id) : NULL;
    if (!self || room->player_count < 2) {
        return;
    }
    if (room->state == ROOM_WAITING && !self->ready && room->no_show_ms.given) {
        client_say(guest, "{'type':'ready','ready':true}");
    } else if (room->state == ROOM_PLAYING &&
               guest->id == max_int(room->players[0].id, room->players[1].id)) {
        client_say(guest, "{'type':'input','seq':%d,'action':'drop'}", ++guest->seq);
    }
}

static int count_decided(struct client *const *guests, int count)
{
    const struct tournament_info *tournament = guest_tournament(guests[0]);
    int decided = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        decided += tournament->matches[i].winner != NULL;
    }
    for (int i = 0; i < count; i++) {
        play_along(guests[i]);
    }
    return decided;
}

static int hosted_port(struct screen *host)
{
    static const char invitation[] = "linefall join 127.0.0.1:";
    screen_wait_for(host, "O organise");
    return (int)strtol(strstr(screen_text(host), invitation) + strlen(invitation), NULL, 10);
}

static struct screen *start_hosting(void)
{
    return player_start((struct screen_options){0},
                        WORDS("host", "--bind", "127.0.0.1", "--port", "0", "--name", "host"));
}

/* A hosted server's countdowns would make this a minute long. The next test shows that `host`
 * reaches the same screen by the same one key. */
TEST(an_evening_of_sixteen_takes_the_organiser_at_most_ten_keys)
{
    const struct evening evening = evening_begin();
    struct screen *host = open_screen(&evening);
    press(host, SCREEN_ENTER, "The tournament's name");
    screen_send(host, "Friday Cup");
    press(host, SCREEN_ENTER, "Open entries");
    press(host, SCREEN_ENTER, "Start the tournament");
    struct client *guests[16];
    for (int i = 0; i < COUNT_OF(guests); i++) {
        const char name[] = {'p', (char)('a' + i), '\0'};
        guests[i] = evening_entrant(&evening, name);
    }
    screen_wait_for(host, "16 entrants");
    press(host, SCREEN_ENTER, "Start Friday Cup?");
    press(host, "y", "Show the bracket");
    press(host, SCREEN_ENTER, "Semi-final");
    for (int decided = 1; decided < COUNT_OF(guests); decided++) {
        WAIT_UNTIL(count_decided(guests, COUNT_OF(guests)) >= decided);
    }
    screen_wait_for(host, "pa is the champion");
    ck_assert_int_le(keys_pressed, 10);
}

TEST(a_host_who_leaves_and_rejoins_is_still_in_charge)
{
    struct screen *host = start_hosting();
    const int port = hosted_port(host);
    struct client *lin = client_hello(client_connect(port), "lin");
    client_join(lin, "main", "player", "");
    press(host, "o", "New tournament");
    screen_send(host, SCREEN_ESCAPE "qy");
    player_expect_exit(host, 0, NULL);

    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    host = player_start((struct screen_options){0}, WORDS("join", address, "--name", "host"));
    screen_wait_for(host, "To join");
    screen_wait_for(host, "lin owner");
    player_choose(host, "Watch instead");
    screen_wait_for(host, "1 watching");
    player_choose(host, "Bots");
    press(host, SCREEN_ENTER, "Bots: 1 in the room");
    press(host, "o", "Stop the server");
    player_choose(host, "Stop the server");
    screen_wait_for(host, "Stop the server?");
    screen_send(host, "y");
    client_expect_error(lin, ERROR_SHUTDOWN, true, "");
    player_expect_exit(host, 0, NULL);
}

TEST(only_a_key_that_was_given_is_said_to_be_wrong)
{
    const struct evening evening = evening_begin();
    const char *address = evening.server->address;
    const char *copy = scratch_write("copy.key", scratch_read(guest_data_path("organiser.key")));
    const char *wrong = scratch_write("data/linefall/organiser.key", "0123456789abcdef\n");
    remove(guest_data_path("server.key")); /* so that the server is somebody else's */
    struct screen *ada = player_enter("join", address, "ada");
    ck_assert(!strstr(screen_output(ada), "organise"));
    struct screen *bob =
        player_start((struct screen_options){0}, WORDS("join", address, "--organiser-key", wrong));
    screen_wait_for(bob, "That is not this server's organiser key");
    screen_wait_for(bob, "Ready to play");
    struct screen *kim =
        player_start((struct screen_options){0},
                     WORDS("join", address, "--name", "kim", "--organiser-key", copy));
    screen_wait_for(kim, "O organise");
}

TEST(bots_fill_the_places_and_an_entrant_can_be_removed)
{
    const struct evening evening = evening_with_cup(1);
    evening_entrant(&evening, "ada");
    evening_entrant(&evening, "bob");
    struct screen *host = open_screen(&evening);
    player_select(host, "Places to fill");
    press(host, SCREEN_RIGHT, "to 5 places");
    player_select(host, "Fill with bots");
    press(host, SCREEN_ENTER, "5 entrants");
    player_choose(host, "Remove an entrant");
    screen_wait_for(host, "► ada");
    press(host, SCREEN_DOWN SCREEN_ENTER, "Remove bob?");
    press(host, "y" SCREEN_ESCAPE, "4 entrants");
    player_choose(host, "Cancel the tournament");
    screen_wait_for(host, "Cancel Cup?");
    press(host, SCREEN_ENTER, "4 entrants");
    press(host, SCREEN_ENTER "y", "New tournament");
}

TEST(a_correction_shows_what_it_undoes_before_anything_changes)
{
    const struct evening evening = evening_with_cup(1);
    evening_entrant(&evening, "ada");
    evening_entrant(&evening, "bob");
    evening_entrant(&evening, "cy");
    evening_start(&evening);
    struct screen *host = open_screen(&evening);
    player_choose(host, "Award or correct");
    screen_wait_for(host, "bob 0-0 cy");
    press(host, SCREEN_ENTER SCREEN_ENTER, "No other match would be undone");
    press(host, SCREEN_DOWN SCREEN_ENTER, "bob won");
    press(host, SCREEN_ENTER SCREEN_ENTER, "These matches would start afresh");
    screen_wait_for(host, "Give the match to cy?");
    evening_expect_row(host, "ada 0-0 bob", "Final");
    client_sync(evening.organiser);
    ck_assert_str_eq(guest_match(evening.organiser, 1)->winner, "bob");
    press(host, SCREEN_DOWN SCREEN_ENTER, "cy won");
}

TEST(people_are_muted_banned_and_let_back)
{
    const struct evening evening = evening_begin();
    struct client *eve = guest_hello(client_connect(evening.server->port), "eve", "eve");
    client_join(eve, "main", "player", "");
    struct screen *host = open_screen(&evening);
    evening_expect_row(host, "People", "3");
    player_choose(host, "People");
    screen_wait_for(host, "no room");
    player_choose(host, "eve");
    press(host, SCREEN_RIGHT, "‹ yes ›");
    client_say(eve, "{'type':'chat','text':'boo'}");
    client_expect_error(eve, ERROR_NOT_ALLOWED, false, "");
    guest_hello(client_connect(evening.server->port), "bystander", "b");
    press(host, SCREEN_DOWN SCREEN_DOWN SCREEN_ENTER, "It also shuts these out");
    screen_wait_for(host, "bystander");
    press(host, SCREEN_ESCAPE, "People");
    player_choose(host, "eve");
    press(host, SCREEN_DOWN SCREEN_ENTER, "It shuts out nobody else");
    screen_wait_for(host, "Ban eve?");
    screen_send(host, "y" SCREEN_ESCAPE);
    client_expect_error(eve, ERROR_BANNED, true, "");
    evening_expect_row(host, "Bans", "1");
    player_choose(host, "Bans");
    screen_wait_for(host, "► eve");
    screen_send(host, SCREEN_ENTER);
    evening_expect_row(host, "Bans", "0");
}

TEST(the_whole_server_and_single_rooms_are_steered_from_the_screen)
{
    const struct evening evening = evening_begin();
    struct client *lin = guest_hello(client_connect(evening.server->port), "lin", "lin");
    client_join(lin, "den", "player", "");
    struct screen *host = open_screen(&evening);
    player_choose(host, "Announce");
    press(host, "Five minutes" SCREEN_ENTER, "ORGANISER  Five minutes");
    ck_assert_str_eq(client_await(lin, REPLY_ANNOUNCEMENT)->announcement.text, "Five minutes");
    player_select(host, "Chat on projectors");
    press(host, SCREEN_RIGHT, "‹ hidden ›");
    player_choose(host, "Rooms");
    screen_wait_for(host, "den: lin");
    player_choose(host, "den");
    press(host, SCREEN_RIGHT, "‹ on hold ›");
    press(host, SCREEN_DOWN SCREEN_RIGHT, "‹ kept ›");
    WAIT_UNTIL(client_room(lin)->held && client_room(lin)->kept);
}

TEST(a_long_announcement_takes_turns_on_one_row_and_leaves_the_score_in_sight)
{
    const struct evening evening = evening_begin();
    const char *address = evening.server->address;
    const struct duel duel = player_duel_at((struct screen_options){0}, evening.server, address);
    struct screen *fan = player_enter("join", address, "fan");
    guest_ask(evening.organiser, "{'type':'announce','text':'First%060d second%059d third%060d'}",
              1, 2, 3);
    WAIT_UNTIL(strstr(screen_row(duel.ada, 23), "second") && strstr(screen_row(duel.ada, 23), "…"));
    assert_contains(screen_row(duel.ada, 0), "main");
    WAIT_UNTIL(strstr(screen_row(duel.ada, 23), "third") && !strstr(screen_row(duel.ada, 23), "…"));
    screen_wait_for(fan, "third");
}

TEST(trouble_with_the_disk_is_shown_and_names_are_removed_only_after_asking)
{
    scratch_write("data/linefall/rooms", "not a folder");
    const struct evening evening = evening_with_cup(1);
    struct screen *host = open_screen(&evening);
    screen_wait_for(host, "NOT BEING SAVED");
    screen_wait_for(host, "rooms");
    player_choose(host, "Stop the server");
    screen_wait_for(host, "NOT SAVED, and lost");
    press(host, SCREEN_ENTER, "Members and seasons");
    player_choose(host, "Members and seasons");
    player_choose(host, "Remove a name");
    press(host, "a troll with a long name" SCREEN_ENTER, "the name is wider than 16");
    screen_wait_for(host, "a troll with a long name");
    press(host, "\x15troll" SCREEN_ENTER, "Remove troll?");
    press(host, "y", "has no standings or history");
}

TEST(a_question_that_is_left_for_another_is_never_answered)
{
    const struct evening evening = evening_with_cup(1);
    evening_entrant(&evening, "ada");
    evening_entrant(&evening, "bob");
    evening_start(&evening);
    struct screen *host = player_enter("join", evening.server->address, "chair");
    screen_wait_for(host, "E: bracket");
    press(host, "ea" SCREEN_ENTER, "No other match would be undone");
    press(host, "o", "Stop the server");
    player_choose(host, "Cancel the tournament");
    screen_wait_for(host, "Cancel Cup?");
    press(host, SCREEN_ESCAPE SCREEN_ESCAPE, "T chat");
    client_sync(evening.organiser);
    ck_assert_int_eq(guest_tournament(evening.organiser)->state, TOURNAMENT_RUNNING);
}

TEST(a_guest_by_ssh_can_enter_but_is_no_organiser_though_the_key_is_on_that_machine)
{
    const struct door door = door_open(NULL);
    struct screen *ada = door_enter(door.port, WORDS("-i", door_make_key("ada"), "ada@127.0.0.1"));
    guest_ask(guest_organiser(client_connect(door.server->port)),
              "{'type':'tournament_create','name':'Cup','format':'arena'}");
    screen_wait_for(ada, "E: enter Cup");
    press(ada, "oe", "You are in Cup");
    ck_assert(!strstr(screen_output(ada), "rganise"));
    door_quit(ada);
}
