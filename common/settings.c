#include "common/settings.h"

#include <assert.h>
#include <string.h>

#include "common/limits.h"

static_assert(sizeof(enum mode) == sizeof(int32_t), "choices are read and written as int32_t");

const char *const rules_names[] = {"modern", "classic", NULL};
const char *const mode_names[] = {"versus", "marathon", "sprint", "ultra", "endless", NULL};

#define ROW(member, words, kind, low, high, by, names)                                             \
    {                                                                                              \
        .name = #member, .label = (words), .offset = offsetof(struct settings, member),            \
        .type = SETTING_TYPE_##kind, .min = (low), .max = (high), .step = (by), .choices = (names) \
    }

const struct setting setting_table[SETTING_COUNT] = {
    [SETTING_RULES] = ROW(rules, "Rules", CHOICE, 0, RULES_COUNT - 1, 1, rules_names),
    [SETTING_MODE] = ROW(mode, "Mode", CHOICE, 0, MODE_COUNT - 1, 1, mode_names),
    [SETTING_FIRST_TO] = ROW(first_to, "First to", NUMBER, 1, 99, 1, NULL),
    [SETTING_TEAMS] = ROW(teams, "Teams", NUMBER, 0, TEAMS_MAX, 1, NULL),
    [SETTING_MAX_PLAYERS] = ROW(max_players, "Player limit", NUMBER, 1, ROOM_PLAYERS_MAX, 1, NULL),
    [SETTING_SUDDEN_DEATH] = ROW(sudden_death, "Sudden death (s)", NUMBER, 0, 3600, 30, NULL),
    [SETTING_GRAVITY] = ROW(gravity, "Gravity", FLAG, 0, 1, 1, NULL),
    [SETTING_SEED] = ROW(seed, "Seed", SEED, 0, 0, 0, NULL),
};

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
    assert(row->type != SETTING_TYPE_SEED && value >= row->min && value <= row->max);
    if (row->type == SETTING_TYPE_FLAG) {
        *(bool *)place = value != 0;
    } else {
        *(int32_t *)place = value;
    }
}

void settings_apply(struct settings *settings, const struct settings_patch *patch)
{
    if ((patch->given & 1U << SETTING_MODE) && patch->values.mode != settings->mode) {
        settings->max_players = patch->values.mode == MODE_VERSUS ? ROOM_PLAYERS_MAX : 1;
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
}

bool settings_use_teams(const struct settings *settings)
{
    return settings->mode == MODE_VERSUS && settings->teams >= 2;
}
