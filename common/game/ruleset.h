/* Everything in which one rule set, or one version of it, differs from another, but for what a
 * house rule can change, which is in traits.h. There is one engine. */
#ifndef COMMON_GAME_RULESET_H
#define COMMON_GAME_RULESET_H

#include "common/game/randomizer.h"
#include "common/game/rotation.h"
#include "common/game/scoring.h"

/* Gravity is timed in millionths of a tick. */
enum {
    MICROTICKS_PER_TICK = 1000 * 1000
};

struct ruleset {
    enum rules rules;
    int32_t since; /* the first version of the rules in which it behaves like this */
    struct shape (*deal)(struct randomizer *randomizer);
    const struct turning *turning;
    const struct scoring *scoring;
    int32_t (*row_time)(int level); /* microticks to fall one row */
    int32_t level_points;           /* score for each level; 0: the mode sets the level */
    uint8_t opening_pieces;         /* in so many, an attack may cancel twice its rows */
    uint8_t spawn_y;
    uint8_t soft_drop_points, hard_drop_points; /* for each row */
    bool spawn_falls;                           /* a new piece falls one row at once */
    bool lock_delay;                            /* without it, a piece locks when it cannot fall */
    bool is_lenient; /* a lock above the field loses nothing, and a clear makes room to appear */
};

/* A rule set as it was in a version of the rules, from 1 to RULES_VERSION. */
const struct ruleset *ruleset_for(enum rules rules, int32_t version);

#endif
