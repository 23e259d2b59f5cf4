/* All the rooms of a server: finding and listing them, and giving them their time. */
#ifndef SERVER_ROOM_ROOMS_H
#define SERVER_ROOM_ROOMS_H

#include "server/room/room.h"

struct bots_in_use {
    int32_t all, outside;
};

void rooms_init(struct rooms *rooms);

/* In any letter case. */
struct room *rooms_find(struct rooms *rooms, const char *name);

struct room *rooms_find_by_key(struct rooms *rooms, uint64_t key);

/* What outsiders may know of a room. It points into the room and its people. */
struct room_summary room_summarise(const struct room *room);

/* Fills in the busiest rooms, and returns how many. `total` gets the number of all rooms. */
int rooms_list(struct rooms *rooms, struct room_summary *summaries, int capacity, int32_t *total);

/* A bot that has left its room still counts among `all` while its board does: until the round ends.
 */
struct bots_in_use rooms_count_bots(const struct rooms *rooms);

/* Acts on the deadlines of waiting rooms. The others have ticks. */
void rooms_sweep(struct rooms *rooms);

/* Advances every running room by one tick. */
void rooms_tick(struct rooms *rooms);

/* Appends what is due to the members' output, for each room that has been touched. */
void rooms_flush(struct rooms *rooms);

/* Holds every room's start, or lets it go. Each acts on that in its turn. */
void rooms_hold(struct rooms *rooms, bool held);

/* Gives every round its result, and starts no other. */
void rooms_stop(struct rooms *rooms);

/* Closes the rooms that are left. */
void rooms_close(struct rooms *rooms);

#endif
