/* The browser of a server's rooms. */
#ifndef CLIENT_DIALOGS_ROOMS_H
#define CLIENT_DIALOGS_ROOMS_H

#include "client/widgets/menu.h"

/* A row for a room, on which the menu's other key means "watch". */
struct menu_row *rooms_add_row(struct menu *menu, const struct room_summary *room,
                               const char *indent, row_action *act, int32_t argument);

#endif
