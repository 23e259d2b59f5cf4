#include "tests/support/screen.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/util/base.h"
#include "common/util/list.h"
#include "tests/support/emulator.h"
#include "tests/support/job.h"
#include "tests/support/test.h"

enum {
    SCREENS_MAX = 32,
    WAIT_STEP_MS = 20,
};

struct screen {
    struct emulator emulator;
    struct list entry;
    struct job job;
    bool is_call;   /* runs a function of the test's, not a program */
    bool exit_seen; /* the test has had the exit status */
    bool drained;   /* nobody has the terminal's other side open */
};

static struct list screens = {&screens, &screens};

static void take_output(struct screen *screen)
{
    job_update(&screen->job); /* first, so that all output from before its news is read too */
    while (screen->job.terminal >= 0 && !screen->drained) {
        char bytes[16 * 1024];
        const ssize_t length = read(screen->job.terminal, bytes, sizeof bytes);
        if (length <= 0) {
            screen->drained = length == 0 || errno == EIO;
            break;
        }
        buffer_append(&screen->emulator.output, bytes, (size_t)length);
    }
    emulator_show_output(&screen->emulator);
}

void screen_pump(int milliseconds)
{
    struct pollfd wanted[2 * SCREENS_MAX];
    nfds_t count = 0;
    LIST_EACH (screen, &screens, struct screen, entry) {
        ck_assert(count < COUNT_OF(wanted));
        wanted[count++] = (struct pollfd){screen->drained ? -1 : screen->job.terminal, POLLIN, 0};
        wanted[count++] = (struct pollfd){screen->job.reports, POLLIN, 0};
    }
    poll(wanted, count, milliseconds);
    LIST_EACH (screen, &screens, struct screen, entry) {
        take_output(screen);
    }
}

struct screen *screen_start(struct screen_options options)
{
    options.term = options.term ? options.term : "xterm-256color";
    options.lang = options.lang ? options.lang : "C.UTF-8";
    options.columns = options.columns ? options.columns : 80;
    options.rows = options.rows ? options.rows : 24;
    const struct job job = job_start(&options);
    struct screen *screen = must_alloc(1, sizeof *screen);
    screen->job = job;
    screen->is_call = options.call != NULL;
    emulator_start(&screen->emulator, &options, &screen->job.terminal);
    list_append(&screens, &screen->entry);
    return screen;
}

static void release(struct screen *screen)
{
    list_remove(&screen->entry);
    job_end(&screen->job);
    emulator_free(&screen->emulator);
    free(screen);
}

void screen_send(struct screen *screen, const char *bytes)
{
    const int64_t deadline = test_now_ms() + TEST_PATIENCE_MS;
    while (*bytes) {
        const ssize_t written = write(screen->job.terminal, bytes, strlen(bytes));
        if (written > 0) {
            bytes += written;
        } else {
            ck_assert_msg(errno == EAGAIN && test_now_ms() < deadline, "cannot type on:\n%s",
                          screen_text(screen));
            screen_pump(1);
        }
    }
}

void screen_scribble(struct screen *screen, const char *bytes)
{
    take_output(screen);
    vterm_input_write(screen->emulator.vterm, bytes, strlen(bytes));
}

void screen_resize(struct screen *screen, int columns, int rows)
{
    take_output(screen);
    vterm_set_size(screen->emulator.vterm, rows, columns);
    job_resize(&screen->job, columns, rows);
}

void screen_signal(struct screen *screen, int signal_number)
{
    ck_assert(!screen->job.ended && kill(screen->job.pid, signal_number) == 0);
}

void screen_kill(struct screen *screen)
{
    /* The news of an end comes a little after the process has gone. */
    ck_assert(screen->job.ended || kill(screen->job.pid, SIGKILL) == 0 || errno == ESRCH);
    screen_wait_exit(screen);
}

void screen_hang_up(struct screen *screen)
{
    job_hang_up(&screen->job);
}

void screen_wait_until(struct screen *screen, screen_condition *condition, const void *argument,
                       const char *what)
{
    const int64_t deadline = test_now_ms() + TEST_PATIENCE_MS;
    for (screen_pump(0); !condition(screen, argument); screen_pump(WAIT_STEP_MS)) {
        if (screen->job.ended) {
            ck_abort_msg("waited for \"%s\", but the program ended with %d:\n%s", what,
                         screen->job.status, screen_text(screen));
        }
        if (test_now_ms() > deadline) {
            ck_abort_msg("waited in vain for \"%s\":\n%s", what, screen_text(screen));
        }
    }
}

