/* A sprint's display, its figures and its review, as a player at a terminal meets them. */
#include "tests/support/door.h"

TEST(a_result_shows_the_figures_and_one_key_reviews_the_faults_without_losing_the_seat)
{
    const struct process *server = server_start(NULL);
    struct client *keeper = client_hello(client_connect(server->port), "keeper");
    client_join(keeper, "main", "spectator", "'mode':'sprint','gravity':false,'seed':'1'");
    struct screen *ada = player_start((struct screen_options){0},
                                      WORDS("join", server->address, "--name", "ada", "--ready"));
    player_wait_for_board(ada, "ada", "::");
    screen_wait_for(ada, "LEFT");
    screen_send(ada, " " SCREEN_LEFT SCREEN_RIGHT " ");
    screen_wait_for(ada, "FINESSE FAULTS");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "Finesse faults 2");

    screen_send(ada, "v");
    screen_wait_for(ada, "M next fault");
    screen_send(ada, "m");
    screen_wait_for(ada, "Fault at 2 of");
    screen_wait_for(ada, "2 presses, fewest 0");
    screen_send(ada, "b");
    screen_wait_for(ada, "Piece 1 of");
    screen_send(ada, "p");
    screen_wait_for(ada, "Practising");
    screen_send(ada, "h");
    screen_wait_for(ada, "++");
    screen_send(ada, " ");
    screen_wait_gone(ada, "++");
    screen_send(ada, "uu");
    screen_wait_for(ada, "nothing to take back");
    screen_send(ada, "q");
    screen_wait_for(ada, "Piece 1 of");
    client_sync(keeper);
    ck_assert(client_room(keeper)->player_count == 1 && client_room(keeper)->players[0].connected);
    screen_send(ada, "q");
    screen_wait_for(ada, "Finesse faults 2");
}

TEST(an_ssh_guest_reviews_on_the_side_board_and_plays_on_from_a_fault)
{
    const struct door door = door_open(NULL);
    struct client *keeper = client_hello(client_connect(door.server->port), "keeper");
    client_join(keeper, "main", "spectator", "'mode':'sprint','gravity':false,'seed':'1'");
    struct screen *ada = door_enter(door.port, WORDS("ada@127.0.0.1"));
    screen_send(ada, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, " " SCREEN_LEFT SCREEN_RIGHT " " PLAYER_TOP_OUT);
    screen_wait_for(ada, "V review");
    screen_send(ada, "v");
    screen_wait_for(ada, "M next fault");
    screen_send(ada, "0m");
    screen_wait_for(ada, "Fault at 2 of");
    screen_send(ada, "p");
    screen_wait_for(ada, "Practising");
    screen_send(ada, "h");
    screen_wait_for(ada, "++");
    screen_send(ada, "r");
    screen_wait_gone(ada, "++");
    screen_send(ada, "y");
    screen_wait_for(ada, "v115@");
    screen_send(ada, "qq");
    screen_wait_for(ada, "M next fault");
    screen_send(ada, "q");
    screen_wait_for(ada, "Finesse faults 2");
    door_quit(ada);
}
