/* Why a room has not started, and whether its round counts. */
#ifndef SERVER_ROOM_STATUS_H
#define SERVER_ROOM_STATUS_H

#include "server/room/room.h"

/* Says nothing unless the room is waiting. */
struct room_status status_of(const struct room *room);

/* Why a waiting room's next round will not count in the standings. House rules are always named;
 * other causes only where it could have counted, so not to a lone player of bots. */
struct phrase status_why_unrated(const struct room *room);

/* Whether a battle is being played that changes ratings. */
bool status_is_rated(const struct room *room);

#endif
