#include "client/config/config.h"

#include <stdlib.h>
#include <string.h>

#include "common/language.h"
#include "common/name.h"
#include "common/util/text.h"

_Static_assert(sizeof(enum theme_choice) == sizeof(int32_t), "a choice is stored as a number");

static const char *const theme_choices[] = {N_("dark"),       N_("light"), N_("auto"),
                                            N_("colorblind"), N_("mono"),  NULL};

#define OPTION(kind, member) .type = CONFIG_TYPE_##kind, .offset = offsetof(struct config, member)

const struct config_option config_table[CONFIG_COUNT] = {
    [CONFIG_NAME] = {NULL, "name", N_("Name"), N_("What others call you. Empty: your login name."),
                     OPTION(NAME, name)},
    [CONFIG_LANGUAGE] = {NULL, "language", N_("Language"),
                         N_("Each person has their own. A model made the translations."),
                         OPTION(LANGUAGE, language)},
    [CONFIG_DAS] = {"handling", "das", N_("Repeat delay (DAS)"),
                    N_("How long left or right is held before it repeats."),
                    OPTION(MILLISECONDS, rates.das_ms), .min = 10, .max = 1000, .step = 5},
    [CONFIG_ARR] = {"handling", "arr", N_("Repeat interval (ARR)"),
                    N_("Time between repeats. Under 8 ms: straight to the wall."),
                    OPTION(MILLISECONDS, rates.arr_ms), .max = 500, .step = 1},
    [CONFIG_SOFT_DROP] = {"handling", "soft_drop", N_("Soft drop interval"),
                          N_("Time between rows. Under 8 ms: straight to the floor."),
                          OPTION(MILLISECONDS, rates.soft_drop_ms), .max = 500, .step = 1},
    [CONFIG_DROP_PAUSE] = {"handling", "drop_pause", N_("Pause after a drop"),
                           N_("How long held keys wait before they move the next piece."),
                           OPTION(MILLISECONDS, rates.drop_pause_ms), .max = 500, .step = 5},
    [CONFIG_DROP_GUARD] =
        {"handling", "drop_guard", N_("Late-drop guard"),
         N_("Ignore a drop this soon after a piece has locked by itself. 0: off."),
         OPTION(MILLISECONDS, rates.drop_guard_ms), .max = 500, .step = 10},
    [CONFIG_DOUBLE_TAP] =
        {"handling", "double_tap", N_("Double-tap to the wall"),
         N_("Two taps within this time go to the wall. Try 150 without held keys."),
         OPTION(MILLISECONDS, rates.double_tap_ms), .max = 500, .step = 10},
    [CONFIG_THEME] = {NULL, "theme", N_("Theme"),
                      N_("Auto follows the terminal. In mono, pieces differ by pattern."),
                      theme_choices, OPTION(CHOICE, theme), .max = THEME_COUNT - 1, .step = 1},
    [CONFIG_GHOST] = {NULL, "ghost", N_("Ghost piece"), N_("Show where the piece will land."),
                      OPTION(FLAG, ghost), .max = 1, .step = 1},
    [CONFIG_EFFECTS] = {NULL, "effects", N_("Effects"),
                        N_("Short flashes for clears, garbage and danger."), OPTION(FLAG, effects),
                        .max = 1, .step = 1},
    [CONFIG_BELL] = {NULL, "bell", N_("Bell"),
                     N_("Ring the terminal's bell when something needs you."), OPTION(FLAG, bell),
                     .max = 1, .step = 1},
};

struct config config_default(void)
{
    return (struct config){
        .bindings = bindings_preset(PRESET_ARROWS),
        .rates = {.das_ms = 150, .arr_ms = 33, .soft_drop_ms = 25, .drop_guard_ms = 150},
        .theme = THEME_AUTO,
        .ghost = true,
        .effects = true,
    };
}

int32_t config_get(const struct config *config, enum config_id id)
{
    const void *place = (const char *)config + config_table[id].offset;
    return config_table[id].type == CONFIG_TYPE_FLAG ? *(const bool *)place
                                                     : *(const int32_t *)place;
}

void config_set(struct config *config, enum config_id id, int32_t value)
{
    void *place = (char *)config + config_table[id].offset;
    if (config_table[id].type == CONFIG_TYPE_FLAG) {
        *(bool *)place = value != 0;
    } else {
        *(int32_t *)place = value;
    }
}

/* The system's comes before the first, and after the last. */
static void step_language(struct config *config, int direction)
{
    const int index = config->language[0] ? (int)(language_find(config->language) - languages) : -1;
    const int next = step_around(index, direction, -1, language_count - 1);
    COPY_TEXT(config->language, next < 0 ? "" : languages[next].tag);
}

void config_step(struct config *config, enum config_id id, int direction)
{
    if (config_table[id].type == CONFIG_TYPE_LANGUAGE) {
        step_language(config, direction);
        return;
    }
    const struct config_option *option = &config_table[id];
    const int value = config_get(config, id) + direction * option->step;
    const int count = option->max + 1;
    config_set(config, id,
               option->type == CONFIG_TYPE_MILLISECONDS ? clamp_int(value, option->min, option->max)
                                                        : (value + count) % count);
}

bool config_set_name(struct config *config, const char *name, struct failure *why)
{
    if (name[0] && !name_check(name, PLAYER_NAME_COLUMNS_MAX, why)) {
        return false;
    }
    memmove(config->name, name, strlen(name) + 1);
    return true;
}

struct words config_player_name(const struct config *config)
{
    const char *const candidates[] = {config->name, getenv("USER"), getenv("LOGNAME")};
    for (int i = 0; i < COUNT_OF(candidates); i++) {
        struct words name = words_of("%s", candidates[i] ? candidates[i] : "");
        name.text[text_nominal_fit(name.text, PLAYER_NAME_COLUMNS_MAX, NAME_BYTES_MAX)] = '\0';
        if (name_check(name.text, PLAYER_NAME_COLUMNS_MAX, NULL)) {
            return name;
        }
    }
    return words_of("player");
}

struct words config_describe(const struct config *config, enum config_id id)
{
    switch (config_table[id].type) {
    case CONFIG_TYPE_NAME:
        return config_player_name(config);
    case CONFIG_TYPE_LANGUAGE:
        return words_of("%s",
                        config->language[0] ? language_find(config->language)->name : tr("auto"));
    case CONFIG_TYPE_CHOICE:
        return words_of("%s", tr(config_table[id].choices[config_get(config, id)]));
    case CONFIG_TYPE_FLAG:
        return words_of("%s", config_get(config, id) ? tr("on") : tr("off"));
    default:
        return words_of("%d ms", config_get(config, id));
    }
}
