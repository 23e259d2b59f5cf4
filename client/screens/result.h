/* How a round ended, with everyone's figures. It stands beside the last boards. */
#ifndef CLIENT_SCREENS_RESULT_H
#define CLIENT_SCREENS_RESULT_H

#include "client/widgets/page.h"

enum {
    RESULT_DELAY_MS = 900,            /* all the boards stay where they were for this long */
    RESULT_UNATTENDED_MS = 15 * 1000, /* a watcher's screen goes on to the lobby by itself */
};

/* Whether there is a result that has not been dismissed. */
bool result_is_up(const struct app *app);

/* These do nothing unless it is up. result_key() returns whether it took the key. */
void result_draw(struct app *app, struct scene *scene);
bool result_key(struct app *app, const struct stroke *stroke, enum control control);

#endif
