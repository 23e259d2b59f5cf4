/* Runs a program in a terminal of its own, as a job of a small stand-in for a shell, and reads
 * what a person would see through libvterm. Rows and columns count from 0 at the top left.
 *
 * Every wait reads the output of all open screens, and fails the test, showing the screen, after
 * TEST_PATIENCE_MS. A program that still runs when the test ends must stop cleanly on SIGTERM. */
#ifndef TESTS_SUPPORT_SCREEN_H
#define TESTS_SUPPORT_SCREEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <termios.h>

#define SCREEN_UP "\x1B[A"
#define SCREEN_DOWN "\x1B[B"
#define SCREEN_RIGHT "\x1B[C"
#define SCREEN_LEFT "\x1B[D"
#define SCREEN_ENTER "\r"
#define SCREEN_ESCAPE "\x1B[27u" /* the form that cannot run into the next key */
#define SCREEN_BACKSPACE "\x7F"
#define SCREEN_CTRL_C "\x03"
#define SCREEN_CTRL_Z "\x1A"

/* A list of strings that ends with NULL. */
#define SCREEN_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    SCREEN_DEFAULT_COLOR = -1,
    SCREEN_RGB = 1 << 24, /* a direct colour is SCREEN_RGB | 0xRRGGBB */
};

/* Give `argv` or `call`. The rest may be left out. */
struct screen_options {
    const char *const *argv; /* the first is the program's path */
    int (*call)(void);       /* or a function to run in its place */
    const char *const *env;  /* "NAME=value" sets, "NAME" unsets */
    const char *term;        /* xterm-256color */
    const char *lang;        /* C.UTF-8 */
    int columns, rows;       /* 80x24 */
    bool kitty;              /* answer as a terminal with the kitty keyboard protocol */
    const char *background;  /* the answer when asked for that colour, as in "rgb:ff/ff/ff" */
    bool wide_symbols;       /* say that the cursor is twice as far right as it is */
    bool mute;               /* answer nothing */
};

struct screen_cell {
    int32_t character; /* ' ' if empty; 0 for the second half of a wide one */
    int width;
    int foreground, background; /* a palette index, or as above */
    bool bold, reverse;
};

/* What the program has switched on. */
struct screen_modes {
    bool alternate_screen;
    bool cursor_hidden;
    bool focus_reports;
    bool bracketed_paste;
    bool mouse_reports;
    int keyboard_flags; /* of the screen in use; 0: plain keys */
    int bells;          /* rung so far */
    struct termios termios;
};

struct screen;

typedef bool screen_condition(struct screen *screen, const void *argument);

struct screen *screen_start(struct screen_options options);

/* For the runner, after a test that has passed so far. Sends SIGTERM to each program whose exit the
 * test has not waited for, and fails the test unless it ends well and restores its terminal. */
void screen_end_all(void);

/* For the runner, after a test that failed. */
void screen_kill_all(void);

/* Types these bytes. */
void screen_send(struct screen *screen, const char *bytes);

/* Shows these bytes as if another program had written them. */
void screen_scribble(struct screen *screen, const char *bytes);

void screen_resize(struct screen *screen, int columns, int rows);
void screen_signal(struct screen *screen, int signal_number);

/* Closes the terminal under the program, as closing a window does. */
void screen_hang_up(struct screen *screen);

/* Waits until `condition` holds. `what` names it in a failure. */
void screen_wait_until(struct screen *screen, screen_condition *condition, const void *argument,
                       const char *what);
void screen_wait_for(struct screen *screen, const char *text);
void screen_wait_gone(struct screen *screen, const char *text);

/* Waits until the terminal has been asked for key releases. */
void screen_wait_for_releases(struct screen *screen);

/* Waits for the program's end and the last of its output. Returns its exit status, or 128 plus
 * the signal that killed it. */
int screen_wait_exit(struct screen *screen);

/* Ends a program that may have ended by itself, and waits for that. */
void screen_kill(struct screen *screen);

/* Waits until the program has been stopped, as by Ctrl-Z. screen_continue() is then `fg`. */
void screen_wait_stopped(struct screen *screen);
void screen_continue(struct screen *screen);

/* Reads every open screen's output, waiting up to `milliseconds` for some to come. For tests
 * that wait on something else meanwhile. */
void screen_pump(int milliseconds);

/* The whole screen with a newline after each row, or one row. Trailing spaces are cut. Valid
 * until the next call of either for this screen. */
const char *screen_text(struct screen *screen);
const char *screen_row(struct screen *screen, int row);

bool screen_contains(struct screen *screen, const char *text);

/* Finds the first place where `text` stands within a row. `row` and `column` may be NULL. */
bool screen_find(struct screen *screen, const char *text, int *row, int *column);

int screen_columns(const struct screen *screen);

struct screen_cell screen_cell_at(const struct screen *screen, int row, int column);
struct screen_modes screen_modes(const struct screen *screen);
pid_t screen_pid(const struct screen *screen);

/* Every byte that the program has written. Take the length as a mark, and look from there. */
const char *screen_output(const struct screen *screen);
size_t screen_output_length(const struct screen *screen);

/* Fails the test if a colour, bold or reverse video is on. */
void screen_assert_plain_pen(const struct screen *screen);

/* Fails the test unless tty modes, cursor, colours, screen, reports and keyboard mode are all as
 * the program found them. */
void screen_assert_restored(struct screen *screen);

#endif
