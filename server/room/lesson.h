/* A room's lesson, and how far each player has come with its outline. */
#ifndef SERVER_ROOM_LESSON_H
#define SERVER_ROOM_LESSON_H

#include "common/coach/outline.h"
#include "server/room/room.h"

/* Before each countdown, once the room has its seed. Its `lesson` is then NULL, or one allocation.
 */
void lesson_prepare(struct room *room);

/* What the round's rules are to be given: the room's settings, with any lesson's start. */
const struct settings *lesson_settings(const struct room *room);

/* Follows the players of a match that has just been made from those settings. */
void lesson_begin(struct room *room, struct match *match);

/* What a player has left to build. Returns false if there is nothing, or they have gone astray. */
bool lesson_outline(const struct member *member, const struct engine *engine,
                    struct outline *outline);

bool lesson_is_drill(const struct room *room);

#endif
