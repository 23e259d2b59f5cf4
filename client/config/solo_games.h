/* The games that `linefall solo` and the menu offer. This table is the only part of the client
 * that names a mode or a rule set; all else reads common/traits.h. */
#ifndef CLIENT_CONFIG_SOLO_GAMES_H
#define CLIENT_CONFIG_SOLO_GAMES_H

#include "common/settings.h"

enum solo_game {
    SOLO_MARATHON,
    SOLO_SPRINT,
    SOLO_DIG,
    SOLO_ULTRA,
    SOLO_ENDLESS,
    SOLO_CLASSIC,
    SOLO_PRACTICE,
    SOLO_COUNT
};

struct solo_offer {
    const char *name;    /* on the command line */
    const char *label;   /* in the menu */
    const char *summary; /* beside the label, after the goal if the mode offers any */
    enum rules rules;
    enum mode mode;
};

extern const struct solo_offer solo_games[SOLO_COUNT];

/* The game with this name, or -1. */
int solo_game_find(const char *name);

/* All their names, as "a, b or c". */
struct words solo_games_list(void);

/* The settings with which to create the game's room. `goal` is 0 for the usual one. Practice has
 * gravity off. */
struct settings_patch solo_game_settings(enum solo_game game, int32_t goal);

#endif
