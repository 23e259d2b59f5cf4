#include "common/settings.h"

#include <assert.h>
#include <string.h>

#include "common/language.h"
#include "common/limits.h"
#include "common/view.h"

static_assert(sizeof(enum mode) == sizeof(int32_t), "choices are read and written as int32_t");

static bool is_battle(enum mode mode)
{
    return mode_table[mode].battle;
}

static bool is_party(enum mode mode)
{
    return mode_table[mode].party;
}

static bool is_to_the_last(enum mode mode)
{
    return is_battle(mode) && !is_party(mode);
}

static bool has_boss(enum mode mode)
{
    return mode_table[mode].has_boss;
}

static bool has_teams(enum mode mode)
{
    return is_battle(mode) && !has_boss(mode);
}

static bool is_practice(enum mode mode)
{
    return mode_table[mode].practice;
}

static bool has_levels(enum mode mode)
{
    return !is_practice(mode);
}

// clang-format off
#define ROW(member, words, kind) \
    .name = #member, .label = (words), .offset = offsetof(struct settings, member), \
    .size = sizeof((struct settings *)0)->member, .type = SETTING_TYPE_##kind
#define HOUSE_RULE(member, words, kind) \
    .name = #member, .label = (words), .offset = offsetof(struct settings, house.member), \
    .size = sizeof(int32_t), .type = SETTING_TYPE_##kind

const struct setting setting_table[SETTING_COUNT] = {
    [SETTING_RULES] = {ROW(rules, N_("Rules"), CHOICE),
        .help = N_("How pieces are dealt, turned and scored"),
        .choices = rules_names, .max = RULES_COUNT - 1, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_MODE] = {ROW(mode, N_("Mode"), CHOICE),
        .help = N_("A battle, a party, or a race for time or score"),
        .choices = mode_names, .max = MODE_COUNT - 1, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_GOAL] = {ROW(goal, N_("Goal"), NUMBER), .applies = mode_offers_goals, .optional = true,
        .help = N_("Lines to clear, or rows to dig. Press Enter to type a number"),
        .min = 1, .max = GOAL_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_SECONDS] = {ROW(seconds, N_("Length (s)"), NUMBER), .applies = is_party, .lapses = true,
        .help = N_("How long a round lasts"),
        .min = 10, .max = 600, .step = 10},
    [SETTING_DIFFICULTY] = {ROW(difficulty, N_("Difficulty"), CHOICE), .applies = has_boss,
        .help = N_("How hard the boss hits, and how much it can take"), .lapses = true,
        .choices = difficulty_names, .max = DIFFICULTY_COUNT - 1, .step = 1},
    [SETTING_SURPRISES] = {ROW(surprises, N_("Surprises"), FLAG), .applies = is_party, .lapses = true,
        .help = N_("Clearing a line now and then brings a gift"),
        .max = 1, .step = 1},
    [SETTING_FIRST_TO] = {ROW(first_to, N_("First to"), NUMBER),
        .help = N_("How many rounds you must win"),
        .min = 1, .max = FIRST_TO_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_TEAMS] = {ROW(teams, N_("Teams"), NUMBER), .applies = has_teams,
        .help = N_("Pick sides under Players"), .zero = N_("none"),
        .max = TEAMS_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_MAX_PLAYERS] = {ROW(max_players, N_("Player limit"), NUMBER),
        .help = N_("Anyone past the limit can still watch"),
        .min = 1, .max = ROOM_PLAYERS_MAX, .step = 1, .ranked = RANKED_AT_ANY},
    [SETTING_SUDDEN_DEATH] = {ROW(sudden_death, N_("Sudden death (s)"), NUMBER),
        .help = N_("When rows that cannot be cleared start to rise"), .zero = N_("never"),
        .applies = is_to_the_last,
        .max = 3600, .step = 30, .ranked = RANKED_AT_ANY},
    [SETTING_HELP] = {ROW(help, N_("Automatic help"), FLAG), .applies = is_to_the_last, .lapses = true,
        .help = N_("Weaker players get help, as in a party. Not rated"),
        .max = 1, .step = 1},
    [SETTING_GRAVITY] = {ROW(gravity, N_("Gravity"), FLAG),
        .help = N_("Off: nothing falls until it is dropped"),
        .max = 1, .step = 1, .ranked = RANKED_AT_DEFAULT},
    [SETTING_LEVEL] = {ROW(level, N_("Level"), NUMBER), .applies = is_practice, .optional = true,
        .help = N_("In practice: how fast pieces fall, with gravity on"), .lapses = true,
        .min = 1, .max = PRACTICE_LEVEL_MAX, .step = 1},
    [SETTING_SEED] = {ROW(seed, N_("Seed"), SEED),
        .help = N_("A fixed seed deals the same pieces every round"), .zero = N_("fresh each round"),
        .ranked = RANKED_AT_DEFAULT},
    [SETTING_BOARD] = {ROW(board, N_("Board"), FUMEN), .applies = is_practice,
        .help = N_("In practice: a fumen, or the name of a lesson"), .lapses = true},
    [SETTING_QUEUE] = {ROW(queue, N_("Queue"), PIECES), .applies = is_practice,
        .help = N_("In practice: the first pieces. [T]IO holds a T"), .zero = N_("random"), .lapses = true},
    [SETTING_PAGE] = {ROW(page, N_("Page"), NUMBER), .applies = is_practice, .optional = true,
        .help = N_("In practice: which page of the board"), .zero = N_("first"), .lapses = true,
        .min = 1, .max = START_PAGES_MAX, .step = 1},
    [SETTING_PREVIEWS] = {HOUSE_RULE(previews, N_("Previews"), NUMBER),
        .help = N_("How many of the next pieces are shown"),
        .max = PREVIEWS_MAX, .step = 1},
    [SETTING_HOLD] = {HOUSE_RULE(hold, N_("Hold"), FLAG), .needs_unturned_deal = true,
        .help = N_("Whether a piece can be put aside"),
        .max = 1, .step = 1},
    [SETTING_SPINS] = {HOUSE_RULE(spins, N_("Spins"), CHOICE), .needs_unturned_deal = true,
        .help = N_("Which pieces earn more when turned into place"),
        .choices = spin_rule_names, .max = SPINS_ALL, .step = 1},
    [SETTING_ATTACK_PERCENT] = {HOUSE_RULE(attack_percent, N_("Attack (%)"), NUMBER),
        .help = N_("How much garbage a clear sends. 100 is the usual"), .applies = is_battle,
        .max = 400, .step = 25},
    [SETTING_MESS] = {HOUSE_RULE(mess, N_("Messy garbage (%)"), NUMBER), .applies = is_battle,
        .help = N_("How often the hole moves within one attack"),
        .max = 100, .step = 10},
    [SETTING_GARBAGE_DELAY] = {HOUSE_RULE(garbage_delay, N_("Garbage delay (ticks)"), NUMBER),
        .help = N_("How long rows wait to rise. 60 is a second"), .applies = is_battle,
        .max = 4 * TICKS_PER_SECOND, .step = 10},
    [SETTING_GARBAGE_CAP] = {HOUSE_RULE(garbage_cap, N_("Garbage cap"), NUMBER), .applies = is_battle,
        .help = N_("The most rows that rise at once"),
        .min = 1, .max = FIELD_VISIBLE, .step = 1},
    [SETTING_START_LEVEL] = {HOUSE_RULE(start_level, N_("Starting level"), NUMBER),
        .help = N_("How fast pieces fall at first"), .applies = has_levels,
        .min = 1, .max = PRACTICE_LEVEL_MAX, .step = 1},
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
        .seconds = 120,
        .surprises = true,
    };
}

