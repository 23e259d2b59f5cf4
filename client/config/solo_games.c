#include "client/config/solo_games.h"

#include <string.h>

#include "common/language.h"

// clang-format off
const struct solo_offer solo_games[SOLO_COUNT] = {
    [SOLO_MARATHON] = {"marathon", N_("Marathon"), N_("150 lines, ever faster"), RULES_MODERN, MODE_MARATHON},
    [SOLO_SPRINT] = {"sprint", N_("Sprint"), N_("{0} lines against the clock"), RULES_MODERN, MODE_SPRINT},
    [SOLO_DIG] = {"dig", N_("Dig"), N_("{0} rows of messy garbage"), RULES_MODERN, MODE_DIG},
    [SOLO_ULTRA] = {"ultra", N_("Ultra"), N_("the best score in 2 minutes"), RULES_MODERN, MODE_ULTRA},
    [SOLO_ENDLESS] = {"endless", N_("Endless"), N_("ever faster, until you top out"), RULES_MODERN, MODE_ENDLESS},
    [SOLO_CLASSIC] = {"classic", N_("Classic"), N_("the old rules, without end"), RULES_CLASSIC, MODE_ENDLESS},
    [SOLO_PRACTICE] = {"practice", N_("Practice"), N_("undo, hints and set boards"), RULES_MODERN, MODE_PRACTICE},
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

struct words solo_games_list(void)
{
    const char *names[SOLO_COUNT + 1] = {NULL};
    for (int game = 0; game < SOLO_COUNT; game++) {
        names[game] = solo_games[game].name;
    }
    return names_join(names);
}

struct settings_patch solo_game_settings(enum solo_game game, int32_t goal)
{
    const struct solo_offer *offer = &solo_games[game];
    return (struct settings_patch){
        .given =
            1U << SETTING_RULES | 1U << SETTING_MODE | 1U << SETTING_GOAL | 1U << SETTING_GRAVITY,
        .values = {.rules = offer->rules,
                   .mode = offer->mode,
                   .goal = goal,
                   .gravity = !mode_table[offer->mode].practice},
    };
}
