/* client/system/tty.h on a real pseudo-terminal, under a small program that prints what it hears.
 */
#include "client/system/tty.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "client/input/decoder.h"
#include "tests/support/screen.h"
#include "tests/support/test.h"

#define START_SCREEN "\x1B[?1049h\x1B[H\x1B[?25l\x1B[1;31m"
#define END_SCREEN "\x1B[m\x1B[?25h\x1B[?1049l"
#define SAY(...) dprintf(STDOUT_FILENO, __VA_ARGS__)

static struct tty *tty;
static int ending_signal;

static void on_input(void *context, const struct input *input)
{
    (void)context;
    if (input->type == INPUT_KEY) {
        SAY("<%s %d>", keycode_name(input->stroke.code).text, input->stroke.phase);
    } else {
        SAY("<%s releases=%d>", input->paste ? input->paste : "report", tty_has_releases(tty));
    }
}

static void on_resized(void *context)
{
    (void)context;
    SAY("<%dx%d>", tty_measure(tty).columns, tty_measure(tty).rows);
}

static void on_suspending(void *context)
{
    (void)context;
    SAY(END_SCREEN);
}

static void on_resumed(void *context)
{
    (void)context;
    SAY(START_SCREEN "<resumed>");
}

static void on_terminated(void *context, int signal_number)
{
    (void)context;
    ending_signal = signal_number;
    tty_close(tty);
    SAY(END_SCREEN);
}

/* Exits with the number of the signal that ended it. */
static int listen_to_terminal(void)
{
    static const struct tty_callbacks callbacks = {on_input, on_resized, on_suspending, on_resumed,
                                                   on_terminated};
    struct failure why;
    uv_loop_t loop;
    uv_loop_init(&loop);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    tty = tty_open(&loop, &callbacks, NULL, &why);
    if (!tty) {
        dprintf(STDERR_FILENO, "%s", why.text);
        return 100;
    }
    SAY(START_SCREEN);
    tty_set_screen_reset(tty, END_SCREEN);
    tty_enter(tty);
    SAY("<listening>");
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop) == 0 ? ending_signal : 101;
}

static struct screen *start(bool kitty)
{
    struct screen *screen =
        screen_start((struct screen_options){.call = listen_to_terminal, .kitty = kitty});
    screen_wait_for(screen, kitty ? "<report releases=1>" : "<listening>");
    return screen;
}

TEST(a_plain_terminal_gives_keys_escape_and_pastes)
{
    struct screen *screen = start(false);
    const struct screen_modes modes = screen_modes(screen);
    ck_assert(modes.focus_reports && modes.bracketed_paste && !(modes.termios.c_lflag & ECHO));
    screen_send(screen, SCREEN_LEFT "\x13\x1B[200~a b\x1B[201~\x1B");
    screen_wait_for(screen, "<Left 0><S 0><a b releases=0><Escape 0>");
    ck_assert_ptr_null(strstr(screen_output(screen), "\x1B[>"));
}

TEST(a_kitty_terminal_is_asked_for_releases)
{
    struct screen *screen = start(true);
    ck_assert_int_eq(screen_modes(screen).keyboard_flags, 31);
    screen_send(screen, "\x1B[1;1:3D");
    screen_wait_for(screen, "<Left 2>");
}

/* As zellij does: it knows the protocol, and grants only its first flag. */
TEST(releases_are_counted_on_only_if_they_were_granted)
{
    struct screen *screen = start(false);
    screen_send(screen, "\x1B[?0u\x1B[?1u" SCREEN_LEFT SCREEN_LEFT);
    screen_wait_for(screen, "<listening><report releases=0><Left 0><Left 0>");
    assert_contains(screen_output(screen), "\x1B[>31u\x1B[?u");
}

TEST(escdelay_sets_how_long_the_rest_of_a_sequence_is_waited_for)
{
    struct screen *screen = screen_start(
        (struct screen_options){.call = listen_to_terminal, .env = SCREEN_LIST("ESCDELAY=10000")});
    screen_wait_for(screen, "<listening>");
    screen_send(screen, "x\x1B");
    screen_wait_for(screen, "<X 0>");
    for (const int64_t late = test_now_ms() + 2L * DECODER_ESCAPE_MS; test_now_ms() < late;) {
        screen_pump(DECODER_ESCAPE_MS); /* the slow link */
    }
    screen_send(screen, "[D");
    screen_wait_for(screen, "<X 0><Left 0>");
}

