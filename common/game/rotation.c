#include "common/game/rotation.h"

_Static_assert(ACTION_CCW == ACTION_CW + 1 && ACTION_FLIP == ACTION_CW + 2, "as in struct turning");

/* I and O turn about a corner of a cell, so their centres move to keep their boxes still. */
static const struct offset centres[KIND_COUNT][SHAPE_TURNS] = {
    [KIND_I] = {{0, 0}, {1, 0}, {1, -1}, {0, -1}},
    [KIND_O] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
};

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

bool rotation_has_shape(const struct turning *turning, struct shape shape)
{
    for (int i = 0; i < CLASSIC_SHAPE_COUNT; i++) {
        if (shape_equal(classic_shapes[i], shape)) {
            return true;
        }
    }
    return !turning->is_classic;
}

struct rotation rotation_of(const struct turning *turning, struct shape shape, enum action turn)
{
    static const int quarters[TURN_ACTIONS] = {1, 3, 2}; /* clockwise */
    const int action = (int)turn - ACTION_CW;
    const struct kicks *kicks =
        &(shape.kind == KIND_I ? turning->of_i : turning->of_others)[action][shape.turn];
    struct rotation rotation = {.shape = turned(shape, quarters[action]),
                                .kicks = kicks->at,
                                .kick_count = kicks->count,
                                .kick_number_max = turn == ACTION_FLIP ? FAR_KICK - 1 : FAR_KICK};
    if (turning->is_classic) {
        while (rotation.shape.turn != shape.turn && !rotation_has_shape(turning, rotation.shape)) {
            rotation.shape = turned(rotation.shape, quarters[action]);
        }
        rotation.kick_count *= rotation.shape.turn != shape.turn;
    } else {
        const struct offset *centre = centres[shape.kind];
        rotation.shift.x = (int16_t)(centre[rotation.shape.turn].x - centre[shape.turn].x);
        rotation.shift.y = (int16_t)(centre[rotation.shape.turn].y - centre[shape.turn].y);
    }
    return rotation;
}
