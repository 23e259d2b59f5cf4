/* Places, winners and the end of a round. */
#ifndef COMMON_GAME_RANKING_H
#define COMMON_GAME_RANKING_H

#include "common/game/roster.h"

/* Call at the end of a tick in which a board stopped. In a battle, gives those who went out their
 * shared place. Returns whether the round is over, and if so why. */
bool ranking_settle(struct roster *roster, const struct mode_traits *mode, enum end_reason *reason);

/* Stops every board, and gives everyone their final place. */
void ranking_conclude(struct roster *roster, const struct mode_traits *mode,
                      enum end_reason reason);

/* Fills one placing for each seat, by place and then by seat. */
void ranking_list(const struct roster *roster, const struct seat *seats, struct placing *ranking);

#endif
