/* What every screen shows of an event, over its top line: a word on what the player is waiting for
 * or could enter, and the organiser's announcement. In a round, that goes over the bottom line. */
#ifndef CLIENT_WIDGETS_EVENT_BAR_H
#define CLIENT_WIDGETS_EVENT_BAR_H

#include "client/widgets/page.h"

enum {
    ANNOUNCEMENT_MS = 15 * 1000 /* for which one is on show */
};

void event_bar_draw(const struct app *app, struct scene *scene);

/* How many columns of the top row it takes on the right, for a header to keep clear of. */
int event_bar_width(const struct app *app, struct scene *scene);

#endif
