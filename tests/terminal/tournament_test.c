/* A tournament as its guests see it, on real terminals against the real server. */
#include <signal.h>

#include "tests/support/evening.h"
#include "tests/support/records.h"

static struct screen *enter_on_terminal(const struct evening *evening, const char *name)
{
    struct screen *screen = evening_visitor(evening, "join", name);
    screen_wait_for(screen, "E: enter Cup");
    screen_send(screen, "e");
    screen_wait_for(screen, "You are in Cup");
    return screen;
}

TEST(one_key_enters_from_any_screen_and_withdrawing_asks_first)
{
    const struct evening evening = evening_with_cup(1);
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    player_choose(ada, "Other rooms");
    screen_wait_for(ada, "Create a room");
    screen_wait_for(ada, "E: enter Cup");
    screen_send(ada, "e");
    screen_wait_for(ada, "You are in Cup");
    screen_send(ada, "ex" SCREEN_ENTER);
    screen_wait_for(ada, "1 entrant");
    screen_send(ada, "x");
    screen_wait_for(ada, "Withdraw?");
    screen_send(ada, "y");
    screen_wait_for(ada, "0 entrants");
}

TEST(a_player_presses_ready_once_and_then_watches_the_match_of_their_next_opponent)
{
    const struct evening evening = evening_with_cup(2);
    struct screen *ada = enter_on_terminal(&evening, "ada");
    evening_entrant(&evening, "bob");
    evening_entrant(&evening, "cy");
    struct client *dee = evening_entrant(&evening, "dee");
    player_choose(ada, "Standings");
    screen_wait_for(ada, "Esc back");
    evening_start(&evening);
    screen_wait_for(ada, "Semi-final · ada 0-0 dee");
    screen_wait_for(ada, "Your match: be ready in time, or you lose it (1:5");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(ada, "Waiting for dee. You win if the time runs out (1:");
    client_ready(dee);
    evening_lose_round(dee);
    WAIT_UNTIL(client_room(dee)->round == 2 && client_room(dee)->state == ROOM_PLAYING);
    evening_lose_round(dee);

    screen_wait_for(ada, "Final: you play bob or cy next.");
    screen_send(ada, SCREEN_UP SCREEN_ENTER);
    screen_wait_for(ada, "Semi-final · bob 0-0 cy");
    screen_send(ada, "q");
    screen_wait_for(ada, "Final: you play");
    screen_send(ada, "q");
    screen_wait_for(ada, "You lose each match that you miss");
}

TEST(guests_go_back_to_the_main_room_when_the_tournament_is_cancelled)
{
    const struct evening evening = evening_with_cup(1);
    struct screen *ada = enter_on_terminal(&evening, "ada");
    evening_entrant(&evening, "bob");
    evening_start(&evening);
    screen_wait_for(ada, "Your match");
    guest_ask(evening.organiser, "{'type':'hold','held':true}");
    screen_wait_for(ada, "The organiser is holding the start");
    guest_ask(evening.organiser, "{'type':'tournament_cancel'}");
    screen_wait_for(ada, " main · modern");
}

TEST(an_announcement_crosses_the_top_of_any_screen_and_chat_does_not)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    client_join(evening.organiser, "main", "spectator", "");
    guest_ask(evening.organiser, "{'type':'chat','text':' ORGANISER  Go home'}");
    screen_wait_for(ada, "Go home");
    ck_assert(!strstr(screen_row(ada, 0), "ORGANISER"));
    screen_send(ada, "?");
    screen_wait_for(ada, "Help");
    guest_ask(evening.organiser, "{'type':'announce','text':'Pizza is here'}");
    screen_wait_for(ada, "Pizza is here");
    ck_assert_str_eq(screen_row(ada, 0), " ORGANISER  Pizza is here");
}

TEST_EACH(players_and_spectators_come_back_to_their_match_after_a_restart, 2)
{
    struct evening evening = evening_with_cup(2);
    struct screen *ada = enter_on_terminal(&evening, "ada");
    struct screen *fan = evening_visitor(&evening, "join", "fan");
    struct client *bob = evening_entrant(&evening, "bob");
    WAIT_UNTIL(strstr(records_saved_room(), "fan"));
    evening_start(&evening);
    screen_wait_for(fan, "E: bracket");
    screen_send(fan, "e" SCREEN_ENTER);
    screen_wait_for(fan, "Final · ada 0-0 bob");
    screen_wait_for(ada, "Your match");
    screen_send(ada, SCREEN_ENTER);
    client_ready(bob);
    evening_lose_round(bob);
    WAIT_UNTIL(!records_saved_room()[0]); /* or a kill could give back the seat that fan has left */
    evening_restart(&evening, index ? SIGTERM : SIGKILL, ada);
    screen_wait_for(ada, "Final · ada 1-0 bob");
    screen_wait_for(ada, "Your match");
    screen_wait_for(fan, "Final · ada 1-0 bob");
}

