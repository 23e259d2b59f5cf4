/* What a newcomer is shown in a round: what to aim for, and the basic keys until they are used. */
#ifndef CLIENT_SCREENS_PRIMER_H
#define CLIENT_SCREENS_PRIMER_H

#include "client/widgets/page.h"

/* Whether we play, and a basic key that these rules have is still unused. */
bool primer_is_wanted(const struct app *app);

/* A key's name. An arrow is drawn as one where the terminal can, since "Left left" reads badly. */
struct words primer_key_label(int32_t key, const struct theme *theme);

/* All the basic keys, one to a row, in the middle of `area`. */
void primer_draw_keys(const struct app *app, struct scene *scene, struct rect area);

/* The aim in the countdown, and after it the keys that are still unused. */
void primer_draw_line(const struct app *app, struct pen *pen);

#endif
