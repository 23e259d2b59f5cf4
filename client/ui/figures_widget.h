/* One player's figures after a round: keys, finesse, clears and splits. */
#ifndef CLIENT_UI_FIGURES_WIDGET_H
#define CLIENT_UI_FIGURES_WIDGET_H

#include "client/ui/scene.h"
#include "protocol/wire/reply.h"

/* The rows that they take, with a blank one above; 0 if the server counted none. */
int figures_widget_rows(const struct placing *placing, bool is_battle);

void figures_widget_draw(struct scene *scene, struct rect area, const struct placing *placing,
                         bool is_battle);

#endif
