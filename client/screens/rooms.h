/* The browser of a server's rooms. */
#ifndef CLIENT_SCREENS_ROOMS_H
#define CLIENT_SCREENS_ROOMS_H

#include "client/screens/sheet.h"

/* A row for a room, on which the sheet's other key means "watch". */
void rooms_add_row(struct sheet *sheet, const struct room_summary *room, const char *indent,
                   row_action *act, int32_t argument);

#endif
