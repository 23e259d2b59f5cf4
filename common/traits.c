#include "common/traits.h"

#include "common/language.h"
#include "common/limits.h"

const char *const rules_names[RULES_COUNT + 1] = {
    [RULES_MODERN] = N_("modern"),
    [RULES_CLASSIC] = N_("classic"),
    [RULES_LEAGUE] = N_("league"),
};

const char *const spin_rule_names[] = {N_("none"), "T", N_("all"), NULL};

/* A preset that has been released never changes, because replays depend on it. */
// clang-format off
const struct rules_traits rules_table[RULES_COUNT] = {
    /*           previews hold   spins       attack mess delay cap level */
    [RULES_MODERN]  = {{5, true,  SPINS_T,    100,   0,   30,   8,  1}, .deals_any_turn = false},
    [RULES_CLASSIC] = {{1, false, SPINS_NONE, 100,   0,   30,   8,  1}, .deals_any_turn = true},
    [RULES_LEAGUE]  = {{5, true,  SPINS_ALL,  100,   0,   20,   8,  1}, .deals_any_turn = false},
};
// clang-format on

const char *const mode_names[MODE_COUNT + 1] = {
    [MODE_VERSUS] = N_("versus"),     [MODE_MARATHON] = N_("marathon"),
    [MODE_SPRINT] = N_("sprint"),     [MODE_ULTRA] = N_("ultra"),
    [MODE_ENDLESS] = N_("endless"),   [MODE_DIG] = N_("dig"),
    [MODE_PRACTICE] = N_("practice"), [MODE_PARTY] = N_("party"),
    [MODE_BOSS] = N_("boss"),
};

const char *const difficulty_names[] = {N_("easy"), N_("normal"), N_("hard"), NULL};

const struct boss_traits boss_table[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {1, 350, 108},
    [DIFFICULTY_NORMAL] = {2, 700, 113},
    [DIFFICULTY_HARD] = {3, 1350, 118},
};

const struct mode_traits mode_table[MODE_COUNT] = {
    [MODE_VERSUS] = {.level_ticks = 30 * TICKS_PER_SECOND, .battle = true},
    [MODE_MARATHON] = {.level_lines = 10, .goal_lines = 150},
    [MODE_SPRINT] = {.goal_lines = 40, .goals = {20, 40, 100}, .ranked_by_time = true},
    [MODE_ULTRA] = {.goal_ticks = 120 * TICKS_PER_SECOND},
    [MODE_ENDLESS] = {.level_lines = 10},
    [MODE_DIG] = {.goal_lines = 10, .goals = {10, 18, 100}, .ranked_by_time = true, .digs = true},
    [MODE_PRACTICE] = {.practice = true},
    [MODE_PARTY] = {.battle = true, .party = true},
    [MODE_BOSS] = {.battle = true, .party = true, .has_boss = true},
};

struct game_names game_names(enum rules rules, enum mode mode)
{
    return (struct game_names){rules_names[rules], mode_names[mode]};
}

bool mode_offers_goals(enum mode mode)
{
    return mode_table[mode].goals[0] > 0;
}

int32_t mode_goal(enum mode mode, int32_t goal)
{
    if (!mode_offers_goals(mode)) {
        return 0;
    }
    return goal > 0 ? goal : mode_table[mode].goal_lines;
}

bool mode_goal_is_usual(enum mode mode, int32_t goal)
{
    return mode_goal(mode, goal) == mode_goal(mode, 0);
}

int32_t mode_step_goal(enum mode mode, int32_t goal, int direction)
{
    const int32_t *goals = mode_table[mode].goals;
    goal = mode_goal(mode, goal);
    for (int i = 0; i < MODE_GOALS; i++) {
        if (direction < 0 && goals[MODE_GOALS - 1 - i] < goal) {
            return goals[MODE_GOALS - 1 - i];
        }
        if (direction > 0 && goals[i] > goal) {
            return goals[i];
        }
    }
    return goals[direction < 0 ? MODE_GOALS - 1 : 0];
}

enum mode mode_step_battle(enum mode mode, int direction)
{
    do {
        mode = (enum mode)step_around((int32_t)mode, direction, 0, MODE_COUNT - 1);
    } while (!mode_table[mode].battle);
    return mode;
}
