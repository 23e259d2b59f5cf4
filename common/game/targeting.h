/* Who attacks whom. Each player's target is drawn ahead of the attack, so that it can be shown. */
#ifndef COMMON_GAME_TARGETING_H
#define COMMON_GAME_TARGETING_H

#include "common/game/roster.h"

/* Returns false, with nothing changed, if that is the mode already or the choice is no opponent. */
bool targeting_set_mode(struct roster *roster, struct rng *rng, int seat, enum target_mode mode,
                        int chosen);

/* Returns the seat that an attack goes to now, or NO_SEAT, and draws the next target. */
int targeting_fire(struct roster *roster, struct rng *rng, int seat);

/* Replaces every target that its player's mode would no longer pick. */
void targeting_refresh(struct roster *roster, struct rng *rng);

/* Call when a seat goes out, goes away or comes back. Touches only the targets this bears on. */
void targeting_notice(struct roster *roster, struct rng *rng, int changed_seat);

#endif
