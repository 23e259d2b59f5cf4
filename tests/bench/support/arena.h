/* Rounds between built-in bots, simulated as fast as they can think. */
#ifndef TESTS_BENCH_SUPPORT_ARENA_H
#define TESTS_BENCH_SUPPORT_ARENA_H

#include "common/bot/pilot.h"
#include "common/game/match.h"

struct arena {
    struct match *match;
    struct pilot *pilots; /* by seat */
    int count;
};

/* Seats one bot for each of the levels, which must outlive the arena. */
struct arena arena_create(struct settings settings, uint64_t seed,
                          const struct bot_level *const *levels, int count);
void arena_destroy(struct arena *arena);

/* Lets every bot think or act, then steps the match. */
void arena_step(struct arena *arena);

/* Steps until the match is over, or the first seat has locked that many pieces. */
void arena_play(struct arena *arena, int pieces);

/* The processor time that this thread has used. */
double arena_cpu_seconds(void);

#endif
