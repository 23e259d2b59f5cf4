/* A replay that is ready to be moved about in. The rules only run forward, so it keeps copies of
 * the match to start from, and a list of where each piece locks. Positions are those of
 * replay_runner.h. */
#ifndef SERVER_REPLAYS_REPLAY_INDEX_H
#define SERVER_REPLAYS_REPLAY_INDEX_H

#include "common/game/tally.h"
#include "server/replays/replay_runner.h"

enum {
    CHECKPOINTS_MAX = 512,
    CHECKPOINT_BYTES_MAX = 16 * 1024 * 1024, /* of them all */
};

/* The last moment of a piece, before the command or tick that locks it. */
struct lock {
    int32_t position, tick;
    struct finesse finesse;
};

/* In order of position. */
struct locks {
    struct lock *all;
    int32_t count;
};

struct seat_locks {
    struct locks every, faulty;
};

struct replay_index {
    struct replay replay;
    struct seat_locks *seats;
    struct replay_runner checkpoints[CHECKPOINTS_MAX]; /* about evenly spread, by cost */
    int checkpoint_count;
    bool is_live; /* its file is that of a round which is still being played */
};

/* Reads a file and checks it, as replay_runner_load() does. The index must then stay where it is.
 * Call replay_index_free() whatever the outcome; a zeroed index may be freed too. */
bool replay_index_load(const char *path, struct replay_index *index, struct failure *why);
void replay_index_free(struct replay_index *index);
void replay_index_destroy(struct replay_index *index); /* one on the heap, or NULL */

/* The same with few checkpoints, for a server that shows many. Its failures name no path. */
bool replay_index_load_lean(const char *path, struct replay_index *index, struct failure *why);

/* The same for a zeroed index whose `replay` has been put in already. */
bool replay_index_fill(struct replay_index *index, struct failure *why);

/* The latest checkpoint that is not past the position. */
const struct replay_runner *replay_index_checkpoint(const struct replay_index *index,
                                                    int32_t position);

/* How many of the locks lie before the position. */
int32_t locks_before(const struct locks *locks, int32_t position);

#endif
