/* Pairs those who have asked for a duel. They wait on side boards, and wait no more when those end.
 */
#ifndef SERVER_ROOM_MATCHMAKER_H
#define SERVER_ROOM_MATCHMAKER_H

#include "server/room/rooms.h"

/* Seats a few pairs, each in a new one of `rooms`. Whoever has waited longest gets the nearest
 * rating. */
void matchmaker_sweep(struct rooms *side_rooms, struct rooms *rooms);

#endif
