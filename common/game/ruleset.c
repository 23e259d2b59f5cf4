#include "common/game/ruleset.h"

#include <assert.h>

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

/* A row that has been released never changes, because replays depend on it. To change an outcome,
 * raise RULES_VERSION and add a row below the old one. */
static const struct ruleset rulesets[] = {
    {
        .rules = RULES_MODERN,
        .since = 1,
        .deal = randomizer_deal_bag,
        .turning = &turning_modern,
        .scoring = &scoring_modern,
        .row_time = modern_row_time,
        .spawn_y = 20,
        .soft_drop_points = 1,
        .hard_drop_points = 2,
        .spawn_falls = true,
        .lock_delay = true,
    },
    {
        .rules = RULES_CLASSIC,
        .since = 1,
        .deal = randomizer_deal_classic,
        .turning = &turning_classic,
        .scoring = &scoring_classic,
        .row_time = classic_row_time,
        .level_points = 1000,
        .spawn_y = 19,
    },
    {
        .rules = RULES_LEAGUE,
        .since = 1,
        .deal = randomizer_deal_bag,
        .turning = &turning_league,
        .scoring = &scoring_league,
        .row_time = modern_row_time,
        .opening_pieces = 14,
        .spawn_y = 20,
        .soft_drop_points = 1,
        .hard_drop_points = 2,
        .spawn_falls = true,
        .lock_delay = true,
        .is_lenient = true,
    },
};

const struct ruleset *ruleset_for(enum rules rules, int32_t version)
{
    const struct ruleset *found = NULL;
    for (int i = 0; i < COUNT_OF(rulesets); i++) {
        if (rulesets[i].rules == rules && rulesets[i].since <= version) {
            found = &rulesets[i];
        }
    }
    assert(found && version <= RULES_VERSION);
    return found;
}
