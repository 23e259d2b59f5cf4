/* A game's recent runs with their figures, newest first. */
#ifndef CLIENT_UI_HISTORY_TABLE_H
#define CLIENT_UI_HISTORY_TABLE_H

#include "client/ui/scene.h"
#include "protocol/wire/reply.h"

/* A heading, and as many runs and columns as fit. */
void history_table_draw(struct scene *scene, struct rect area, const struct history_game *game);

#endif
