/* The player's preferences. One table describes the options; the file's reader and writer, the
 * checks and the settings screen all follow from it. Keys have their own table, in bindings.h. */
#ifndef CLIENT_CONFIG_CONFIG_H
#define CLIENT_CONFIG_CONFIG_H

#include "client/input/handling.h"
#include "common/language.h"
#include "common/limits.h"

enum theme_choice {
    THEME_DARK,
    THEME_LIGHT,
    THEME_AUTO, /* dark or light, as the terminal is */
    THEME_COLORBLIND,
    THEME_MONO,
    THEME_COUNT
};

struct config {
    char name[NAME_BYTES_MAX + 1];    /* empty: the login name */
    char language[LANGUAGE_TAG_SIZE]; /* a tag; empty: the system's */
    struct bindings bindings;
    struct handling_rates rates;
    enum theme_choice theme;
    bool ghost;
    bool effects;
    bool bell;
};

enum config_id {
    CONFIG_NAME,
    CONFIG_LANGUAGE,
    CONFIG_DAS,
    CONFIG_ARR,
    CONFIG_SOFT_DROP,
    CONFIG_DROP_PAUSE,
    CONFIG_DROP_GUARD,
    CONFIG_DOUBLE_TAP,
    CONFIG_THEME,
    CONFIG_GHOST,
    CONFIG_EFFECTS,
    CONFIG_BELL,
    CONFIG_COUNT
};

enum config_type {
    CONFIG_TYPE_NAME,
    CONFIG_TYPE_LANGUAGE,
    CONFIG_TYPE_MILLISECONDS,
    CONFIG_TYPE_CHOICE,
    CONFIG_TYPE_FLAG,
};

struct config_option {
    const char *section; /* the object that holds it in the file; NULL for the top level */
    const char *name;    /* in the file */
    const char *label;   /* on the settings screen */
    const char *help;    /* one line, of at most 70 columns */
    const char *const *choices;
    size_t offset;
    enum config_type type;
    int32_t min, max;
    int32_t step; /* of one key press */
};

extern const struct config_option config_table[CONFIG_COUNT];

struct config config_default(void);

/* Any option but the name and the language, as a number between its row's `min` and `max`. */
int32_t config_get(const struct config *config, enum config_id id);
void config_set(struct config *config, enum config_id id, int32_t value);

/* Moves any option but the name one step up (1) or down (-1). Numbers stop at their ends, and
 * choices and flags go round. */
void config_step(struct config *config, enum config_id id, int direction);

/* Takes a valid player name, or "". A refusal changes nothing. */
bool config_set_name(struct config *config, const char *name, struct failure *why);

/* The name to play under, always valid: the one that is set, else the login name, else "player". */
struct words config_player_name(const struct config *config);

/* An option's value for people, as in "150 ms", "dark" or "on". */
struct words config_describe(const struct config *config, enum config_id id);

#endif
