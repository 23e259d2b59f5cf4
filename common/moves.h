/* A table of moves, as plain data: where each action would take a player's own piece. The rules
 * fill it in, the wire carries it, and a client looks its keys up in it, so as to draw them before
 * the server has answered. */
#ifndef COMMON_MOVES_H
#define COMMON_MOVES_H

#include "common/action.h"
#include "common/shape.h"

enum {
    MOVES_POSES_MAX = 64,
    MOVES_ACTIONS = ACTION_FLIP + 1, /* the actions that only move the piece come first */
    NO_POSE = -1,
};

struct pose {
    struct piece piece;
    int16_t ghost;               /* the centre's y on landing */
    int16_t landing;             /* the same for poses whose drops fill the same cells */
    int16_t next[MOVES_ACTIONS]; /* the pose that each action leads to, or NO_POSE if not told */
};

struct moves {
    struct pose poses[MOVES_POSES_MAX];
    int32_t count;
    int32_t landing_count;
    int32_t depth; /* the table also holds with every pose lower by up to this many rows */
};

static inline struct piece pose_landed(const struct pose *pose)
{
    return (struct piece){pose->piece.shape, pose->piece.x, pose->ghost};
}

/* The pose that a piece is in, at or up to `depth` rows below it; or NO_POSE. */
int moves_find(const struct moves *moves, struct piece piece);

#endif
