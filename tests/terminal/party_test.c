/* The lobby and its lists when the room is busy, crowded or waiting for somebody. */
#include <stdio.h>

#include "tests/support/evening.h"
#include "tests/support/puppet.h"

static struct client *seat(const struct evening *evening, const char *name, const char *room,
                           const char *settings)
{
    return client_join(guest_hello(client_connect(evening->server->port), name, name), room,
                       "player", settings);
}

#define FIVE(key) key key key key key

TEST(quick_presses_add_up_although_the_server_has_not_answered)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    player_choose(ada, "Players and teams");
    screen_send(ada, SCREEN_ENTER FIVE(SCREEN_RIGHT));
    screen_wait_for(ada, "‹ 50% ›");
    screen_send(ada, SCREEN_ESCAPE SCREEN_ESCAPE SCREEN_UP SCREEN_ENTER);
    screen_wait_for(ada, "Sudden death");
    screen_send(ada, SCREEN_DOWN SCREEN_DOWN FIVE(SCREEN_RIGHT));
    screen_wait_for(ada, "‹ 6 ›");
}

TEST(twenty_four_players_show_their_teams_and_handicaps_at_80x24)
{
    const struct evening evening = evening_begin();
    struct client *owner = seat(&evening, "lin", "main", "'teams':2");
    for (int i = 0; i < 22; i++) {
        char name[32];
        snprintf(name, sizeof name, "guest%02d", i);
        guest_ask(owner, "{'type':'seat','id':%d,'team':2,'handicap':30}",
                  seat(&evening, name, "main", "")->id);
    }
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    screen_wait_for(ada, "owner: lin");
    evening_expect_row(ada, ":ada", " you");
    for (int i = 0; i < 22; i++) {
        char entry[32];
        snprintf(entry, sizeof entry, "2:guest%02d        +30%%", i);
        screen_wait_for(ada, entry);
    }
}

TEST(the_owner_deals_the_teams_afresh)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    struct client *lin = seat(&evening, "lin", "main", "");
    guest_ask(evening.organiser, "{'type':'configure','room':'main','settings':{'teams':2}}");
    guest_ask(lin, "{'type':'seat','team':1}");
    screen_wait_for(ada, "Everyone is on one team");
    player_choose(ada, "Players and teams");
    screen_wait_for(ada, "Shuffle the teams");
    player_choose(ada, "Balance the teams");
    screen_wait_for(ada, "Team 2");
}

TEST(the_cursor_stays_on_its_room_when_the_list_is_sorted_again)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    seat(&evening, "bob", "attic", "");
    seat(&evening, "cy", "cellar", "");
    player_choose(ada, "Other rooms");
    screen_wait_for(ada, "cellar: cy");
    player_select(ada, "attic");
    seat(&evening, "dee", "cellar", "");
    screen_wait_for(ada, "cellar: cy 0-0 dee");
    ck_assert(screen_contains(ada, "► attic"));
}

TEST(enter_on_a_room_makes_a_projector_watch_it)
{
    const struct evening evening = evening_begin();
    struct client *bob = seat(&evening, "bob", "attic", "");
    struct screen *wall = player_start((struct screen_options){0},
                                       WORDS("watch", evening.server->address, "--room", "main"));
    player_choose(wall, "Other rooms");
    screen_wait_for(wall, "attic: bob");
    player_choose(wall, "attic");
    WAIT_UNTIL(client_room(bob)->spectators == 1);
    ck_assert_int_eq(client_room(bob)->player_count, 1);
}

TEST(a_series_of_two_shows_how_long_it_waits_for_a_lost_link_and_the_way_out)
{
    struct process *server = server_start(WORDS("--grace", "2"));
    const struct evening evening = {.server = server};
    struct client *lin = seat(&evening, "lin", "final", "'first_to':2,'gravity':false");
    client_ready(lin);
    struct screen *ada =
        player_start((struct screen_options){0},
                     WORDS("join", server->address, "--name", "ada", "--room", "final"));
    screen_wait_for(ada, "--room final");
    screen_send(ada, SCREEN_ENTER);
    WAIT_UNTIL(client_room(lin)->state == ROOM_PLAYING);
    struct screen *kim =
        player_start((struct screen_options){0},
                     WORDS("join", server->address, "--name", "kim", "--room", "final"));
    screen_wait_for(kim, "You play after this series");
    client_close(lin);
    screen_wait_for(ada, "lin forfeits in 0:0");
    screen_wait_for(ada, "Waiting for lin. To play on, kick them under Players");
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, "sits out");
    screen_wait_for(ada, "linefall join");
    screen_wait_for(ada, "kick them under Players (9:");
    screen_wait_for(ada, "/?room=final");
}

static const char *hello_of(struct puppet *puppet, const char *command)
{
    buffer_truncate(&puppet->heard, 0);
    player_start((struct screen_options){0}, WORDS(command, puppet->where, "--name", "Ada"));
    WAIT_UNTIL(puppet->heard.length > 0 && strstr(puppet->heard.bytes, "\"join\""));
    return puppet->heard.bytes;
}

TEST(a_projector_sends_no_identity)
{
    ck_assert(!strstr(hello_of(puppet_start("127.0.0.1"), "watch"), "identity"));
}

TEST(a_player_reconnects_with_their_identity_under_the_name_that_they_were_given)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    assert_contains(hello_of(puppet, "join"), "\"identity\":\"");
    puppet_hang_up(puppet);
    WAIT_UNTIL(strstr(puppet->heard.bytes, "\"name\":\"ada\""));
    assert_contains(strstr(puppet->heard.bytes, "\"name\":\"ada\""), "\"identity\":\"");
}

TEST(a_replay_is_credited_to_the_team_that_won)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->answer =
        "{\"type\":\"room\",\"name\":\"main\",\"state\":\"waiting\",\"owner\":null,"
        "\"spectators\":1,\"settings\":{},\"players\":[]}\n"
        "{\"type\":\"replays\",\"replays\":[{\"name\":\"a\",\"started\":\"b\",\"room\":\"r\","
        "\"rules\":\"modern\",\"mode\":\"versus\",\"players\":3,\"ticks\":2,\"bytes\":3,"
        "\"winner\":\"ada\",\"team\":2,\"scores\":[{\"name\":\"ada\",\"wins\":1},"
        "{\"name\":\"lin\",\"wins\":1},{\"name\":\"kim\",\"wins\":0}]}]}\n";
    struct screen *screen = player_start((struct screen_options){0}, WORDS("join", puppet->where));
    WAIT_UNTIL(screen_contains(screen, "Take a seat"));
    player_choose(screen, "Replays");
    screen_wait_for(screen, "Team 2 won: ada 1, lin 1, kim");
}

TEST(a_name_at_the_start_of_a_refusal_keeps_its_small_letter)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    client_join(evening.organiser, "main", "player", "");
    player_choose(ada, "Players and teams");
    screen_wait_for(ada, "Esc back");
    player_choose(ada, guest_name(evening.organiser));
    player_choose(ada, "Kick");
    screen_send(ada, "y");
    screen_wait_for(ada, FORMAT(" %s is the organiser", guest_name(evening.organiser)));
}
