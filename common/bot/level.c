#include "common/bot/level.h"

#include <assert.h>

// clang-format off
static const struct bot_level levels[BOT_LEVEL_MAX] = {
    /* modern           classic        depth width slips piece gap */
    {{&weights_steady, &weights_steady}, 1,    1,   45,  100,  12},
    {{&weights_steady, &weights_steady}, 2,    3,   15,   60,   8},
    {{&weights_sharp,  &weights_steady}, 3,    5,    3,   38,   5},
    {{&weights_sharp,  &weights_steady}, 5,   14,    0,   24,   3},
    {{&weights_sharp,  &weights_steady}, 6,   56,    0,   15,   2},
};
// clang-format on

const struct bot_level *bot_level(int level)
{
    assert(level >= 1 && level <= BOT_LEVEL_MAX);
    return &levels[level - 1];
}
