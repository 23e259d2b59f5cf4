/* A room that shows a replay instead of hosting a game. Its round has no seats of its own, so
 * everyone in it is a spectator, and they share one clock. */
#ifndef SERVER_ROOM_PLAYBACK_H
#define SERVER_ROOM_PLAYBACK_H

#include "server/archive/replay_runner.h"
#include "server/room/room.h"

struct playback {
    struct replay_runner runner; /* its match belongs to the room's round */
    int32_t speed;               /* percent */
    int32_t progress;            /* percent of a tick, carried over */
};

/* Starts a new, empty room that has the replay's settings. The replay must have passed
 * replay_runner_check(), and outlive it. */
void playback_open(struct room *room, const struct replay *replay);
void playback_close(struct room *room);

void playback_tick(struct room *room);
void playback_steer(struct room *room, const struct request *request);

/* Fills in the replay's players and position. `players` is where `info->players` points. */
void playback_describe(const struct room *room, struct room_info *info,
                       struct player_info *players);

#endif
