#include "common/game/rotation.h"

/* The Super Rotation System. Row n describes the clockwise turn that starts from turn n. */
static const struct offset common_kicks[SHAPE_TURNS][KICKS_MAX] = {
    {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
    {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
    {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}},
    {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
};

static const struct offset i_kicks[SHAPE_TURNS][KICKS_MAX] = {
    {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
    {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
    {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
    {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
};

/* I and O turn about a corner of a cell, so their centres move to keep their boxes still. */
static const struct offset shifts[KIND_COUNT][SHAPE_TURNS] = {
    [KIND_I] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}},
    [KIND_O] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}},
};

static const struct offset flip_kicks[SHAPE_TURNS] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

// clang-format off
const struct shape classic_shapes[CLASSIC_SHAPE_COUNT] = {
    {KIND_O, 0},
    {KIND_I, 0}, {KIND_I, 3},
    {KIND_T, 2}, {KIND_T, 3}, {KIND_T, 0}, {KIND_T, 1},
    {KIND_Z, 2}, {KIND_Z, 3},
    {KIND_S, 0}, {KIND_S, 3},
    {KIND_L, 3}, {KIND_L, 0}, {KIND_L, 1}, {KIND_L, 2},
    {KIND_J, 1}, {KIND_J, 2}, {KIND_J, 3}, {KIND_J, 0},
};
// clang-format on

static struct shape turned(struct shape shape, int quarters)
{
    return (struct shape){shape.kind, (uint8_t)((shape.turn + quarters) % SHAPE_TURNS)};
}

static struct offset scaled(struct offset offset, int factor)
{
    return (struct offset){(int16_t)(offset.x * factor), (int16_t)(offset.y * factor)};
}

static struct rotation flip(struct shape shape)
{
    const struct offset first = shifts[shape.kind][shape.turn];
    const struct offset second = shifts[shape.kind][turned(shape, 1).turn];
    return (struct rotation){
        .shape = turned(shape, 2),
        .shift = {(int16_t)(first.x + second.x), (int16_t)(first.y + second.y)},
        .kicks = {{0, 0}, flip_kicks[shape.turn]},
        .kick_count = 2,
    };
}

struct rotation rotation_modern(struct shape shape, enum action turn)
{
    if (turn == ACTION_FLIP) {
        return flip(shape);
    }
    /* An anticlockwise turn is a clockwise one run backwards. */
    const bool clockwise = turn == ACTION_CW;
    const struct shape after = turned(shape, clockwise ? 1 : 3);
    const int row = clockwise ? shape.turn : after.turn;
    const int sign = clockwise ? 1 : -1;
    const struct offset *kicks = shape.kind == KIND_I ? i_kicks[row] : common_kicks[row];

    struct rotation rotation = {
        .shape = after,
        .shift = scaled(shifts[shape.kind][row], sign),
        .kick_count = shape.kind == KIND_O ? 1 : KICKS_MAX,
    };
    for (int i = 0; i < rotation.kick_count; i++) {
        rotation.kicks[i] = scaled(kicks[i], sign);
    }
    return rotation;
}

static bool is_classic(struct shape shape)
{
    for (int i = 0; i < CLASSIC_SHAPE_COUNT; i++) {
        if (shape_equal(classic_shapes[i], shape)) {
            return true;
        }
    }
    return false;
}

struct rotation rotation_classic(struct shape shape, enum action turn)
{
    if (turn == ACTION_FLIP) {
        return (struct rotation){.shape = shape};
    }
    struct shape after = shape;
    do {
        after = turned(after, turn == ACTION_CW ? 1 : 3);
    } while (after.turn != shape.turn && !is_classic(after));
    return (struct rotation){.shape = after, .kick_count = after.turn != shape.turn};
}
