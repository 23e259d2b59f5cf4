/* The built-in bots' levels: how well each thinks and how fast it moves. */
#ifndef COMMON_BOT_LEVEL_H
#define COMMON_BOT_LEVEL_H

#include "common/bot/weights.h"
#include "common/limits.h"
#include "common/settings.h"

struct bot_level {
    const struct weights *weights[RULES_COUNT];
    int depth;       /* pieces to place in thought, if that many are known */
    int width;       /* boards kept after each; with the depth, it bounds the work */
    int slip_chance; /* percent of pieces that are judged carelessly */
    int variety;     /* how much value it gives up to open differently from others of its level */
    bool foresees;   /* it allows for garbage that ripens while it moves */
    bool spins_any;  /* it looks for other spins than a T's, where they count */
    int piece_ticks; /* from one drop to the next, on average */
    int action_gap;  /* ticks from one action to the next */
    bool drops_only; /* it never tucks or spins a piece */
};

/* About how many boards one search expands. */
static inline int bot_level_work(const struct bot_level *level)
{
    return level->depth * level->width;
}

/* From 1 to BOT_LEVEL_MAX. */
const struct bot_level *bot_level(int level);

/* The level with its hands set to that many pieces a minute. 0 keeps its own pace. */
struct bot_level bot_level_at_pace(const struct bot_level *level, int pace);

#endif
