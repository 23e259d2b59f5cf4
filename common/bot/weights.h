/* What a bot cares about, and how much. A value is the sum of each feature's count times its
 * weight; more is better. tests/tuner/tune.c finds the bots' weights and prints them as C. */
#ifndef COMMON_BOT_WEIGHTS_H
#define COMMON_BOT_WEIGHTS_H

#include <stdint.h>

#define FEATURES(X)                                                                                \
    /* Of a board */                                                                               \
    X(HEIGHT)        /* rows up to the highest cell */                                             \
    X(HEIGHT_HIGH)   /* those of them in the upper half of the visible field */                    \
    X(HEIGHT_DANGER) /* those of them in its top quarter */                                        \
    X(CROWDED_SPAWN) /* the square of such high rows, in the columns where pieces appear */        \
    X(BULK)          /* the square of the average height past a third of the field */              \
    X(HOLES)         /* empty cells with a filled one somewhere above */                           \
    X(HOLE_RUNS)     /* the same, with holes that lie on each other counted once */                \
    X(HOLE_ROWS)     /* rows that have holes */                                                    \
    X(OVERHANGS)     /* holes that are open from the side */                                       \
    X(COVER)         /* cells to dig through to each column's top hole, up to a limit */           \
    X(FIRST_COVER)   /* cells to dig through to the highest hole of all */                         \
    X(URGENT_COVER)  /* those, times the rows by which that column is past a third of the field */ \
    X(TRANSITIONS)   /* changes between filled and empty along the rows */                         \
    X(BUMPS)         /* steps in height between columns, skipping the lowest column */             \
    X(BUMPS_SQUARED)                                                                               \
    X(PITS)         /* other columns that only an upright I fills */                               \
    X(WELL_DEPTH)   /* rows that lack only the lowest column, up to a limit */                     \
    X(QUAD_READY)   /* there are at least four */                                                  \
    X(WELL_AT_WALL) /* there are such rows, and that column is the first or last */                \
    X(WELL_BY_WALL) /* or it is next to one of those */                                            \
    X(WELL_THIRD)   /* or one further in */                                                        \
    X(SLOT_0)       /* a slot for a T-spin, by the lines that it would clear */                    \
    X(SLOT_1)                                                                                      \
    X(SLOT_2)                                                                                      \
    X(SLOT_3)                                                                                      \
    X(SLOT_WAIT)    /* pieces until a T is at hand, if there is a slot */                          \
    X(BACK_TO_BACK) /* the next quad or spin would be one */                                       \
    X(CHAIN)        /* back-to-back clears so far, up to a limit */                                \
    X(CHARGE)       /* rows that breaking that chain would send */                                 \
    X(COMBO)        /* clears in a row so far, up to a limit */                                    \
    X(HOLDING_T)                                                                                   \
    X(HOLDING_I)                                                                                   \
    /* Of a lock */                                                                                \
    X(ATTACK)                                                                                      \
    X(CLEAR_1) /* without a spin */                                                                \
    X(CLEAR_2)                                                                                     \
    X(CLEAR_3)                                                                                     \
    X(CLEAR_4)                                                                                     \
    X(SPIN_1) /* a full T-spin */                                                                  \
    X(SPIN_2)                                                                                      \
    X(SPIN_3)                                                                                      \
    X(MINI)         /* a mini T-spin that clears */                                                \
    X(OTHER_SPIN_1) /* a spin by another piece, that clears one line */                            \
    X(OTHER_SPIN_2) /* or more */                                                                  \
    X(WASTED_T)     /* a T that made no clearing spin */                                           \
    /* Of what a lock does to the duel */                                                          \
    X(DELAY)      /* its attack, times the pieces that come before it */                           \
    X(CANCELLED)  /* rows of pending garbage */                                                    \
    X(SMALL_SEND) /* it sends rows, but too few to be cleared as a quad */                         \
    X(PRESSURE)   /* how much nearer the top they bring a rival whose stack is high */             \
    X(EXPOSURE)   /* the square of the high rows that it leaves, counting pending ones */          \
    X(THREAT)     /* those rows, times the attack that the rival's stack has ready */

#define FEATURE_CONSTANT(name) FEATURE_##name,

enum feature {
    FEATURES(FEATURE_CONSTANT) FEATURE_COUNT
};

struct weights {
    int32_t of[FEATURE_COUNT];
};

/* Builds T-spins and quads, with an eye on the rival's stack and on its own safety. */
extern const struct weights weights_wary;

/* Keeps a chain going with spins of every piece, to send it as a charge. */
extern const struct weights weights_league;

/* Builds T-spins and quads. It needs hold and a deep search. */
extern const struct weights weights_sharp;

/* Keeps a low, flat stack, which serves with little to look ahead at. */
extern const struct weights weights_steady;

/* The same with no wish to attack: it clears lines as they come. It is for advice to beginners, and
 * for races. */
extern const struct weights weights_tidy;

#endif
