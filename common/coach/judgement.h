/* How good one placement was, by what its player could see. It depends on its arguments alone, and
 * any thread may ask. */
#ifndef COMMON_COACH_JUDGEMENT_H
#define COMMON_COACH_JUDGEMENT_H

#include "common/bot/planner.h"

enum {
    LOSS_MAX = 100,    /* for losing the game when that could be avoided */
    LOSS_MISTAKE = 20, /* and the least that is called a mistake */
};

/* What a player is measured against. Stored puzzles have these numbers. */
enum standard {
    STANDARD_SHARP, /* attacks with spins and quads */
    STANDARD_TIDY,  /* keeps the stack low and clean */
    STANDARD_PLAIN, /* the same with nothing but straight drops */
    STANDARD_COUNT
};

/* A turn as its player saw it, with the piece back at the top, and where they put it. */
struct decision {
    struct bot_position position;
    struct placement played;
    int32_t tick;
};

struct judgement {
    struct placement better; /* the one that was played, if the loss is 0 */
    int32_t cost;            /* in the planner's units, weighted by the stake; it orders mistakes */
    int32_t stake;           /* percent: 100, and more as the stack nears the top */
    int32_t loss;            /* the cost on a scale up to LOSS_MAX */
    enum sentence reason;    /* for any loss */
    int32_t count;           /* of the holes or rows that the reason names */
};

/* For an engine whose piece is about to lock. */
struct decision decision_of(const struct engine *engine);

const struct bot_level *standard_level(enum standard standard);

struct judgement judgement_of(const struct decision *decision, enum standard standard);

/* The reason, in words. */
struct phrase judgement_words(const struct judgement *judgement);

#endif
