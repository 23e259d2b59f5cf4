/* What a lock is worth, in points and in rows of attack. */
#ifndef COMMON_GAME_SCORING_H
#define COMMON_GAME_SCORING_H

#include "common/round.h"

enum {
    QUAD = 4,
    ATTACKS_MAX = 5, /* from one lock: a charge in three parts, the clear, and an all clear */
};

/* How a rule set pays. A bonus of 0 is one that it lacks. */
struct scoring {
    int16_t points[SPIN_FULL + 1][QUAD + 1]; /* by lines cleared */
    uint8_t attack[SPIN_FULL + 1][QUAD + 1];
    bool is_plain; /* that is all: there are no streaks or all clears, and no level counts */

    uint8_t combo_bonus[12]; /* by combo; longer ones have the last */
    uint8_t combo_quarters;  /* by which each step of a combo multiplies the attack */
    uint8_t combo_floors[4]; /* the combos from which an attack is at least 1, 2, 3 and 4 */
    uint8_t charge_from;     /* a chain this long is sent as rows when it breaks */
    uint8_t garbage_bonus;   /* for a quad or spin that takes a row of garbage */
    uint8_t all_clear_bonus;
    bool all_clear_stands_alone; /* it extends a chain, and its bonus is an attack of its own */
};

extern const struct scoring scoring_modern, scoring_classic, scoring_league;

/* What carries over from lock to lock. A round starts with it zeroed. */
struct streak {
    int32_t clears; /* locks in a row that cleared lines */
    int32_t hard;   /* clears in a row that were quads or spins: the chain, and one more */
};

struct clear {
    int lines; /* 0 to 4 */
    enum spin spin;
    bool all_clear;
    uint8_t kind;
    int dug; /* how many of the lines had garbage in them */
};

struct award {
    int64_t points;
    int32_t attack;               /* in all */
    int32_t attacks[ATTACKS_MAX]; /* in order; each has a hole of its own */
    int attack_count;
    int32_t combo;
    int32_t b2b_count; /* as in struct event */
    bool all_clear;    /* the bonus was paid */
};

/* Judges one lock, clearing or not, and brings the streak up to date. */
struct award scoring_judge(const struct scoring *scoring, struct clear clear, int level,
                           struct streak *streak);

/* The rows that breaking the chain would send. */
static inline int32_t scoring_charge(const struct scoring *scoring, struct streak streak)
{
    return scoring->charge_from > 0 && streak.hard > scoring->charge_from ? streak.hard - 1 : 0;
}

/* Totals stop at the largest number that the wire can carry. */
static inline int32_t scoring_saturate(int64_t total)
{
    return total < INT32_MAX ? (int32_t)total : INT32_MAX;
}

static inline void scoring_add(int32_t *total, int64_t amount)
{
    *total = scoring_saturate(*total + amount);
}

#endif