static size_t house_offset(enum setting_id id)
{
    return setting_table[id].offset - offsetof(struct settings, house);
}

static int32_t preset_of(enum rules rules, enum setting_id id)
{
    return *(const int32_t *)(const void *)((const char *)&rules_table[rules].preset +
                                            house_offset(id));
}

static bool rules_can_have(enum rules rules, enum setting_id id)
{
    return !setting_table[id].needs_unturned_deal || !rules_table[rules].deals_any_turn;
}

int32_t settings_get(const struct settings *settings, enum setting_id id)
{
    const struct setting *row = &setting_table[id];
    const void *place = (const char *)settings + row->offset;
    assert(!setting_is_text(row));
    if (setting_is_house_rule(id)) {
        const int32_t stored = *(const int32_t *)place;
        return stored > 0 ? stored - 1 : preset_of(settings->rules, id);
    }
    return row->type == SETTING_TYPE_FLAG ? *(const bool *)place : *(const int32_t *)place;
}

void settings_set(struct settings *settings, enum setting_id id, int32_t value)
{
    const struct setting *row = &setting_table[id];
    void *place = (char *)settings + row->offset;
    assert(!setting_is_text(row));
    assert((value >= row->min && value <= row->max) || (row->optional && value == 0));
    if (setting_is_house_rule(id)) {
        *(int32_t *)place = value + 1;
    } else if (row->type == SETTING_TYPE_FLAG) {
        *(bool *)place = value != 0;
    } else {
        *(int32_t *)place = value;
    }
}

void settings_step(struct settings *settings, enum setting_id id, int direction)
{
    const struct setting *row = &setting_table[id];
    int32_t value =
        step_around(settings_get(settings, id), direction * row->step, row->min, row->max);
    if (id == SETTING_TEAMS && value == 1) { /* one team is the same as none */
        value += direction;
    } else if (id == SETTING_GOAL) {
        value = mode_step_goal(settings->mode, settings->goal, direction);
    }
    settings_set(settings, id, value);
}

