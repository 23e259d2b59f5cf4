/* The actions that take a piece to a placement. Routes are found by trying actions with the
 * engine's own movement code, letting `gap` ticks of gravity and lock delay pass after each, so
 * they hold at any speed. With a gap of 0, time stands still. */
#ifndef COMMON_BOT_ROUTE_H
#define COMMON_BOT_ROUTE_H

#include "common/bot/placement.h"
#include "common/bot/position.h"

enum {
    ROUTE_ACTIONS_MAX = 48
};

/* Starts with a hold if one is needed, and ends with a drop. */
struct route {
    uint8_t actions[ROUTE_ACTIONS_MAX]; /* enum action, last first */
    int length;
};

/* Finds a route with the fewest actions, or returns false. The placement can be any valid shape at
 * any coordinates. */
bool route_find(const struct bot_position *position, int gap, struct placement placement,
                struct route *route);

/* Whether the route, started now, ends in that placement. */
bool route_leads_to(const struct bot_position *position, int gap, struct placement placement,
                    const struct route *route);

/* Every placement that has a route: for the piece in play, or for the one that a hold brings. */
void route_list(const struct bot_position *position, int gap, bool hold, struct placement_set *set);

/* Of the placements that have a route, the one most like `wish`, which can be any valid shape at
 * any coordinates. */
struct placement route_nearest(const struct bot_position *position, int gap, struct placement wish);

/* Lets ticks pass, stopping short of locking the piece. */
void route_wait(struct falling *falling, const struct physics *physics, int ticks);

#endif
