/* Held keys under X11, with a real display and real key events. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/player.h"
#include "tests/support/scratch.h"

#ifdef __linux__

enum {
    WALL_X = 1 /* of the first piece, which starts at 4 */
};

/* Sets DISPLAY. The system's own repeat is off, so only ours can move a piece twice. */
static struct process *start_display(void)
{
    struct process *xvfb = process_start(WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                               "-noreset", "-r", "-screen", "0", "800x600x24"));
    char name[16];
    process_wait_for_output(xvfb, "\n");
    snprintf(name, sizeof name, ":%ld", strtol(process_output(xvfb), NULL, 10));
    setenv("DISPLAY", name, 1);
    return xvfb;
}

static void xdotool(const char *command, const char *key)
{
    ck_assert_int_eq(process_wait(process_start(WORDS("xdotool", command, key))), 0);
}

/* The client has the display, but its terminal is no window there. `other_variable` may be NULL. */
static struct duel duel_with_display(const char *other_variable)
{
    char variable[64];
    snprintf(variable, sizeof variable, "DISPLAY=%s", getenv("DISPLAY"));
    return player_duel((struct screen_options){.env = SCREEN_LIST(variable, other_variable)});
}

TEST(keys_that_are_held_in_xterm_repeat_until_they_are_let_go)
{
    start_display();
    scratch_write("config/linefall/config.json", "{\"handling\":{\"das\":90}}");
    struct process *server = server_start(NULL);
    struct client *lin = player_rival(server, PLAYER_SCRIPTED);
    /* The window covers the screen's middle, where the pointer gives it the keyboard. */
    struct process *xterm =
        process_start(WORDS("xterm", "-geometry", "100x40+0+0", "-e", test_program("linefall"),
                            "join", server->address, "--name", "ada", "--ready"));
    WAIT_UNTIL(client_room(lin)->state == ROOM_PLAYING);
    const int32_t ada = client_room(lin)->players[1].id;
    WAIT_UNTIL(client_view(lin, ada) && client_view(lin, ada)->has_piece);
    const struct view *view = client_view(lin, ada);

    xdotool("keydown", "Left");
    WAIT_UNTIL(view->piece.x == WALL_X);
    xdotool("key", "x");
    WAIT_UNTIL(view->piece.shape.turn == 1 && view->piece.x == 0);
    xdotool("keydown", "Right");
    WAIT_UNTIL(view->piece.x == 8);
    xdotool("keyup", "Left");
    xdotool("keyup", "Right");
    xdotool("key", "space");
    WAIT_UNTIL(view->pieces == 1);
    xdotool("keydown", "Down");
    WAIT_UNTIL(view->piece.y == view->ghost);
    ck_assert_int_eq(view->piece.x, 4);
    xdotool("keyup", "Down");
    xdotool("key", "ctrl+c");
    ck_assert_int_eq(process_wait(xterm), 0);
}

/* Long enough for a key that had stuck to move again. */
static void expect_one_move_left(const struct duel *duel)
{
    screen_send(duel->ada, SCREEN_LEFT);
    screen_wait_gone(duel->ada, "0:00");
    screen_wait_gone(duel->ada, "0:01");
    duel_settle(duel);
    ck_assert_int_eq(duel_view(duel)->piece.x, 3);
}

TEST(the_display_holds_only_a_key_that_the_terminal_sent)
{
    start_display();
    xdotool("keydown", "Right");
    const struct duel duel = duel_with_display(NULL);
    expect_one_move_left(&duel);
    screen_send(duel.ada, SCREEN_RIGHT);
    WAIT_UNTIL(duel_view(&duel)->piece.x == 8);
}

enum trouble {
    DISPLAY_GONE,
    DISPLAY_FROZEN,
    LIBRARY_BROKEN,
    TROUBLE_COUNT
};

TEST_EACH(trouble_with_the_display_changes_nothing_but_held_keys, TROUBLE_COUNT)
{
    struct process *xvfb = start_display();
    char libraries[512];
    xdotool("keydown", "Left");
    snprintf(libraries, sizeof libraries, "LD_LIBRARY_PATH=%s", test_path("lib"));
    if (index == LIBRARY_BROKEN) {
        scratch_write("lib/libxcb.so.1", "");
    } else if (index == DISPLAY_FROZEN) {
        kill(xvfb->pid, SIGSTOP);
    } else {
        kill(xvfb->pid, SIGTERM);
        process_wait(xvfb);
    }
    const struct duel duel = duel_with_display(libraries);
    expect_one_move_left(&duel);
    screen_send(duel.ada, SCREEN_CTRL_C);
    player_expect_exit(duel.ada, 0, NULL);
    if (index == DISPLAY_FROZEN) {
        kill(xvfb->pid, SIGCONT);
    }
}

#endif
