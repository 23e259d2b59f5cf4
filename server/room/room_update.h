/* The `room` message: building it, and pacing it. It grows with the room and goes to everyone in
 * it, so a large room's is made only at intervals. */
#ifndef SERVER_ROOM_ROOM_UPDATE_H
#define SERVER_ROOM_ROOM_UPDATE_H

#include "server/room/room.h"

/* Sends the room as it stands to one connected member. */
void room_update_send_to(struct member *member, enum room_cause cause);

/* Sends the room as it stands to every member, whatever its size: for a new phase. */
void room_update_send_to_all(struct room *room);

/* Sends what is due. */
void room_update_flush(struct room *room);

#endif
