/* What a server remembers: standings, personal bests and replays. */
#ifndef CLIENT_DIALOGS_RECORDS_H
#define CLIENT_DIALOGS_RECORDS_H

#include "client/widgets/page.h"

/* The top of the table that suits the room's game: ratings for a battle, else personal bests. */
void records_draw_panel(struct scene *scene, struct rect box, const struct session *session);

#endif
