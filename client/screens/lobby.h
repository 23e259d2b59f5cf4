/* The page of a room that is waiting for its next series. */
#ifndef CLIENT_SCREENS_LOBBY_H
#define CLIENT_SCREENS_LOBBY_H

#include "client/widgets/page.h"

/* What the room is waiting for, and where there is room, why its round will not count. */
void lobby_draw_status(struct scene *scene, struct rect area, const struct model *model);

#endif
