/* What one can do in a room: the lobby's menu, and the dialog that Escape opens in a round. */
#ifndef CLIENT_DIALOGS_ROOM_MENU_H
#define CLIENT_DIALOGS_ROOM_MENU_H

#include "client/widgets/menu.h"

void room_menu_fill(struct app *app, struct menu *menu);

/* Toggles our ready flag, if we have a seat. */
void room_menu_toggle_ready(struct app *app);

/* Takes the keys for chat, help and leaving, and returns whether it was one. */
bool room_menu_shortcut(struct app *app, const struct stroke *stroke, enum control control);

/* False in a tournament's match that has been decided. */
bool room_menu_has_next_round(const struct model *model);

#endif
