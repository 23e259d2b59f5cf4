#include "common/settings.h"

#include <assert.h>
#include <string.h>

#include "common/limits.h"

static_assert(sizeof(enum mode) == sizeof(int32_t), "choices are read and written as int32_t");

static bool is_battle(enum mode mode)
{
    return mode_table[mode].battle;
}

// clang-format off
#define ROW(member, words, kind) \
    .name = #member, .label = (words), .offset = offsetof(struct settings, member), \
    .type = SETTING_TYPE_##kind

const struct setting setting_table[SETTING_COUNT] = {
    [SETTING_RULES] = {ROW(rules, "Rules", CHOICE),
        .choices = rules_names, .max = RULES_COUNT - 1, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_MODE] = {ROW(mode, "Mode", CHOICE),
        .choices = mode_names, .max = MODE_COUNT - 1, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_GOAL] = {ROW(goal, "Goal", NUMBER), .applies = mode_offers_goals, .optional = true,
        .min = 1, .max = GOAL_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_FIRST_TO] = {ROW(first_to, "First to", NUMBER),
        .min = 1, .max = 99, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_TEAMS] = {ROW(teams, "Teams", NUMBER), .applies = is_battle,
        .max = TEAMS_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_MAX_PLAYERS] = {ROW(max_players, "Player limit", NUMBER),
        .min = 1, .max = ROOM_PLAYERS_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_SUDDEN_DEATH] = {ROW(sudden_death, "Sudden death (s)", NUMBER), .applies = is_battle,
        .max = 3600, .step = 30, .ranked = RANKED_AT_ANY},
    [SETTING_GRAVITY] = {ROW(gravity, "Gravity", FLAG),
        .max = 1, .step = 1, .ranked = RANKED_AT_DEFAULT},
    [SETTING_SEED] = {ROW(seed, "Seed", SEED),
        .ranked = RANKED_AT_DEFAULT},
};
// clang-format on

struct settings settings_default(void)
{
    return (struct settings){
        .rules = RULES_MODERN,
        .mode = MODE_VERSUS,
        .first_to = 1,
        .max_players = ROOM_PLAYERS_MAX,
        .sudden_death = 180,
        .gravity = true,
    };
}

int32_t settings_get(const struct settings *settings, enum setting_id id)
{
    const struct setting *row = &setting_table[id];
    const void *place = (const char *)settings + row->offset;
    assert(row->type != SETTING_TYPE_SEED);
    return row->type == SETTING_TYPE_FLAG ? *(const bool *)place : *(const int32_t *)place;
}

void settings_set(struct settings *settings, enum setting_id id, int32_t value)
{
    const struct setting *row = &setting_table[id];
    void *place = (char *)settings + row->offset;
    assert(row->type != SETTING_TYPE_SEED);
    assert((value >= row->min && value <= row->max) || (row->optional && value == 0));
    if (row->type == SETTING_TYPE_FLAG) {
        *(bool *)place = value != 0;
    } else {
        *(int32_t *)place = value;
    }
}

void settings_apply(struct settings *settings, const struct settings_patch *patch)
{
    if ((patch->given & 1U << SETTING_MODE) && patch->values.mode != settings->mode) {
        settings->max_players = mode_table[patch->values.mode].battle ? ROOM_PLAYERS_MAX : 1;
        settings->goal = 0;
    }
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (!(patch->given & 1U << id)) {
            continue;
        }
        if (id == SETTING_SEED) {
            memcpy(settings->seed, patch->values.seed, sizeof settings->seed);
        } else {
            settings_set(settings, id, settings_get(&patch->values, id));
        }
    }
    settings->goal = mode_goal(settings->mode, settings->goal);
}

bool settings_offer(const struct settings *settings, enum setting_id id)
{
    return !setting_table[id].applies || setting_table[id].applies(settings->mode);
}

int32_t settings_goal_lines(const struct settings *settings)
{
    const int32_t goal = mode_goal(settings->mode, settings->goal);
    return goal > 0 ? goal : mode_table[settings->mode].goal_lines;
}

bool settings_use_teams(const struct settings *settings)
{
    return mode_table[settings->mode].battle && settings->teams >= 2;
}

int32_t settings_sudden_death_tick(const struct settings *settings)
{
    const bool applies = mode_table[settings->mode].battle && settings->gravity;
    return applies ? settings->sudden_death * TICKS_PER_SECOND : 0;
}

static bool is_default(const struct settings *settings, enum setting_id id)
{
    const struct settings defaults = settings_default();
    if (setting_table[id].type == SETTING_TYPE_SEED) {
        return strcmp(settings->seed, defaults.seed) == 0;
    }
    return settings_get(settings, id) == settings_get(&defaults, id);
}

bool settings_are_ranked(const struct settings *settings)
{
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (setting_table[id].ranked == RANKED_AT_DEFAULT && !is_default(settings, id)) {
            return false;
        }
    }
    return !mode_table[settings->mode].practice;
}
