/* A room's players: the list in the lobby, and the dialogs for teams, handicaps and kicks. */
#ifndef CLIENT_DIALOGS_PLAYERS_H
#define CLIENT_DIALOGS_PLAYERS_H

#include "client/widgets/page.h"

/* A panel of who is ready and who has won what, in as many columns as it takes. */
void players_draw(struct scene *scene, struct rect box, const struct model *model);

/* The height at which that panel, so wide, has room for everyone's team and handicap. */
int players_height(const struct model *model, int width);

#endif
