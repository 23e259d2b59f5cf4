/* Chooses the page that the app's state calls for, draws it, and hands it the keys. */
#ifndef CLIENT_SCREENS_SCREENS_H
#define CLIENT_SCREENS_SCREENS_H

#include "client/app/app.h"

enum {
    SCREENS_COLUMNS_MIN = 60,
    SCREENS_ROWS_MIN = 23, /* 24 less a multiplexer's status line */
};

/* For app_start(). */
extern const struct app_hooks screens_hooks;

void screens_input(struct app *app, const struct input *input);

/* Whether Ctrl is bound to a control and keys now steer a piece, so that Ctrl-C may be two moves.
 */
bool screens_play_with_ctrl(struct app *app);

/* Draws the whole screen. */
void screens_draw(struct app *app, struct scene *scene);

/* If at most falling pieces have moved since the last drawing, draws their wells and returns true.
 * Otherwise draws nothing. */
bool screens_draw_moves(struct app *app, struct scene *scene);

#endif
