/* One game's results over time, with lines for the best and the recent average. */
#ifndef CLIENT_UI_HISTORY_PLOT_H
#define CLIENT_UI_HISTORY_PLOT_H

#include "client/ui/scene.h"
#include "protocol/wire/reply.h"

/* Fills the area: a row of totals, the plot, and two rows for its axis. */
void history_plot_draw(struct scene *scene, struct rect area, const struct history_game *game);

#endif