void settings_copy(struct settings *settings, const struct settings_patch *patch)
{
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        const struct setting *row = &setting_table[id];
        if (patch->given & 1U << id) {
            memcpy((char *)settings + row->offset, (const char *)&patch->values + row->offset,
                   row->size);
        }
    }
}

static void drop_idle_house_rules(struct settings *settings, uint32_t given)
{
    struct settings_patch dropped = {0};
    for (enum setting_id id = SETTING_PREVIEWS; id < SETTING_COUNT; id++) {
        const bool is_misfit = given >> id & 1 && !rules_can_have(settings->rules, id);
        if (settings_get(settings, id) == preset_of(settings->rules, id) ||
            !(settings_offer(settings, id) || is_misfit)) {
            dropped.given |= 1U << id;
        }
    }
    settings_copy(settings, &dropped);
}

void settings_apply(struct settings *settings, const struct settings_patch *patch)
{
    if ((patch->given & 1U << SETTING_MODE) && patch->values.mode != settings->mode) {
        settings->max_players = mode_table[patch->values.mode].battle ? ROOM_PLAYERS_MAX : 1;
        settings->goal = 0;
    }
    settings_copy(settings, patch);
    settings->goal = mode_goal(settings->mode, settings->goal);
    settings->level = max_int(settings->level, 1);
    settings->max_players =
        min_int(settings->max_players, ROOM_PLAYERS_MAX - has_boss(settings->mode));
    struct settings_patch lapsed = {.values = settings_default()};
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        lapsed.given |= (uint32_t)(setting_table[id].lapses && !settings_offer(settings, id)) << id;
    }
    settings_copy(settings, &lapsed);
    drop_idle_house_rules(settings, patch->given);
}

struct settings settings_to_practise(const struct settings *game)
{
    struct settings settings = settings_default();
    struct settings_patch patch = {1U << SETTING_RULES | 1U << SETTING_MODE | SETTINGS_HOUSE,
                                   *game};
    patch.values.mode = MODE_PRACTICE;
    settings_apply(&settings, &patch);
    settings.gravity = false;
    return settings;
}

const struct setting *settings_misfit(const struct settings *settings)
{
    for (enum setting_id id = SETTING_PREVIEWS; id < SETTING_COUNT; id++) {
        if (!rules_can_have(settings->rules, id) && settings_has_house_rule(settings, id)) {
            return &setting_table[id];
        }
    }
    return NULL;
}

struct house_rules settings_house_rules(const struct settings *settings)
{
    struct house_rules house;
    for (enum setting_id id = SETTING_PREVIEWS; id < SETTING_COUNT; id++) {
        const int32_t value = settings_get(settings, id);
        memcpy((char *)&house + house_offset(id), &value, sizeof value);
    }
    return house;
}

bool settings_have_house_rules(const struct settings *settings)
{
    return memcmp(&settings->house, &(struct house_rules){0}, sizeof settings->house) != 0;
}

bool settings_has_house_rule(const struct settings *settings, enum setting_id id)
{
    return setting_is_house_rule(id) && !settings_has_default(settings, id);
}

bool settings_suit_outside_bots(const struct settings *settings)
{
    return settings_get(settings, SETTING_HOLD) && settings_get(settings, SETTING_PREVIEWS) > 0;
}

bool settings_offer(const struct settings *settings, enum setting_id id)
{
    return rules_can_have(settings->rules, id) &&
           (!setting_table[id].applies || setting_table[id].applies(settings->mode));
}

int32_t settings_goal_lines(const struct settings *settings)
{
    const int32_t goal = mode_goal(settings->mode, settings->goal);
    return goal > 0 ? goal : mode_table[settings->mode].goal_lines;
}

int32_t settings_goal_ticks(const struct settings *settings)
{
    return is_party(settings->mode) ? settings->seconds * TICKS_PER_SECOND
                                    : mode_table[settings->mode].goal_ticks;
}

bool settings_use_teams(const struct settings *settings)
{
    return has_teams(settings->mode) && settings->teams >= 2;
}

bool settings_give_help(const struct settings *settings)
{
    return is_party(settings->mode) || settings->help;
}

int32_t settings_sudden_death_tick(const struct settings *settings)
{
    const bool applies = is_to_the_last(settings->mode) && settings->gravity;
    return applies ? settings->sudden_death * TICKS_PER_SECOND : 0;
}

bool settings_has_default(const struct settings *settings, enum setting_id id)
{
    const struct settings defaults = settings_default();
    const struct setting *row = &setting_table[id];
    return memcmp((const char *)settings + row->offset, (const char *)&defaults + row->offset,
                  row->size) == 0;
}

bool settings_are_ranked(const struct settings *settings)
{
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (setting_table[id].ranked == RANKED_AT_DEFAULT && !settings_has_default(settings, id)) {
            return false;
        }
    }
    return !is_practice(settings->mode) && !is_party(settings->mode);
}
