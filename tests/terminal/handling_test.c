/* The handling's options, from the settings screen to the server. */
#include "tests/support/player.h"
#include "tests/support/scratch.h"

#define CONFIG "config/linefall/config.json"
#define CTRL_DOWN "\x1B[57442;5u"
#define CTRL_UP "\x1B[57442;1:3u"
#define CTRL_C "\x1B[99;5u\x1B[99;5:3u"

static struct screen *open_settings(bool kitty)
{
    struct screen *screen = player_start((struct screen_options){.kitty = kitty}, WORDS(NULL));
    screen_wait_for(screen, "Settings");
    player_choose(screen, "Settings");
    screen_wait_for(screen, "What others call you");
    return screen;
}

TEST_EACH(settings_say_whether_das_does_anything_here, 2)
{
    screen_wait_for(open_settings(index),
                    index ? "Held keys work in this terminal" : "settings have no effect");
}

TEST(a_handling_value_can_be_typed_and_a_wrong_one_is_refused)
{
    struct screen *screen = open_settings(false);
    player_choose(screen, "Repeat delay");
    screen_send(screen, "9" SCREEN_ENTER);
    screen_wait_for(screen, "Give a number from 10 to 1000");
    screen_send(screen, "7" SCREEN_ENTER);
    screen_wait_for(screen, "97 ms");
    assert_contains(scratch_read(test_path(CONFIG)), "\"das\":\t97");
}

TEST(the_handling_can_be_tried_in_settings)
{
    struct screen *screen = open_settings(true);
    player_choose(screen, "Try the handling");
    screen_wait_for(screen, "│ . . . .[] . . . . .│");
    screen_send(screen, SCREEN_RIGHT);
    screen_wait_for(screen, "│ . . . . . . . . .[]│");
    screen_send(screen, "\x1B[1;1:3C ");
    screen_wait_for(screen, "Last: Drop");
    screen_wait_for(screen, "│ . . . .[] . . . . .│");
    screen_send(screen, SCREEN_ESCAPE);
    screen_wait_for(screen, "Late-drop guard");
}

TEST(ctrl_can_be_bound_in_settings)
{
    struct screen *screen = open_settings(true);
    player_choose(screen, "Turn anticlockwise");
    screen_send(screen, CTRL_DOWN CTRL_UP);
    screen_wait_for(screen, "Z, Ctrl");
    screen_send(screen, CTRL_DOWN CTRL_C);
    player_expect_exit(screen, 0, NULL);
}

TEST(in_a_round_a_bound_ctrl_and_c_are_two_moves)
{
    scratch_write(CONFIG, "{\"keys\":{\"ccw\":\"Ctrl\"}}");
    const struct duel duel = player_duel((struct screen_options){.kitty = true});
    screen_send(duel.ada, CTRL_DOWN CTRL_C CTRL_UP CTRL_DOWN CTRL_UP);
    duel_settle(&duel);
    ck_assert_str_eq(shape_name(duel_view(&duel)->hold), "J0");
    ck_assert_str_eq(shape_name(duel_view(&duel)->piece.shape), "T3");
}

TEST(a_hold_and_a_turn_that_are_kept_down_through_the_countdown_count)
{
    struct process *server = server_start(WORDS("--countdown", "2"));
    struct duel duel = {server, player_rival(server, PLAYER_SCRIPTED)};
    duel.ada = player_start((struct screen_options){.kitty = true},
                            WORDS("join", server->address, "--name", "ada"));
    screen_wait_for(duel.ada, "T chat");
    screen_wait_for_releases(duel.ada);
    screen_send(duel.ada, "\x1B[13u\x1B[13;1:3u");
    screen_wait_for(duel.ada, "NEXT");
    screen_send(duel.ada, "\x1B[120u\x1B[99u");
    player_wait_for_board(duel.ada, "ada", "....:.....\n....::....\n....:.....\n");
}

TEST(a_drop_just_after_the_piece_has_locked_by_itself_locks_no_other)
{
    scratch_write(CONFIG, "{\"handling\":{\"drop_guard\":500}}");
    struct process *server = server_start(NULL);
    struct duel duel = {server, player_rival(server, "'seed':'1'")};
    duel.ada = player_start((struct screen_options){0},
                            WORDS("join", server->address, "--name", "ada", "--ready"));
    player_wait_for_board(duel.ada, "ada", "...:::....");
    WAIT_UNTIL(client_room(duel.lin)->state == ROOM_PLAYING);
    duel.ada_id = client_room(duel.lin)->players[1].id;
    screen_send(duel.ada, "v");
    player_wait_for_board(duel.ada, "ada", "...JJJ....\n");
    screen_send(duel.ada, " ");
    screen_wait_for(duel.ada, "TOO LATE");
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->pieces, 1);
}

TEST(help_puts_the_basics_first)
{
    struct screen *screen = player_start((struct screen_options){0}, WORDS(NULL));
    const char *const order[] = {"The basics", "Turn clockwise", "Hold", "More moves", "Flip"};
    screen_wait_for(screen, "Settings");
    screen_send(screen, "?");
    screen_wait_for(screen, "Tab more keys");
    for (int i = 0, above = 0, row = 0; i < COUNT_OF(order); i++, above = row) {
        ck_assert(screen_find(screen, order[i], &row, NULL));
        ck_assert_int_gt(row, above);
    }
}

TEST(help_has_every_key_on_one_of_its_pages)
{
    struct screen *screen = player_start((struct screen_options){0}, WORDS(NULL));
    screen_wait_for(screen, "Settings");
    screen_send(screen, "?");
    screen_wait_for(screen, "Warm up             W");
    screen_send(screen, "\t");
    screen_wait_for(screen, "Tournament          E");
    screen_wait_for(screen, "Organiser's screen  O");
    screen_send(screen, "\t");
    screen_wait_for(screen, "Warm up             W");
}

TEST(help_in_a_replay_has_the_replays_keys)
{
    struct screen *screen = player_start((struct screen_options){0},
                                         WORDS("replay", "tests/data/replay-v1-classic.jsonl"));
    screen_wait_for(screen, "Replay ");
    screen_send(screen, "?");
    screen_wait_for(screen, "Faster, slower      Up, Down");
    ck_assert(!screen_contains(screen, "Soft drop"));
}
