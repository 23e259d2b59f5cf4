/* Lists placements quickly, for looking ahead. Where route.h tries one action at a time, this moves
 * a piece at every height at once, a bit for each row, by the rule set's own rotations. It takes no
 * account of time, and finds what route_list() finds with a gap of 0. */
#ifndef COMMON_BOT_FLOOD_H
#define COMMON_BOT_FLOOD_H

#include "common/bot/placement.h"
#include "common/game/falling.h"

struct flood_rules {
    struct rotation rotations[KIND_COUNT][SHAPE_TURNS][TURN_ACTIONS];
    const struct ruleset *rules;
    enum spin_rule spins;
    bool heavy; /* gravity is so strong that a piece lands between any two actions */
};

/* The physics' grid and gravity play no part. */
void flood_prepare(struct flood_rules *flood_rules, const struct physics *physics, bool heavy);

/* The placements of a shape that is about to spawn. Returns false if it has no room to. */
bool flood_list(const struct flood_rules *rules, const struct grid *grid, struct shape shape,
                struct placement_set *set);

#endif
