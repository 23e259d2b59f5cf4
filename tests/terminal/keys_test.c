/* How keys steer a piece, with key releases and without, from the terminal to the server. */
#include "tests/support/player.h"
#include "tests/support/scratch.h"

#define LEFT_DOWN "\x1B[D"
#define LEFT_REPEAT "\x1B[1;1:2D"
#define LEFT_UP "\x1B[1;1:3D"
#define RIGHT_DOWN "\x1B[C"
#define RIGHT_UP "\x1B[1;1:3C"
#define TAP_X "\x1B[120;;120u\x1B[120;1:3u"
#define SPACE_DOWN "\x1B[32;;32u"
#define SPACE_REPEAT "\x1B[32;1:2;32u"

static const struct screen_options plain = {0};
static const struct screen_options kitty = {.kitty = true};

static void configure(const char *json)
{
    scratch_write("config/linefall/config.json", json);
}

TEST(turning_does_not_cancel_a_held_direction)
{
    const struct duel duel = player_duel(kitty);
    screen_send(duel.ada, LEFT_DOWN TAP_X);
    player_wait_for_board(duel.ada, "ada", "::........\n:.........\n:.........\n");
}

TEST(a_held_direction_resumes_after_a_tap_of_the_other)
{
    const struct duel duel = player_duel(kitty);
    screen_send(duel.ada, LEFT_UP LEFT_DOWN); /* a release shows that the terminal sends them */
    player_wait_for_board(duel.ada, "ada", ":::.......\n");
    screen_send(duel.ada, RIGHT_DOWN);
    player_wait_for_board(duel.ada, "ada", ".......:::\n");
    screen_send(duel.ada, RIGHT_UP);
    player_wait_for_board(duel.ada, "ada", ":::.......\n");
}

TEST(the_systems_repeats_are_ignored_where_releases_are_seen)
{
    const struct duel duel = player_duel(kitty);
    screen_send(duel.ada, LEFT_DOWN LEFT_REPEAT LEFT_REPEAT LEFT_UP);
    screen_send(duel.ada, SPACE_DOWN SPACE_REPEAT SPACE_REPEAT SPACE_REPEAT);
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->pieces, 1);
    player_wait_for_board(duel.ada, "ada", "..JJJ.....\n");
}

/* As WezTerm sends them. */
TEST(repeats_that_come_as_presses_drop_one_piece)
{
    const struct duel duel = player_duel(kitty);
    screen_send(duel.ada, SPACE_DOWN SPACE_DOWN SPACE_DOWN SPACE_DOWN);
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->pieces, 1);
}

/* As Konsole sends them on Wayland. */
TEST(a_release_before_a_repeat_does_not_end_the_move)
{
    const struct duel duel = player_duel(kitty);
    screen_send(duel.ada, LEFT_DOWN LEFT_UP LEFT_REPEAT);
    player_wait_for_board(duel.ada, "ada", ":::.......\n");
}

TEST(losing_the_focus_lets_go_of_held_keys)
{
    const struct duel duel = player_duel(kitty);
    screen_send(duel.ada, LEFT_DOWN "\x1B[O" RIGHT_DOWN RIGHT_UP);
    screen_wait_gone(duel.ada, "0:00");
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->piece.x, 4);
}

TEST(without_releases_one_event_is_one_move_and_a_held_drop_locks_one_piece)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, SCREEN_LEFT SCREEN_LEFT "     ");
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->pieces, 1);
    player_wait_for_board(duel.ada, "ada", ".JJJ......\n");
}

TEST(pasted_text_and_unknown_sequences_never_play)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, "\x1B[200~x , qy\x1B[201~\x1B[?99;3x\x1B]11;x c \x07");
    duel_settle(&duel);
    const struct view *view = duel_view(&duel);
    ck_assert(view->pieces == 0 && view->piece.x == 4 && view->piece.shape.turn == 0);
}

TEST(keys_can_be_in_any_script_and_caps_lock_changes_nothing)
{
    configure("{\"keys\":{\"left_wall\":\"я\"}}");
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, "XЯ");
    player_wait_for_board(duel.ada, "ada", "::........\n:.........\n:.........\n");
    screen_send(duel.ada, "?");
    screen_wait_for(duel.ada, "Left to the wall    Я");
}

TEST_EACH(help_says_which_key_mode_is_on, 2)
{
    const struct duel duel = player_duel(index ? kitty : plain);
    screen_send(duel.ada, "?");
    screen_wait_for(duel.ada, index ? "Held keys are on: DAS 150 ms" : "One press is one move");
}

TEST(the_settings_screen_rebinds_a_key_at_once_and_saves_it)
{
    configure("{\"future\":7}");
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, SCREEN_ESCAPE);
    player_choose(duel.ada, "Settings");
    player_select(duel.ada, "Ghost");
    player_choose(duel.ada, "Left to the wall");
    screen_wait_for(duel.ada, "Press the key to add");
    screen_send(duel.ada, "c");
    screen_wait_for(duel.ada, "C was taken from \"Hold\"");
    screen_send(duel.ada, SCREEN_ESCAPE SCREEN_ESCAPE "c");
    player_wait_for_board(duel.ada, "ada", ":::.......\n");

    const char *saved = scratch_read(test_path("config/linefall/config.json"));
    assert_contains(saved, "\"future\"");
    assert_contains(saved, "\"C\"");
}

TEST(target_keys_choose_a_mode_or_an_opponent_and_mark_it)
{
    struct process *server = server_start(NULL);
    struct client *lin = player_rival(server, PLAYER_SCRIPTED);
    struct client *max = client_hello(client_connect(server->port), "max");
    client_join(max, "main", "player", "");
    struct screen *ada = player_enter("join", server->address, "ada");
    client_ready(max);
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(ada, "target: random");
    player_wait_for_board(ada, "ada", "...:::....");
    screen_send(ada, "4");
    screen_wait_for(ada, "target: weakest");

    const struct view *view = client_view(lin, max->id + 1);
    const int32_t before = view->target;
    screen_send(ada, "]");
    screen_wait_for(ada, "target: chosen");
    screen_wait_for(ada, "►│");
    WAIT_UNTIL(view->target_mode == TARGET_CHOSEN);
    ck_assert_int_eq(view->target, before == lin->id ? max->id : lin->id);
}
