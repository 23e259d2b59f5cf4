/* The fewest presses that take a new piece to a placement. A press is a turn, a step sideways, or a
 * key held to the wall. The answers are found once, on an empty field, and then looked up. */
#ifndef COMMON_GAME_FINESSE_H
#define COMMON_GAME_FINESSE_H

#include "common/game/falling.h"

enum {
    FINESSE_UNJUDGED = -1
};

/* The presses, in order. */
struct finesse_route {
    int8_t length; /* or FINESSE_UNJUDGED */
    uint8_t actions[FINESSE_PRESSES_MAX];
};

/* Whether a press of this action counts against the fewest. */
static inline bool finesse_counts(enum action action)
{
    return action != ACTION_DOWN && action != ACTION_FLOOR && action != ACTION_DROP &&
           action != ACTION_HOLD;
}

/* For a piece that appeared at turn `dealt_turn` and is about to lock. Its length is
 * FINESSE_UNJUDGED where the empty field's answer may not hold: for a tuck or a spin, when the
 * stack reaches up to where pieces turn, and when gravity drags them along it. */
struct finesse_route finesse_fewest(const struct physics *physics, const struct falling *falling,
                                    int dealt_turn);

#endif
