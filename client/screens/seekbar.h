/* The controls of a replay. */
#ifndef CLIENT_SCREENS_SEEKBAR_H
#define CLIENT_SCREENS_SEEKBAR_H

#include "client/widgets/page.h"

/* The progress bar and the keys. */
void seekbar_draw(struct app *app, struct scene *scene);

/* Returns whether it took the key. */
bool seekbar_key(struct app *app, const struct stroke *stroke);

#endif
