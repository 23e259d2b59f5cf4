/* Each rule set's kicks. Row n is for the turn that starts from turn n. */
#include "common/game/rotation.h"

/* The Super Rotation System. */
static const struct kicks cw[SHAPE_TURNS] = {
    {5, {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
    {5, {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
    {5, {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
    {5, {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
};

static const struct kicks ccw[SHAPE_TURNS] = {
    {5, {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
    {5, {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
    {5, {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
    {5, {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
};

static const struct kicks i_cw[SHAPE_TURNS] = {
    {5, {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}},
    {5, {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
    {5, {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
    {5, {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
};

static const struct kicks i_ccw[SHAPE_TURNS] = {
    {5, {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
    {5, {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
    {5, {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
    {5, {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}},
};

static const struct kicks short_flip[SHAPE_TURNS] = {
    {2, {{0, 0}, {0, 1}}},
    {2, {{0, 0}, {1, 0}}},
    {2, {{0, 0}, {0, -1}}},
    {2, {{0, 0}, {-1, 0}}},
};

/* An I that kicks alike at both walls. */
static const struct kicks even_i_cw[SHAPE_TURNS] = {
    {5, {{0, 0}, {1, 0}, {-2, 0}, {-2, -1}, {1, 2}}},
    {5, {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
    {5, {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
    {5, {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
};

static const struct kicks even_i_ccw[SHAPE_TURNS] = {
    {5, {{0, 0}, {-1, 0}, {2, 0}, {2, -1}, {-1, 2}}},
    {5, {{0, 0}, {-1, 0}, {2, 0}, {-1, -2}, {2, 1}}},
    {5, {{0, 0}, {-2, 0}, {1, 0}, {-2, 1}, {1, -2}}},
    {5, {{0, 0}, {1, 0}, {-2, 0}, {1, 2}, {-2, -1}}},
};

static const struct kicks long_flip[SHAPE_TURNS] = {
    {6, {{0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}}},
    {6, {{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}}},
    {6, {{0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}}},
    {6, {{0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}}},
};

static const struct kicks in_place[SHAPE_TURNS] = {
    {.count = 1}, {.count = 1}, {.count = 1}, {.count = 1}};

static const struct kicks never[SHAPE_TURNS];

const struct turning turning_modern = {
    .of_i = {i_cw, i_ccw, short_flip},
    .of_others = {cw, ccw, short_flip},
};

const struct turning turning_classic = {
    .of_i = {in_place, in_place, never},
    .of_others = {in_place, in_place, never},
    .is_classic = true,
};

const struct turning turning_league = {
    .of_i = {even_i_cw, even_i_ccw, short_flip},
    .of_others = {cw, ccw, long_flip},
};
