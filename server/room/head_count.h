/* Who is seated, present and ready in a room, and whether that is enough for a round. */
#ifndef SERVER_ROOM_HEAD_COUNT_H
#define SERVER_ROOM_HEAD_COUNT_H

#include "server/room/room.h"

/* Some of a room's players, counted as sides: each team is one, and so is each player without. */
struct sides {
    int players, sides;
    bool has_team[TEAMS_MAX + 1];
};

struct head_count {
    struct sides seated, present, ready;
    bool human_is_seated, human_is_ready, human_is_connected;
};

struct head_count head_count_of(const struct room *room);

/* A battle without a boss, and any tournament match, needs two sides. */
int head_count_sides_needed(const struct room *room);
bool head_count_is_enough(const struct room *room, struct sides sides);

/* Whether all who are here are ready. Bots always are, so they wait for a person whose seat is
 * held. */
bool head_count_is_all_ready(const struct head_count *heads);

#endif
