/* Everything in which one rule set or one mode differs from another. There is one engine. */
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
    bool hold;
    bool spins;
};

struct mode_rules {
    int32_t level_ticks, level_lines; /* for each level; 0: these do not raise it */
    int32_t goal_ticks, goal_lines;   /* at which a board has finished; 0: never */
    bool battle;                      /* garbage is exchanged, and the last side left wins */
    bool ranked_by_time;              /* otherwise a race is ranked by score */
};

extern const struct ruleset ruleset_table[RULES_COUNT];
extern const struct mode_rules mode_table[MODE_COUNT];

#endif
