/* The process of an outside bot that has a seat. It runs for as long as the bot is in the room, so
 * that it has loaded by the time a round starts. The room and the log are told if it fails. */
#ifndef SERVER_ROOM_OUTSIDE_BOT_H
#define SERVER_ROOM_OUTSIDE_BOT_H

#include "server/room/room.h"

/* Starts the member's process, if they are an outside bot and it has failed or has yet to start. */
void outside_bot_prepare(struct member *member);

/* The name and version that the member's process has given, or NULL. */
const char *outside_bot_program(const struct member *member);

#endif
