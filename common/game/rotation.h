/* What a turn does to a shape, and where it tries to put the centre. No board is involved. */
#ifndef COMMON_GAME_ROTATION_H
#define COMMON_GAME_ROTATION_H

#include "common/action.h"
#include "common/shape.h"
#include "common/util/base.h"

enum {
    KICKS_MAX = 6,
    FAR_KICK = 5,     /* a quarter turn's last, counted from 1. It makes more of a T-spin. */
    TURN_ACTIONS = 3, /* ACTION_CW, ACTION_CCW and ACTION_FLIP */
};

/* Where a turn tries to put the centre, in order. With none, there is no such turn. */
struct kicks {
    int count;
    struct offset at[KICKS_MAX];
};

/* How a rule set turns pieces. */
struct turning {
    /* By the action, and then by the turn that it starts from. */
    const struct kicks *of_i[TURN_ACTIONS], *of_others[TURN_ACTIONS];
    bool is_classic; /* only classic_shapes exist, and no centre shifts */
};

extern const struct turning turning_modern, turning_classic, turning_league;

/* The centre moves by `shift`, and then by the first of the kicks that makes the shape fit. */
struct rotation {
    struct shape shape;
    struct offset shift;
    const struct offset *kicks;
    int kick_count;
    int kick_number_max;
};

bool rotation_has_shape(const struct turning *turning, struct shape shape);

struct rotation rotation_of(const struct turning *turning, struct shape shape, enum action turn);

/* The `kick` of struct falling after the kick with this index. A flip has no far one. */
static inline int rotation_kick_number(const struct rotation *rotation, int index)
{
    return min_int(index + 1, rotation->kick_number_max);
}

enum {
    CLASSIC_SHAPE_COUNT = 19
};

/* Grouped by kind, each group in clockwise order. */
extern const struct shape classic_shapes[CLASSIC_SHAPE_COUNT];

#endif
