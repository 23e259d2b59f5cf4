/* The key that opens a side board, for the pages on which somebody waits. */
#ifndef CLIENT_DIALOGS_WARM_UP_KEY_H
#define CLIENT_DIALOGS_WARM_UP_KEY_H

#include "client/widgets/page.h"

/* Names the key, if it works now. */
void warm_up_key_hint(struct pen *pen, const struct app *app);

/* Returns whether the stroke was that key, and did its job. */
bool warm_up_key_take(struct app *app, const struct stroke *stroke, enum control control);

/* Whether the key that warms up while the server looks for a duel would do anything. */
bool warm_up_key_offers_duel(const struct app *app);

#endif
