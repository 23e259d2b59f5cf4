/* Everything in which one rule set, or one version of it, differs from another. There is one
 * engine. */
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
    struct rotation (*rotate)(struct shape shape, enum action turn);
    struct award (*award)(struct clear clear, int level, struct streak *streak);
    int32_t (*row_time)(int level); /* microticks to fall one row */
    int32_t level_points;           /* score for each level; 0: the mode sets the level */
    uint8_t previews;
    uint8_t spawn_y;
    uint8_t soft_drop_points, hard_drop_points; /* for each row */
    bool spawn_falls;                           /* a new piece falls one row at once */
    bool lock_delay;                            /* without it, a piece locks when it cannot fall */
    bool spins;
};

/* A rule set as it was in a version of the rules, from 1 to RULES_VERSION. */
const struct ruleset *ruleset_for(enum rules rules, int32_t version);

#endif
