/* Members and past tournaments, on real terminals. */
#include "tests/support/guests.h"
#include "tests/support/player.h"
#include "tests/support/test.h"

TEST(a_member_at_a_new_terminal_is_asked_and_gets_their_name_for_their_pin)
{
    const struct process *server = server_start(NULL);
    guest_ask(guest_hello(client_connect(server->port), "mia", "phone"),
              "{'type':'set_pin','pin':'4711'}");
    struct screen *mia =
        player_start((struct screen_options){0}, WORDS("join", server->address, "--name", "mia"));
    screen_wait_for(mia, "Is this you?");
    player_choose(mia, "Yes: I have my PIN");
    screen_wait_for(mia, "Your PIN");
    screen_send(mia, "4712" SCREEN_ENTER);
    screen_wait_for(mia, "That is not the PIN");
    screen_send(mia, SCREEN_BACKSPACE "1" SCREEN_ENTER);
    screen_wait_for(mia, "mia owner, you");
    screen_wait_gone(mia, "Is this you?");

    player_choose(mia, "Settings");
    player_choose(mia, "Your name and devices");
    screen_wait_for(mia, "you have one");
}

TEST(a_past_tournament_opens_from_the_standings_and_leads_to_its_replays)
{
    const struct process *server = server_start(NULL);
    struct client *host = guest_organiser(client_connect(server->port));
    struct client *players[2];
    guest_ask(host, "{'type':'tournament_create','name':'Winter Cup','format':'single'}");
    for (int i = 0; i < 2; i++) {
        players[i] = guest_hello(client_connect(server->port), i ? "lin" : "kim", i ? "l" : "k");
        guest_ask(players[i], "{'type':'tournament_enter','entered':true}");
    }
    guest_ask(host, "{'type':'tournament_start'}");
    client_ready(players[0]);
    client_ready(players[1]);
    client_view(players[1], players[1]->id);
    client_play(players[1],
                "drop drop drop drop drop drop drop drop drop drop drop drop drop drop drop drop");
    WAIT_UNTIL(guest_tournament(host)->champion);
    guest_ask(host, "{'type':'tournament_cancel'}");

    struct screen *fan = player_enter("join", server->address, "fan");
    player_choose(fan, "Standings");
    screen_wait_for(fan, "Season 1");
    screen_send(fan, SCREEN_UP);
    screen_send(fan, SCREEN_ENTER);
    screen_wait_for(fan, "Winter Cup · Single elimination");
    screen_send(fan, "\t");
    screen_wait_for(fan, "Enter replays");
    screen_send(fan, SCREEN_ENTER);
    player_choose(fan, "Watch round 1");
    screen_wait_for(fan, "HOLD");
}
