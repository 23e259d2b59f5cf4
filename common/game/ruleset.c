#include "common/game/ruleset.h"

/* Level n takes (0.8 - 0.007 (n - 1)) ^ (n - 1) seconds a row, until that is 20 rows a tick. */
static const int32_t modern_row_times[] = {
    60000000,
    47580000,
    37067760,
    28363748,
    21311816,
    15720213,
    11380635,
    8084084,
    5632935,
    3849095,
    2578575,
    1693061,
    1089200,
    686361,
    423517,
    255813,
    151205,
    87428,
    MICROTICKS_PER_TICK / 20,
};

static int32_t modern_row_time(int level)
{
    return modern_row_times[min_int(level, COUNT_OF(modern_row_times)) - 1];
}

static int32_t classic_row_time(int level)
{
    const int milliseconds = 300 - 20 * (min_int(level, 15) - 1);
    return milliseconds * (MICROTICKS_PER_TICK / 1000 * TICKS_PER_SECOND);
}

const struct ruleset ruleset_table[RULES_COUNT] = {
    [RULES_MODERN] =
        {
            .deal = randomizer_deal_bag,
            .rotate = rotation_modern,
            .award = scoring_modern,
            .row_time = modern_row_time,
            .previews = 5,
            .spawn_y = 20,
            .soft_drop_points = 1,
            .hard_drop_points = 2,
            .spawn_falls = true,
            .lock_delay = true,
            .hold = true,
            .spins = true,
        },
    [RULES_CLASSIC] =
        {
            .deal = randomizer_deal_classic,
            .rotate = rotation_classic,
            .award = scoring_classic,
            .row_time = classic_row_time,
            .level_points = 1000,
            .previews = 1,
            .spawn_y = 19,
        },
};

const struct mode_rules mode_table[MODE_COUNT] = {
    [MODE_VERSUS] = {.level_ticks = 30 * TICKS_PER_SECOND, .battle = true},
    [MODE_MARATHON] = {.level_lines = 10, .goal_lines = MARATHON_LINES},
    [MODE_SPRINT] = {.goal_lines = SPRINT_LINES, .ranked_by_time = true},
    [MODE_ULTRA] = {.goal_ticks = ULTRA_SECONDS * TICKS_PER_SECOND},
    [MODE_ENDLESS] = {.level_lines = 10},
};
