/* A room that shows a replay instead of hosting a game. Its round has no seats of its own, so
 * everyone in it is a spectator, and they share one clock. */
#ifndef SERVER_ROOM_PLAYBACK_H
#define SERVER_ROOM_PLAYBACK_H

#include "server/replays/replay_index.h"
#include "server/room/study.h"

/* A position of replay_runner.h, and the tick that it lies in. */
struct instant {
    int32_t position, tick;
};

struct playback {
    struct room *room;
    struct turn turn; /* while a seek is under way */
    const struct replay_index *index;
    struct replay_index *owned_index; /* set it to `index` to have that freed on closing */
    char file[NAME_BYTES_MAX + 1];    /* its name in the archive, or "" */
    struct replay_runner runner;      /* its match belongs to the room's round */
    /* On its way to `goal`, out of sight. It has no match unless a seek is under way. */
    struct replay_runner seeker;
    struct instant goal;
    int32_t speed;    /* percent */
    int32_t progress; /* percent of a tick, carried over */
    int32_t seat;     /* under review */
    int32_t marks[FAULT_MARKS_MAX];
    int32_t mark_count;
    struct study *study; /* of that seat, once one has been asked for; or NULL */
    bool wants_worst;    /* it goes to the worst mistake when the study is done */
};

/* Starts a new, empty room that has the replay's settings. The index must outlive it. */
void playback_open(struct room *room, const struct replay_index *index);
void playback_close(struct room *room);

void playback_tick(struct room *room);

/* A seek only begins here, and replaces any that is unfinished. Fails if the request names nobody
 * in the replay. */
bool playback_steer(struct room *room, const struct request *request, struct phrase *why);

/* Fills in the replay's players and position. `players` is where `info->players` points. */
void playback_describe(const struct room *room, struct room_info *info,
                       struct player_info *players);

#endif
