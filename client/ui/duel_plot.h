/* Both sides' stack height and attack through a duel, as bars with time running to the right. */
#ifndef CLIENT_UI_DUEL_PLOT_H
#define CLIENT_UI_DUEL_PLOT_H

#include "client/ui/scene.h"
#include "protocol/wire/reply.h"

/* The rows that it needs, or 0 if the result is not a duel's. With `tall`, the bars are finer. */
int duel_plot_rows(const struct result *result, bool tall);

void duel_plot_draw(struct scene *scene, struct rect area, const struct result *result);

#endif
