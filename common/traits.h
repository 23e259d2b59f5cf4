/* The rule sets and modes, and what tells them apart. Code elsewhere reads a trait and never names
 * a mode, so that a new one is a row here. How pieces move is for common/game/ alone. */
#ifndef COMMON_TRAITS_H
#define COMMON_TRAITS_H

#include "common/util/base.h"

enum rules {
    RULES_MODERN,
    RULES_CLASSIC,
    RULES_LEAGUE,
    RULES_COUNT
};

enum mode {
    MODE_VERSUS,
    MODE_MARATHON,
    MODE_SPRINT,
    MODE_ULTRA,
    MODE_ENDLESS,
    MODE_DIG,
    MODE_PRACTICE,
    MODE_PARTY,
    MODE_BOSS,
    MODE_COUNT
};

enum {
    MODE_GOALS = 3,
    GOAL_MAX = 1000,
};

enum difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT
};

/* Which pieces can spin. */
enum spin_rule {
    SPINS_NONE,
    SPINS_T,
    SPINS_ALL,
};

/* The part of a rule set that a room's owner may change. */
struct house_rules {
    int32_t previews;
    int32_t hold;           /* 0 or 1 */
    int32_t spins;          /* enum spin_rule */
    int32_t attack_percent; /* of what the rule set's table gives */
    int32_t mess;           /* percent chance that a row's hole is not that of the row before */
    int32_t garbage_delay;  /* ticks until a row is ripe */
    int32_t garbage_cap;    /* rows that rise at a time */
    int32_t start_level;
};

struct rules_traits {
    struct house_rules preset;
    bool deals_any_turn; /* a piece may come already turned, and so cannot be held or spun */
};

struct mode_traits {
    int32_t level_ticks, level_lines; /* for each level; 0: these do not raise it */
    int32_t goal_ticks, goal_lines;   /* at which a board has finished; 0: never */
    /* Rising, or all 0. A mode that offers goals takes the `goal` setting in place of
     * `goal_lines`, which is then its usual goal. */
    int32_t goals[MODE_GOALS];
    /* Garbage is exchanged between sides. Any other mode is a race, which keeps personal bests. */
    bool battle;
    /* A battle for points, by the clock, with help and surprises. A top-out clears the field, and
     * nothing is ranked. In any other battle the last side left wins, and that is rated. */
    bool party;
    bool has_boss;       /* a party in which the last seat is a bot, against all the others */
    bool ranked_by_time; /* otherwise a race is ranked by score */
    bool digs;           /* the board starts with garbage, and only those rows count for the goal */
    bool practice; /* a top-out clears the field, locks can be undone, and nothing is ranked */
};

struct boss_traits {
    int32_t level;          /* of the bot */
    int32_t par;            /* the form towards which players are helped; see help.h */
    int32_t health_percent; /* of what they would then score */
};

extern const struct boss_traits boss_table[DIFFICULTY_COUNT];
extern const struct rules_traits rules_table[RULES_COUNT];
extern const struct mode_traits mode_table[MODE_COUNT];

/* A rule set and a mode by name, either of which may be from a later release. */
struct game_names {
    const char *rules, *mode;
};

struct game_names game_names(enum rules rules, enum mode mode);

bool mode_offers_goals(enum mode mode);

/* What a `goal` setting comes to: 0 in a mode that offers none, and the usual goal if it is 0. */
int32_t mode_goal(enum mode mode, int32_t goal);
bool mode_goal_is_usual(enum mode mode, int32_t goal);

/* The next goal down (-1) or up (1), among those that the mode offers. Both ends go round. */
int32_t mode_step_goal(enum mode mode, int32_t goal, int direction);

/* The battle before (-1) or after (1) a mode. Both ends go round. */
enum mode mode_step_battle(enum mode mode, int direction);

/* Name tables, as spelled on the wire and in files. */
extern const char *const rules_names[];
extern const char *const mode_names[];
extern const char *const spin_rule_names[];
extern const char *const difficulty_names[];

#endif
