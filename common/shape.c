#include "common/shape.h"

#include <stddef.h>

#include "common/util/base.h"

const char *const kind_names[] = {"I", "O", "T", "J", "L", "S", "Z", NULL};

/* A clockwise turn maps (x, y) to (y, -x). */
// clang-format off
#define ALL_TURNS(ax, ay, bx, by, cx, cy, dx, dy) {                          \
    {{(ax), (ay)},   {(bx), (by)},   {(cx), (cy)},   {(dx), (dy)}},          \
    {{(ay), -(ax)},  {(by), -(bx)},  {(cy), -(cx)},  {(dy), -(dx)}},         \
    {{-(ax), -(ay)}, {-(bx), -(by)}, {-(cx), -(cy)}, {-(dx), -(dy)}},        \
    {{-(ay), (ax)},  {-(by), (bx)},  {-(cy), (cx)},  {-(dy), (dx)}}}

const struct offset shape_cell_table[KIND_COUNT][SHAPE_TURNS][SHAPE_CELLS] = {
    [KIND_I] = ALL_TURNS(-1,0,  0,0,  1,0,  2,0),
    [KIND_O] = ALL_TURNS( 0,0,  1,0,  0,1,  1,1),
    [KIND_T] = ALL_TURNS(-1,0,  0,0,  1,0,  0,1),
    [KIND_J] = ALL_TURNS(-1,0,  0,0,  1,0, -1,1),
    [KIND_L] = ALL_TURNS(-1,0,  0,0,  1,0,  1,1),
    [KIND_S] = ALL_TURNS(-1,0,  0,0,  0,1,  1,1),
    [KIND_Z] = ALL_TURNS( 0,0,  1,0, -1,1,  0,1),
};
// clang-format on

char kind_letter(enum kind kind)
{
    return kind_names[kind][0];
}

int kind_from_letter(char letter)
{
    int kind = KIND_COUNT - 1;
    while (kind >= 0 && kind_names[kind][0] != letter) {
        kind--;
    }
    return kind;
}

const char *shape_name(struct shape shape)
{
    static const char names[KIND_COUNT][SHAPE_TURNS][3] = {
        {"I0", "I1", "I2", "I3"}, {"O0", "O1", "O2", "O3"}, {"T0", "T1", "T2", "T3"},
        {"J0", "J1", "J2", "J3"}, {"L0", "L1", "L2", "L3"}, {"S0", "S1", "S2", "S3"},
        {"Z0", "Z1", "Z2", "Z3"},
    };
    return names[shape.kind][shape.turn];
}

bool shape_parse(const char *name, struct shape *shape)
{
    const int kind = kind_from_letter(name[0]);
    if (kind < 0 || name[1] < '0' || name[1] >= '0' + SHAPE_TURNS || name[2] != '\0') {
        return false;
    }
    *shape = (struct shape){.kind = (uint8_t)kind, .turn = (uint8_t)(name[1] - '0')};
    return true;
}

int piece_bottom_row(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    return piece.y + min_int(min_int(cells[0].y, cells[1].y), min_int(cells[2].y, cells[3].y));
}

bool piece_in_field(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const int x = piece.x + cells[i].x;
        const int y = piece.y + cells[i].y;
        if (x < 0 || x >= FIELD_WIDTH || y < 0 || y >= FIELD_HEIGHT) {
            return false;
        }
    }
    return true;
}
