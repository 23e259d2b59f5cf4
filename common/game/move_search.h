/* Fills in the table of moves for a piece in play. */
#ifndef COMMON_GAME_MOVE_SEARCH_H
#define COMMON_GAME_MOVE_SEARCH_H

#include "common/game/falling.h"
#include "common/moves.h"

/* Lists the poses that sideways moves and turns lead to from a piece that fits, nearest first, for
 * as long as there is room. A soft drop is told only where it leads to one of those. The table is
 * true while the grid stays as it is and the piece has a reset left. */
void move_search(const struct physics *physics, struct piece piece, struct moves *moves);

/* Tables that were found in open air. There only the ghosts depend on the stack, so one search
 * serves every piece that starts in the same place. Start with a zeroed one. */
struct move_memo {
    struct remembered_moves {
        const struct ruleset *rules;
        int32_t stack_height;
        struct moves moves;
    } tables[RULES_COUNT][KIND_COUNT];
};

/* Gives what move_search() would, and usually several times sooner. */
void move_search_remembering(struct move_memo *memo, const struct physics *physics,
                             struct piece piece, struct moves *moves);

#endif
