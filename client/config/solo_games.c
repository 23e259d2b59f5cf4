#include "client/config/solo_games.h"

#include <string.h>

// clang-format off
const struct solo_offer solo_games[SOLO_COUNT] = {
    [SOLO_MARATHON] = {"marathon", "Marathon", "150 lines, ever faster", RULES_MODERN, MODE_MARATHON},
    [SOLO_SPRINT] = {"sprint", "Sprint", "lines against the clock", RULES_MODERN, MODE_SPRINT},
    [SOLO_DIG] = {"dig", "Dig", "rows of messy garbage", RULES_MODERN, MODE_DIG},
    [SOLO_ULTRA] = {"ultra", "Ultra", "the best score in 2 minutes", RULES_MODERN, MODE_ULTRA},
    [SOLO_ENDLESS] = {"endless", "Endless", "ever faster, until you top out", RULES_MODERN, MODE_ENDLESS},
    [SOLO_CLASSIC] = {"classic", "Classic", "the old rules, without end", RULES_CLASSIC, MODE_ENDLESS},
};
// clang-format on

int solo_game_find(const char *name)
{
    for (int game = 0; game < SOLO_COUNT; game++) {
        if (strcmp(solo_games[game].name, name) == 0) {
            return game;
        }
    }
    return -1;
}

const char *solo_games_list(void)
{
    static char list[128];
    const char *names[SOLO_COUNT + 1] = {NULL};
    for (int game = 0; game < SOLO_COUNT; game++) {
        names[game] = solo_games[game].name;
    }
    names_join(names, list, sizeof list);
    return list;
}

struct settings_patch solo_game_settings(enum solo_game game, int32_t goal)
{
    return (struct settings_patch){
        .given = 1U << SETTING_RULES | 1U << SETTING_MODE | 1U << SETTING_GOAL,
        .values = {.rules = solo_games[game].rules, .mode = solo_games[game].mode, .goal = goal},
    };
}
