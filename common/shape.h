/* The field's size, and the shapes that fall in it. x grows rightward and y upward from 0. */
#ifndef COMMON_SHAPE_H
#define COMMON_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FIELD_WIDTH = 10,
    FIELD_HEIGHT = 40,
    FIELD_VISIBLE = 20,
    SHAPE_CELLS = 4,
    SHAPE_TURNS = 4,
};

enum kind {
    KIND_I,
    KIND_O,
    KIND_T,
    KIND_J,
    KIND_L,
    KIND_S,
    KIND_Z,
    KIND_COUNT
};

struct shape {
    uint8_t kind; /* enum kind */
    uint8_t turn; /* quarter turns clockwise from the spawn orientation, 0-3 */
};

struct offset {
    int16_t x, y;
};

/* A shape with its centre at (x, y). */
struct piece {
    struct shape shape;
    int16_t x, y;
};

/* "I", "O" ... as a name table. */
extern const char *const kind_names[];

extern const struct offset shape_cell_table[KIND_COUNT][SHAPE_TURNS][SHAPE_CELLS];

/* The shape's four cells, relative to its centre. */
static inline const struct offset *shape_cells(struct shape shape)
{
    return shape_cell_table[shape.kind][shape.turn];
}

static inline bool shape_equal(struct shape a, struct shape b)
{
    return a.kind == b.kind && a.turn == b.turn;
}

static inline bool piece_equal(struct piece a, struct piece b)
{
    return shape_equal(a.shape, b.shape) && a.x == b.x && a.y == b.y;
}

/* The lowest row that the piece has a cell in. */
int piece_bottom_row(struct piece piece);

char kind_letter(enum kind kind);

/* The kind with this letter, or -1. */
int kind_from_letter(char letter);

/* Such as "T0". The string is static. */
const char *shape_name(struct shape shape);
bool shape_parse(const char *name, struct shape *shape);

/* Whether all four cells lie inside the field. */
bool piece_in_field(struct piece piece);

#endif