TEST(a_client_started_for_another_room_stays_in_the_match_that_waits_for_it)
{
    const struct evening evening = evening_with_cup(1);
    struct screen *ada = player_enter("join", evening.server->address, "ada");
    screen_wait_for(ada, "E: enter Cup");
    screen_send(ada, "e");
    screen_wait_for(ada, "You are in Cup");
    screen_kill(ada);
    evening_entrant(&evening, "bob");
    evening_start(&evening);
    ada = player_start((struct screen_options){0},
                       WORDS("join", evening.server->address, "--name", "ada", "--room", "den"));
    screen_wait_for(ada, "Your match");
    screen_send(ada, "thello" SCREEN_ENTER);
    screen_wait_for(ada, "ada: hello");
    ck_assert(screen_contains(ada, "Your match"));
}

TEST(a_player_is_back_in_their_room_after_a_restart_and_is_told)
{
    struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    WAIT_UNTIL(records_saved_room()[0]);
    evening_restart(&evening, SIGKILL, ada);
    screen_wait_for(ada, "main has kept its settings and score");
}

TEST(a_projector_outlasts_a_shutdown_and_follows_the_featured_room)
{
    struct evening evening = evening_begin();
    struct screen *wall = evening_visitor(&evening, "watch", "wall");
    evening_restart(&evening, SIGTERM, wall);
    for (int i = 0; i < 2; i++) {
        struct client *guest = client_hello(client_connect(evening.server->port), "lin");
        client_ready(client_join(guest, "den", "player", PLAYER_SCRIPTED));
    }
    screen_wait_for(wall, " den ");
    screen_wait_for(wall, "NEXT");
}

static const char *printed(const char *const *argv)
{
    struct process *command = process_start(argv);
    ck_assert_int_eq(process_wait(command), 0);
    return process_output(command);
}

TEST(the_commands_and_the_standings_screen_tell_how_it_went)
{
    const struct evening evening = evening_with_cup(1);
    const char *address = evening.server->address;
    const char *program = test_program("linefall");
    struct client *ada = evening_entrant(&evening, "ada");
    struct client *bob = evening_entrant(&evening, "bob");
    evening_start(&evening);
    assert_contains(printed(WORDS(program, "tournament", address, "--json")), "\"running\"");
    assert_contains(printed(WORDS(program, "list", address)), "ada 0-0 bob");
    client_ready(ada);
    client_ready(bob);
    evening_lose_round(bob);
    WAIT_UNTIL(guest_tournament(ada)->state == TOURNAMENT_FINISHED);
    const char *text = printed(WORDS(program, "tournament", address));
    assert_contains(text, "Cup  Single elimination  first to 1  finished\n");
    assert_contains(text, "  1st  ada        1     1       0\n");
    assert_contains(text, "    1  Final  ada 1-0 bob  ada");
    assert_contains(printed(WORDS(program, "standings", address)), "Cup         ada     single");

    struct screen *fan = evening_visitor(&evening, "join", "fan");
    player_choose(fan, "Standings");
    screen_wait_for(fan, "TOURNAMENTS");
    screen_wait_for(fan, "Tonight");
    screen_send(fan, SCREEN_ESCAPE);
    screen_wait_gone(fan, "Tonight");
    player_choose(fan, "Replays");
    screen_wait_for(fan, "ada won: ada 1-0 bob");
}

TEST(a_projector_whose_match_has_gone_makes_no_room_of_that_name)
{
    const struct evening evening = evening_with_cup(1);
    struct client *ada = evening_entrant(&evening, "ada");
    evening_entrant(&evening, "bob");
    evening_start(&evening);
    struct screen *wall = player_start(
        (struct screen_options){0}, WORDS("watch", evening.server->address, "--room", "Match 1"));
    WAIT_UNTIL(ada->counts[REPLY_ROOM] && client_room(ada)->spectators == 1);
    guest_ask(evening.organiser, "{'type':'tournament_cancel'}");
    ck_assert_str_eq(phrase_words(client_await(ada, REPLY_NOTICE)->notice).text,
                     "The organiser has cancelled Cup. You can play in any room.");
    client_join(ada, "den", "player", "");
    screen_wait_for(wall, " den ");
    guest_ask(ada, "{'type':'list_rooms'}");
    for (int i = 0; i < ada->last[REPLY_ROOMS].rooms.count; i++) {
        ck_assert_str_ne(ada->last[REPLY_ROOMS].rooms.rooms[i].name, "Match 1");
    }
}
