#include "common/bot/level.h"

#include <assert.h>

enum {
    TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND,
    GAPS_PER_PIECE = 8, /* enough for nearly every route */
    ACTION_GAP_MAX = 12,
};

// clang-format off
static const struct bot_level levels[BOT_LEVEL_MAX] = {
    /* modern           classic          league     depth width slips variety foresees spins piece gap drops */
    {{&weights_steady, &weights_steady, &weights_steady}, 1,   1, 45,   100,   false,  false, 100, 12, false},
    {{&weights_steady, &weights_steady, &weights_steady}, 2,   3, 15,   100,   false,  false,  60,  8, false},
    {{&weights_sharp,  &weights_steady, &weights_league}, 3,   5,  3,   100,   false,  true,   38,  5, false},
    {{&weights_sharp,  &weights_steady, &weights_league}, 5,  14,  0,   100,   false,  true,   24,  3, false},
    {{&weights_wary,   &weights_steady, &weights_league}, 6,  72,  0,   100,   true,   true,   15,  2, false},
};
// clang-format on

const struct bot_level *bot_level(int level)
{
    assert(level >= 1 && level <= BOT_LEVEL_MAX);
    return &levels[level - 1];
}

struct bot_level bot_level_at_pace(const struct bot_level *level, int pace)
{
    struct bot_level paced = *level;
    if (pace > 0) {
        paced.piece_ticks = (TICKS_PER_MINUTE + pace / 2) / pace;
        paced.action_gap =
            clamp_int((paced.piece_ticks + GAPS_PER_PIECE / 2) / GAPS_PER_PIECE, 1, ACTION_GAP_MAX);
    }
    return paced;
}
