/* Surprises: a clear brings one, and it fires by itself. */
#ifndef COMMON_GAME_SURPRISE_H
#define COMMON_GAME_SURPRISE_H

#include "common/game/roster.h"

/* Call when a player has cleared lines. Returns the rows that they now send to the leader. */
int surprise_draw(struct roster *roster, struct rng *rng, int seat);

/* Call once a second. */
void surprise_pass_second(struct roster *roster);

/* Slows the fall by their help and any surprise. */
void surprise_set_speed(struct player *player);

#endif
