/* The log's lines about rounds, which name the players and the score. */
#ifndef SERVER_ROOM_ROOM_LOG_H
#define SERVER_ROOM_ROOM_LOG_H

#include "server/room/room.h"

/* Logs what the room's round does, such as "starts". */
void room_log_round(const struct room *room, const char *news);

#endif
