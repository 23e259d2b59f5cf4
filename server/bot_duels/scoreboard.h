/* What an arena's threads share: the next round to play, the results so far, and whether to stop.
 * Any thread may call any function between the first and the last. */
#ifndef SERVER_BOT_DUELS_SCOREBOARD_H
#define SERVER_BOT_DUELS_SCOREBOARD_H

#include <stdatomic.h>
#include <uv.h>

#include "common/util/buffer.h"
#include "server/bot_duels/terms.h"

struct side_score {
    int64_t wins, pieces, attack, forfeits;
    double cpu_seconds;
    int64_t timed_pieces; /* those for which the processor time is known */
    char program[BOT_PROGRAM_BYTES_MAX + 1];
};

/* Of one round, or a sum over finished rounds. */
struct arena_score {
    int64_t rounds, draws, ticks;
    struct side_score sides[ARENA_SIDES];
};

struct scoreboard {
    uv_mutex_t lock;
    atomic_int rounds_begun;
    atomic_bool stopped;
    struct failure cause; /* of the stop; read it once the threads have ended */
    struct arena_score score;
    struct buffer news;
};

void scoreboard_init(struct scoreboard *board);

void scoreboard_add(struct scoreboard *board, const struct arena_score *round);

/* Leaves a line for the main thread to print. */
void scoreboard_post(struct scoreboard *board, const char *line);

/* Has rounds that are under way given up, and no others begun. Only the first cause is kept. */
void scoreboard_stop(struct scoreboard *board, const char *cause);

/* Also hands over the lines that have been posted, for the caller to free. */
struct arena_score scoreboard_read(struct scoreboard *board, struct buffer *news);

void scoreboard_free(struct scoreboard *board);

#endif
