/* Analysis, puzzles, lessons and the editor, as a player at a terminal meets them. */
#include "tests/support/door.h"

TEST(an_ssh_guest_analyses_a_result_with_one_key_and_tries_a_mistake_again)
{
    const struct door door = door_open(NULL);
    struct client *keeper = client_hello(client_connect(door.server->port), "keeper");
    client_join(keeper, "main", "spectator", "'mode':'sprint'," PLAYER_SCRIPTED);
    struct screen *ada = door_enter(door.port, WORDS("ada@127.0.0.1"));
    screen_send(ada, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "A analyse");
    screen_send(ada, "a");
    screen_wait_for(ada, "Mistake 1 of");
    screen_wait_for(ada, "Accuracy");
    player_wait_for_board(ada, "ada", ",");
    screen_send(ada, "a");
    screen_wait_for(ada, "Mistake 2 of");
    screen_send(ada, "t");
    screen_wait_for(ada, "Try it again: 1 of");
    screen_send(ada, " ");
    screen_wait_for(ada, "Not there.");
    screen_send(ada, "]");
    screen_wait_for(ada, "Try it again: 2 of");
    screen_send(ada, "q");
    screen_wait_for(ada, "Mistake 1 of");
    door_quit(ada);
}

TEST(a_lesson_turns_its_pages_and_its_hint_gives_the_keys_of_a_spin)
{
    struct screen *ada =
        player_start((struct screen_options){0}, WORDS("solo", "practice", "--name", "ada",
                                                       "--board", "dt-cannon", "--page", "2"));
    screen_wait_for(ada, "Page 2 of 3");
    screen_send(ada, "]");
    screen_wait_for(ada, "Page 3 of 3");
    player_wait_for_board(ada, "ada", "G,,GGGGGGG\n");
    screen_send(ada, "h");
    screen_wait_for(ada, "SPIN IT IN");
    screen_wait_for(ada, "Z, Space");
    screen_send(ada, "0");
    screen_wait_for(ada, "No perfect clear");
}

TEST(a_board_that_is_drawn_is_played_and_its_letters_are_built)
{
    struct screen *ada = player_start((struct screen_options){0}, WORDS("--name", "ada"));
    player_choose(ada, "Play solo");
    player_choose(ada, "Practice");
    player_choose(ada, "Draw a board");
    screen_send(ada, "fi" SCREEN_RIGHT "i" SCREEN_RIGHT "i" SCREEN_RIGHT "i" SCREEN_ENTER);
    screen_wait_for(ada, "paste it now");
    screen_send(ada, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", ",,,,GGGGGG\n");
    screen_send(ada, ", ");
    screen_wait_for(ada, "You built it!");
}
