/* What a turn does to a shape, and where it tries to put the centre. No board is involved. */
#ifndef COMMON_GAME_ROTATION_H
#define COMMON_GAME_ROTATION_H

#include "common/action.h"
#include "common/shape.h"

enum {
    KICKS_MAX = 5
};

/* The centre moves by `shift`, and then by the first of the kicks that makes the shape fit. */
struct rotation {
    struct shape shape;
    struct offset shift;
    struct offset kicks[KICKS_MAX];
    int kick_count; /* 0: there is no such turn */
};

/* `turn` is ACTION_CW, ACTION_CCW or ACTION_FLIP. */
struct rotation rotation_modern(struct shape shape, enum action turn);
struct rotation rotation_classic(struct shape shape, enum action turn);

enum {
    CLASSIC_SHAPE_COUNT = 19
};

/* Grouped by kind, each group in clockwise order. */
extern const struct shape classic_shapes[CLASSIC_SHAPE_COUNT];

#endif
