#include "common/moves.h"

int moves_find(const struct moves *moves, struct piece piece)
{
    for (int i = 0; i < moves->count; i++) {
        const struct piece listed = moves->poses[i].piece;
        const int fallen = listed.y - piece.y;
        if (listed.x == piece.x && shape_equal(listed.shape, piece.shape) && fallen >= 0 &&
            fallen <= moves->depth) {
            return i;
        }
    }
    return NO_POSE;
}
