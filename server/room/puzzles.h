/* "Try it again": an analysis's mistakes, one after another on a side board. The first piece that
 * locks is judged. A puzzle that is missed comes back at the end, and is kept for another day. */
#ifndef SERVER_ROOM_PUZZLES_H
#define SERVER_ROOM_PUZZLES_H

#include "server/room/study.h"

/* From a study that is done, and the lines that coach_db_list_puzzles() gave. NULL if
 * that makes none. */
struct puzzles *puzzles_create(const struct study *study, const char *stored);

/* Gives them to a side board's room, which then owns them, and sets up the first. */
void puzzles_open(struct room *room, struct puzzles *puzzles);

/* Once the room's round has gone. It may have none. */
void puzzles_close(struct room *room);

/* These are for a room that has them. puzzles_next() returns false if there are no more. */
void puzzles_restart(struct room *room);
bool puzzles_next(struct room *room);

/* The level to give a hint by. Taking one counts as a miss. */
const struct bot_level *puzzles_take_hint(struct room *room);

#endif
