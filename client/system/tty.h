/* The terminal, apart from drawing: its modes, its input and its signals. There is one per
 * process. With a screen library, the order of calls is
 *
 *     tty_open, start the screen and draw once, tty_set_screen_reset, tty_enter,
 *     run the loop,
 *     tty_leave, end the screen, tty_close.
 *
 * The keyboard mode belongs to the alternate screen, which is why tty_enter() and tty_leave() lie
 * inside the library's own calls. A crash between them still restores the terminal. */
#ifndef CLIENT_SYSTEM_TTY_H
#define CLIENT_SYSTEM_TTY_H

#include <uv.h>

#include "client/input/input.h"

enum {
    TTY_SCREEN_RESET_BYTES_MAX = 255
};

/* All are called from the loop, and none may be NULL. */
struct tty_callbacks {
    /* A key, as client/input/holds.h gives them, a paste, a click or a change of focus. After
     * INPUT_KEYBOARD_REPLY, tty_has_releases() may have changed. The other types are handled here.
     */
    void (*input)(void *context, const struct input *input);

    /* The size or tty_looks() has changed, or Ctrl-L was pressed. */
    void (*repaint)(void *context);

    /* Ctrl-Z or SIGTSTP: end the screen. The process stops when this returns. tty_leave() has
     * been called for you. */
    void (*suspending)(void *context);

    /* The process runs again: repaint everything before returning, at a size that may have
     * changed. tty_enter() is then called for you. */
    void (*resumed)(void *context);

    /* The program should end: SIGINT (or Ctrl-C), SIGTERM, SIGQUIT, or SIGHUP (or a terminal
     * that is gone). */
    void (*terminated)(void *context, int signal_number);
};

struct tty_size {
    int columns, rows;
};

/* Each is false until the terminal says otherwise. */
struct tty_looks {
    bool light;        /* its background is */
    bool wide_symbols; /* box and block characters are not one column wide */
};

struct tty;

/* Fails unless standard output is a terminal. Takes over
 * the signals above, so that a screen library does not. `callbacks` must outlive the tty. */
struct tty *tty_open(uv_loop_t *loop, const struct tty_callbacks *callbacks, void *context,
                     struct failure *why);

/* Where the terminal reports no releases, learns of them from the X display, if there is one. Call
 * it before any thread is started. */
void tty_watch_display(struct tty *tty);

/* While this is on, Ctrl-C, Ctrl-Z and Ctrl-L are keys like any other, if the terminal reports
 * releases. For when Ctrl itself plays. */
void tty_pass_shortcuts(struct tty *tty, bool pass);

/* While this is on, clicks come to us, and most terminals select text only with Shift. */
void tty_want_mouse(struct tty *tty, bool wanted);

/* What to write after a crash to reset the colours, show the cursor and leave the alternate
 * screen. It is copied. */
void tty_set_screen_reset(struct tty *tty, const char *bytes);

/* Turns on raw input, focus reports and bracketed paste, starts reading, and asks whether the
 * terminal can report releases. It does not wait for the answer. */
void tty_enter(struct tty *tty);

/* Asks for the terminal's looks, and does not wait for the answers. Call it after tty_enter(), with
 * the cursor at the start of a blank row, which is written on and erased. Without `unicode`, only
 * ASCII is written. */
void tty_ask_looks(struct tty *tty, bool unicode);
struct tty_looks tty_looks(const struct tty *tty);

/* Offers text to the clipboard (OSC 52). A terminal may ignore it, and does not say. */
void tty_copy(struct tty *tty, const char *text);

/* Undoes tty_enter(). Does nothing if that is already undone. */
void tty_leave(struct tty *tty);

/* Leaves, and makes no more callbacks. The memory goes once the loop has run again. It may be
 * called from a callback. From here on, SIGHUP is ignored. */
void tty_close(struct tty *tty);

/* Whether the terminal or the display tells when a key is let go. */
bool tty_has_releases(const struct tty *tty);

/* The size now, or 80x24 if the terminal does not say. */
struct tty_size tty_measure(const struct tty *tty);

#endif
