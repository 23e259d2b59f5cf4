/* The browser of a server's rooms. */
#ifndef CLIENT_SCREENS_ROOMS_H
#define CLIENT_SCREENS_ROOMS_H

#include "client/screens/menu.h"

/* A row for a room, on which the menu's other key means "watch". */
void rooms_add_row(struct menu *menu, const struct room_summary *room, const char *indent,
                   row_action *act, int32_t argument);

#endif
