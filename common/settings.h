/* A room's settings. One table describes them; the wire format, its checks and the room screen
 * all follow from it. */
#ifndef COMMON_SETTINGS_H
#define COMMON_SETTINGS_H

#include "common/start.h"
#include "common/traits.h"

enum {
    FIRST_TO_MAX = 99,
    SEED_TEXT_SIZE = 21, /* 2^64 - 1 in decimal, and a NUL */
};

struct settings {
    enum rules rules;
    enum mode mode;
    int32_t goal; /* 0: the mode's usual one, if it offers any */
    int32_t first_to;
    int32_t teams; /* under 2: everyone for themselves */
    int32_t max_players;
    int32_t sudden_death; /* seconds until unclearable rows rise in versus; 0: never */
    bool gravity;
    char seed[SEED_TEXT_SIZE]; /* decimal; empty: fresh each round */

    /* These and the next group have their defaults in a mode that does not offer them. */
    int32_t seconds; /* that a party lasts */
    enum difficulty difficulty;
    bool surprises;
    bool help; /* which a party always gives */

    /* For practice. */
    int32_t level; /* which then never changes */
    struct start_board board;
    struct start_queue queue;
    int32_t page; /* of the board's text, from 1; 0 is the first too */

    /* Each is 0 where the preset holds, and otherwise one more than its value. Read them with
     * settings_get() or settings_house_rules(). */
    struct house_rules house;
};

enum setting_id {
    SETTING_RULES,
    SETTING_MODE,
    SETTING_GOAL,
    SETTING_SECONDS,
    SETTING_DIFFICULTY,
    SETTING_SURPRISES,
    SETTING_FIRST_TO,
    SETTING_TEAMS,
    SETTING_MAX_PLAYERS,
    SETTING_SUDDEN_DEATH,
    SETTING_HELP,
    SETTING_GRAVITY,
    SETTING_LEVEL,
    SETTING_SEED,
    SETTING_BOARD,
    SETTING_QUEUE,
    SETTING_PAGE,
    SETTING_PREVIEWS, /* from here on they are house rules */
    SETTING_HOLD,
    SETTING_SPINS,
    SETTING_ATTACK_PERCENT,
    SETTING_MESS,
    SETTING_GARBAGE_DELAY,
    SETTING_GARBAGE_CAP,
    SETTING_START_LEVEL,
    SETTING_COUNT
};

enum setting_type {
    SETTING_TYPE_CHOICE,
    SETTING_TYPE_NUMBER,
    SETTING_TYPE_FLAG,
    SETTING_TYPE_SEED, /* from here on they are text: see protocol/schema/setting_text.h */
    SETTING_TYPE_FUMEN,
    SETTING_TYPE_PIECES,
};

/* Which of a setting's values let a round count in the standings. */
enum setting_ranked {
    RANKED_AT_DEFAULT, /* first, so that a row which does not say is not ranked by accident */
    RANKED_AT_ANY,
};

struct setting {
    const char *name;         /* on the wire */
    const char *label, *help; /* on the room screen */
    const char *zero; /* how a number reads there when it is 0, or a text when empty; or NULL */
    const char *const *choices;
    size_t offset, size;
    enum setting_type type;
    int32_t min, max;
    int32_t step; /* of one key press */
    enum setting_ranked ranked;
    bool (*applies)(enum mode mode); /* whether it makes any difference there; NULL: always */
    bool optional;                   /* a number that may also be 0, which is not written */
    bool lapses;              /* it has its default, and is not written, where it does not apply */
    bool needs_unturned_deal; /* rules that deal a piece already turned cannot have it */
};

/* Some settings, to lay over others. */
struct settings_patch {
    uint32_t given; /* bit i: setting i is in `values` */
    struct settings values;
};

#define SETTINGS_ALL ((1U << SETTING_COUNT) - 1)
#define SETTINGS_HOUSE (SETTINGS_ALL >> SETTING_PREVIEWS << SETTING_PREVIEWS)

extern const struct setting setting_table[SETTING_COUNT];

struct settings settings_default(void);

static inline bool setting_is_text(const struct setting *row)
{
    return row->type >= SETTING_TYPE_SEED;
}

static inline bool setting_is_house_rule(enum setting_id id)
{
    return SETTINGS_HOUSE >> id & 1;
}

/* Any setting that is not text, as a number between its row's `min` and `max`. */
int32_t settings_get(const struct settings *settings, enum setting_id id);
void settings_set(struct settings *settings, enum setting_id id, int32_t value);

/* One key press, of -1 or 1, on any that is not text. Both ends go round. */
void settings_step(struct settings *settings, enum setting_id id, int direction);

/* Copies what a patch gives, and changes nothing else. */
void settings_copy(struct settings *settings, const struct settings_patch *patch);

/* A patch that changes the mode also brings that mode's `max_players` and `goal`, unless it gives
 * them. A mode that offers no goals drops the goal, and settings that lapse do so.
 * A house rule is dropped if it is the preset's, or if it is not offered. One that the patch gives
 * and the rule set cannot have is kept, for settings_misfit() to find. */
void settings_apply(struct settings *settings, const struct settings_patch *patch);

/* For one player's practice without gravity, under the rules and house rules of a game. */
struct settings settings_to_practise(const struct settings *game);

/* A house rule that the rule set cannot have, or NULL. */
const struct setting *settings_misfit(const struct settings *settings);

/* The preset, with the house rules laid over it. */
struct house_rules settings_house_rules(const struct settings *settings);
bool settings_have_house_rules(const struct settings *settings);

/* Whether a setting is a house rule, and has been changed from the preset. */
bool settings_has_house_rule(const struct settings *settings, enum setting_id id);

/* Whether the protocol for outside bots can describe the game. */
bool settings_suit_outside_bots(const struct settings *settings);

/* Whether a setting makes any difference under the rules and in the mode that are set. */
bool settings_offer(const struct settings *settings, enum setting_id id);

/* The lines that finish a board, or in a mode that digs, the rows of garbage; 0 if none do. */
int32_t settings_goal_lines(const struct settings *settings);

/* The tick at which every board finishes, or 0. */
int32_t settings_goal_ticks(const struct settings *settings);

bool settings_use_teams(const struct settings *settings);
bool settings_give_help(const struct settings *settings);

/* The tick at which unclearable rows start to rise, or 0 if they never do. */
int32_t settings_sudden_death_tick(const struct settings *settings);

bool settings_has_default(const struct settings *settings, enum setting_id id);

/* Whether a round with these settings may count in the standings. */
bool settings_are_ranked(const struct settings *settings);

#endif
