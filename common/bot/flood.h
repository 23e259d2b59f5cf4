/* Lists placements quickly, for looking ahead. Where route.h tries one action at a time, this moves
 * a piece in every column and at every height at once, by the rule set's own rotations. It takes no
 * account of time, and finds what route_list() finds with a gap of 0, in the lowest band. */
#ifndef COMMON_BOT_FLOOD_H
#define COMMON_BOT_FLOOD_H

#include "common/bot/placement.h"
#include "common/bot/stack.h"
#include "common/game/falling.h"

/* Turns that cover the same cells have one *form*: the canonical turn. A centre here is always that
 * of the form. */
struct flood_kick {
    int8_t dx, dy;
    bool is_far;
};

/* One action that leads into a turn. */
struct flood_entry {
    uint8_t from; /* a turn */
    uint8_t kick_count;
    struct flood_kick kicks[KICKS_MAX];
};

struct flood_turn {
    struct flood_entry entries[TURN_ACTIONS];
    uint8_t entry_count;
    uint8_t form;
};

struct flood_rules {
    struct flood_turn turns[KIND_COUNT][SHAPE_TURNS];
    uint8_t form_counts[KIND_COUNT];
    const struct ruleset *rules;
    enum spin_rule spins;
    bool heavy; /* gravity is so strong that a piece lands between any two actions */
};

/* The physics' grid and gravity play no part. */
void flood_prepare(struct flood_rules *flood_rules, const struct physics *physics, bool heavy);

/* The placements of a shape that is about to spawn. Returns false if it has no room to. */
bool flood_list(const struct flood_rules *rules, const struct stack *stack, struct shape shape,
                struct placement_set *set);

#endif
