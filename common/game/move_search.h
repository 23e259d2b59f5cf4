/* Fills in the table of moves for a piece in play. */
#ifndef COMMON_GAME_MOVE_SEARCH_H
#define COMMON_GAME_MOVE_SEARCH_H

#include "common/game/falling.h"
#include "common/moves.h"

/* Lists the poses that sideways moves and turns lead to from a piece that fits, nearest first, for
 * as long as there is room. A soft drop is told only where it leads to one of those. The table is
 * true while the grid stays as it is and the piece has a reset left. */
void move_search(const struct physics *physics, struct piece piece, struct moves *moves);

#endif
