/* The page of a room that is waiting for its next series. */
#ifndef CLIENT_SCREENS_LOBBY_H
#define CLIENT_SCREENS_LOBBY_H

#include "client/widgets/page.h"

/* One line on what the room is waiting for, with the timer for idle players if it runs. */
void lobby_draw_status(struct pen pen, const struct model *model);

#endif
