/* How a race against the clock stands. The model must be in a room. */
#ifndef CLIENT_MODEL_RACE_H
#define CLIENT_MODEL_RACE_H

#include "client/model/model.h"

/* The lines, or the rows of garbage, that a board has yet to clear. */
int32_t race_left(const struct model *model, const struct view *view);

/* The time of our best run in the room's game, if the server has told of one. */
struct maybe race_best(const struct model *model);

/* By how many ticks we were behind that run at our latest split; less than 0 if ahead. */
struct maybe race_behind(const struct model *model);

/* Whether a best is for the game and the goal that the room has. */
bool race_is_of_room(const struct best *best, const struct room_info *room);

#endif
