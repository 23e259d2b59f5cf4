/* A room's players: the list in the lobby, and the dialogs for teams, handicaps and kicks. */
#ifndef CLIENT_SCREENS_PLAYERS_H
#define CLIENT_SCREENS_PLAYERS_H

#include "client/screens/page.h"

/* A panel of who is ready and who has won what, in as many columns as it takes. */
void players_draw(struct scene *scene, struct rect box, const struct model *model);

#endif
