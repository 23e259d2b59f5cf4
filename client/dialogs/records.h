/* What a server remembers: standings, personal bests and replays. */
#ifndef CLIENT_DIALOGS_RECORDS_H
#define CLIENT_DIALOGS_RECORDS_H

#include "client/widgets/page.h"

/* The top of the table that suits the room's game: ratings for a battle, else personal bests. */
void records_draw_panel(struct scene *scene, struct rect box, const struct session *session);

/* The keys of a menu that is a dialog in a room, and the base page when the main menu opens it. */
void records_key(struct app *app, const struct stroke *stroke, enum control control);

#endif