static bool shows(struct screen *screen, const void *text)
{
    return screen_contains(screen, text);
}

static bool lacks(struct screen *screen, const void *text)
{
    return !screen_contains(screen, text);
}

static bool is_set(struct screen *screen, const void *flag)
{
    (void)screen;
    return *(const bool *)flag;
}

static bool reports_releases(struct screen *screen, const void *unused)
{
    (void)unused;
    return emulator_keyboard_flags(&screen->emulator) & 2;
}

void screen_wait_for(struct screen *screen, const char *text)
{
    screen_wait_until(screen, shows, text, text);
}

void screen_wait_gone(struct screen *screen, const char *text)
{
    char what[256];
    snprintf(what, sizeof what, "no more %s", text);
    screen_wait_until(screen, lacks, text, what);
}

void screen_wait_for_releases(struct screen *screen)
{
    screen_wait_until(screen, reports_releases, NULL, "a request for key releases");
}

int screen_wait_exit(struct screen *screen)
{
    screen_wait_until(screen, is_set, &screen->job.ended, "the program's end");
    screen->exit_seen = true;
    return screen->job.status;
}

void screen_wait_stopped(struct screen *screen)
{
    screen_wait_until(screen, is_set, &screen->job.stopped, "the program to stop");
}

void screen_continue(struct screen *screen)
{
    screen->job.stopped = false;
    ck_assert_int_eq(kill(-screen->job.pid, SIGCONT), 0);
}

struct screen_modes screen_modes(const struct screen *screen)
{
    struct screen_modes modes = screen->emulator.modes;
    modes.keyboard_flags = emulator_keyboard_flags(&screen->emulator);
    ck_assert_int_eq(tcgetattr(screen->job.terminal, &modes.termios), 0);
    return modes;
}

pid_t screen_pid(const struct screen *screen)
{
    return screen->job.pid;
}

const char *screen_output(const struct screen *screen)
{
    return screen->emulator.output.bytes;
}

size_t screen_output_length(const struct screen *screen)
{
    return screen->emulator.output.length;
}

void screen_assert_restored(struct screen *screen)
{
    take_output(screen);
    const struct screen_modes modes = screen_modes(screen);
    const struct termios *original = &screen->job.original;
    ck_assert_msg(!modes.alternate_screen, "the alternate screen is left on");
    ck_assert_msg(!modes.cursor_hidden, "the cursor is left hidden");
    ck_assert_msg(!modes.focus_reports, "focus reports are left on");
    ck_assert_msg(!modes.mouse_reports, "mouse reports are left on");
    ck_assert_msg(!modes.bracketed_paste, "bracketed paste is left on");
    ck_assert_msg(!screen->emulator.keyboards[0].depth && !screen->emulator.keyboards[1].depth,
                  "a keyboard mode is left pushed");
    ck_assert_uint_eq(modes.termios.c_iflag, original->c_iflag);
    ck_assert_uint_eq(modes.termios.c_oflag, original->c_oflag);
    ck_assert_uint_eq(modes.termios.c_lflag, original->c_lflag);
    ck_assert_mem_eq(modes.termios.c_cc, original->c_cc, sizeof original->c_cc);
    screen_assert_plain_pen(screen);
}

static void end_cleanly(struct screen *screen)
{
    take_output(screen);
    if (screen->job.stopped) {
        screen_continue(screen);
    }
    if (!screen->job.ended) {
        kill(screen->job.pid, SIGTERM);
    }
    const int status = screen_wait_exit(screen);
    ck_assert_msg(status == 0 || status == 128 + SIGTERM, "the program ended with %d:\n%s", status,
                  screen_text(screen));
    if (screen->job.terminal >= 0) {
        screen_assert_restored(screen);
    }
}

void screen_end_all(void)
{
    while (!list_is_empty(&screens)) {
        /* The newest first, as a guest would fail if its host went before it. */
        struct screen *screen = CONTAINER_OF(screens.previous, struct screen, entry);
        if (!screen->is_call && !screen->exit_seen) {
            end_cleanly(screen);
        }
        release(screen);
    }
}

void screen_kill_all(void)
{
    LIST_EACH (screen, &screens, struct screen, entry) {
        release(screen);
    }
}
