/* Shows a canvas on the terminal, through ncurses, which is used for output alone. There is one
 * display per process. */
#ifndef CLIENT_UI_DISPLAY_H
#define CLIENT_UI_DISPLAY_H

#include "client/system/tty.h"
#include "client/ui/canvas.h"
#include "client/ui/theme.h"

struct display;

/* Fails on a terminal that cannot place its cursor. With `ascii`, writes nothing but ASCII. */
struct display *display_open(bool ascii, struct failure *why);
void display_close(struct display *display);

/* Has the tty ask those questions that this terminal can be asked. The screen must be blank. */
void display_ask_looks(const struct display *display, struct tty *tty);

/* Takes the answers into its abilities. Everything must then be drawn again. */
void display_adapt(struct display *display, struct tty_looks looks);

/* The highest character that it can be trusted to draw. */
int32_t display_last_character(const struct display *display);

struct abilities display_abilities(const struct display *display);

/* The bytes that undo what the display does to the terminal, for use after a crash. */
const char *display_reset_bytes(const struct display *display);

/* Takes the canvas's size for the terminal's. The next display_show() repaints everything. */
void display_reset(struct display *display, const struct canvas *canvas);

/* Sends the cells that have changed, in one write unless some are ambiguous. The canvas must have
 * the size of the last display_reset(). */
void display_show(struct display *display, struct canvas *canvas);

/* Gives the terminal back until the next display_reset() and display_show(). */
void display_suspend(struct display *display);

/* Has the tty copy text, unless this terminal would print the request instead. */
void display_copy(struct tty *tty, const char *text);

void display_ring(struct display *display);

#endif
