/* What a lock is worth, in points and in rows of attack. */
#ifndef COMMON_GAME_SCORING_H
#define COMMON_GAME_SCORING_H

#include "common/round.h"

/* What carries over from lock to lock. A round starts with it zeroed. */
struct streak {
    int32_t clears; /* locks in a row that cleared lines */
    int32_t hard;   /* clears in a row that were quads or spins */
};

struct clear {
    int lines; /* 0 to 4 */
    enum spin spin;
    bool all_clear;
};

struct award {
    int64_t points;
    int32_t attack;
    int32_t combo;
    int32_t b2b_count; /* as in struct event */
    bool all_clear;    /* the bonus was paid */
};

/* Each judges one lock, clearing or not, and brings the streak up to date. */
struct award scoring_modern(struct clear clear, int level, struct streak *streak);
struct award scoring_classic(struct clear clear, int level, struct streak *streak);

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
