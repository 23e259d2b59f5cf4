/* Runs the app on a terminal. A key's way through the client:
 *
 *     tty -> on_input -> screens_input -> handling_stroke -> session_act
 *     session_act -> model_predict -> show_moves -> display_show, and then -> the server
 *     the server -> session -> model_receive -> on_turn -> screens_draw_moves -> display_show
 *
 * Nothing waits for a timer: a key is drawn and sent as it is read, and the screen is brought up to
 * date each time the loop is about to sleep. */
#ifndef CLIENT_COMMANDS_CONSOLE_H
#define CLIENT_COMMANDS_CONSOLE_H

#include "client/config/options.h"

/* Returns the exit status, with the terminal as it was found. A failure is one line on standard
 * error. */
int console_run(const struct options *options);

#endif
