/* How good a board is to be left with, and how good a lock was. weights.h lists the features. */
#ifndef COMMON_BOT_EVALUATION_H
#define COMMON_BOT_EVALUATION_H

#include "common/bot/stack.h"
#include "common/bot/weights.h"
#include "common/game/scoring.h"

/* Up to `spins` T-spin slots are valued, each with the board that filling it would leave. `t_wait`
 * is how many pieces come before a T can be played. */
int32_t evaluation_of_stack(const struct weights *weights, const struct stack *stack, int spins,
                            int t_wait);

/* `hold` is a kind, or KIND_COUNT for none. */
int32_t evaluation_of_reserves(const struct weights *weights, struct streak streak, int charge,
                               int hold);

int32_t evaluation_of_lock(const struct weights *weights, struct clear clear, int attack);

/* A lock as a move in a duel. Heights include pending garbage. */
struct exchange {
    int depth;           /* how many locks are planned before it */
    int cancelled, sent; /* the two parts of its attack */
    int height;          /* after it */
    int rival_height;    /* before it */
    int threat;          /* from evaluation_of_threat() */
};

int32_t evaluation_of_exchange(const struct weights *weights, const struct exchange *exchange);

/* The rows of attack that a stack has ready, in a T-spin slot and a well. */
int evaluation_of_threat(const struct stack *stack);

#endif
