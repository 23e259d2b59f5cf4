/* The analysis of one player of a replay that a room shows. The replay is played through a slice at
 * a time, and then each piece is assessed off the loop. All studies together get one room's share
 * of the searches. */
#ifndef SERVER_ROOM_STUDY_H
#define SERVER_ROOM_STUDY_H

#include "common/coach/analysis.h"
#include "server/replays/replay_runner.h"
#include "server/room/guide.h"
#include "server/support/pool.h"

struct study {
    struct room *room;
    void (*done)(struct room *room);
    int seat;
    struct turn turn;
    struct replay_runner runner; /* has no match once it has been played through */
    struct search_job *jobs[POOL_SEARCH_THREADS];
    int asked; /* how many of the pieces have been given to a job */
    struct analysis analysis;
    bool is_done;
    int32_t mistakes[MISTAKES_MAX]; /* as analysis_mistakes() gives them */
    int mistake_count;
};

/* The replay must outlive it. `done` is called later. */
struct study *study_start(struct room *room, const struct replay *replay, int seat,
                          void (*done)(struct room *room));

/* It may be NULL. */
void study_stop(struct study *study);

/* Where a piece, from 0, stands among the mistakes; or -1. */
int study_rank(const struct study *study, int32_t piece);

/* `piece` is the one that is about to lock, or -1. */
void study_describe(const struct study *study, int32_t piece, struct guide *guide);

#endif