TEST_EACH(ctrl_c_ends_the_program_in_both_encodings, 2)
{
    struct screen *screen = start(index);
    screen_send(screen, index ? "\x1B[99;5u\x1B[99;5:3u" : SCREEN_CTRL_C "x");
    ck_assert_int_eq(screen_wait_exit(screen), SIGINT);
    screen_assert_restored(screen);
    ck_assert_str_eq(screen_row(screen, 0), "");
}

static const struct {
    int signal_number, status;
} endings[] = {
    {SIGTERM, SIGTERM}, {SIGINT, SIGINT},         {SIGQUIT, SIGQUIT},
    {SIGHUP, SIGHUP},   {SIGSEGV, 128 + SIGSEGV}, {SIGABRT, 128 + SIGABRT},
};

TEST_EACH(signals_and_crashes_leave_the_terminal_restored, COUNT_OF(endings))
{
    struct screen *screen = start(true);
    screen_signal(screen, endings[index].signal_number);
    ck_assert_int_eq(screen_wait_exit(screen), endings[index].status);
    screen_assert_restored(screen);
}

TEST_EACH(suspending_restores_the_terminal_and_fg_takes_it_again, 3)
{
    struct screen *screen = start(index > 0);
    if (index == 2) {
        screen_signal(screen, SIGTSTP);
    } else {
        screen_send(screen, index ? "\x1B[122;5u" : SCREEN_CTRL_Z);
    }
    screen_wait_stopped(screen);
    screen_assert_restored(screen);
    screen_continue(screen);
    screen_wait_for(screen, "<resumed>");
    screen_send(screen, "x");
    screen_wait_for(screen, "<X 0>");
    ck_assert_int_eq(screen_modes(screen).keyboard_flags, index ? 31 : 0);
    screen_signal(screen, SIGTERM);
    ck_assert_int_eq(screen_wait_exit(screen), SIGTERM);
    screen_assert_restored(screen);
}

TEST(continuing_after_sigstop_repaints)
{
    struct screen *screen = start(true);
    screen_signal(screen, SIGSTOP);
    screen_wait_stopped(screen);
    screen_continue(screen);
    screen_wait_for(screen, "<resumed>");
}

TEST(a_key_that_was_down_at_a_sigstop_is_let_go)
{
    struct screen *screen = start(true);
    screen_send(screen, "\x1B[120;1:3u" SCREEN_LEFT);
    screen_wait_for(screen, "<Left 0>");
    screen_signal(screen, SIGSTOP);
    screen_wait_stopped(screen);
    screen_continue(screen);
    screen_wait_for(screen, "<resumed>");
    assert_contains(screen_output(screen), "<Left 2>");
}

TEST(a_resize_is_reported_with_the_new_size)
{
    struct screen *screen = start(false);
    screen_resize(screen, 100, 30);
    screen_wait_for(screen, "<100x30>");
}

TEST(a_closed_window_ends_the_program)
{
    struct screen *screen = start(true);
    screen_hang_up(screen);
    ck_assert_int_eq(screen_wait_exit(screen), SIGHUP);
}

static int listen_without_terminal(void)
{
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    return listen_to_terminal();
}

TEST(without_a_terminal_opening_fails_and_says_so)
{
    struct screen *screen = screen_start((struct screen_options){.call = listen_without_terminal});
    ck_assert_int_eq(screen_wait_exit(screen), 100);
    assert_contains(screen_text(screen), "needs a terminal");
    screen_assert_restored(screen);
}

static int draw_sample(void)
{
    SAY("\x1B[2;3H漢e\xCC\x81\x1B[1;38;5;200;44mx\x1B[m=\x1B[3b|\a");
    return 0;
}

TEST(the_harness_reads_wide_combining_repeated_and_coloured_cells)
{
    struct screen *screen = screen_start((struct screen_options){.call = draw_sample});
    int row = 0;
    int column = 0;
    ck_assert_int_eq(screen_wait_exit(screen), 0);
    ck_assert_str_eq(screen_row(screen, 1), "  漢e\xCC\x81x====|");
    ck_assert(screen_find(screen, "x", &row, &column) && row == 1 && column == 5);
    const struct screen_cell cell = screen_cell_at(screen, 1, 5);
    ck_assert(cell.bold && cell.foreground == 200 && cell.background == 4);
    ck_assert_int_eq(screen_cell_at(screen, 1, 3).character, 0);
    ck_assert_int_eq(screen_cell_at(screen, 1, 6).background, SCREEN_DEFAULT_COLOR);
    ck_assert_int_eq(screen_modes(screen).bells, 1);
}
