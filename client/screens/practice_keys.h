/* The keys of a practice game, and the list of them beside its board. */
#ifndef CLIENT_SCREENS_PRACTICE_KEYS_H
#define CLIENT_SCREENS_PRACTICE_KEYS_H

#include "client/widgets/page.h"

/* Returns whether the control is one of practice's, or the one that copies a board. */
bool practice_keys_take(struct app *app, const struct stroke *stroke, enum control control);

/* For the footer. It writes nothing unless we practise. */
void practice_keys_hint(struct pen *pen, const struct app *app);

/* Lists every key that plays to the right of a lone practice board, and returns whether it did. */
bool practice_keys_draw(const struct app *app, struct scene *scene);

#endif
