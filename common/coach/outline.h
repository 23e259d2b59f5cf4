/* A shape to build: the cells that each kind of piece is to fill. Rows that clear on the way are
 * drawn as if they stayed, as players draw them. */
#ifndef COMMON_COACH_OUTLINE_H
#define COMMON_COACH_OUTLINE_H

#include "common/bot/flood.h"
#include "common/start.h"

enum {
    OUTLINE_PIECES_MAX = START_ROWS * FIELD_WIDTH / SHAPE_CELLS,
    ANY_KIND = (1 << KIND_COUNT) - 1,
};

struct outline {
    struct stack stack; /* what is there */
    struct plane wanted[KIND_COUNT];
};

/* How many pieces are still to come. */
int outline_pieces(const struct outline *outline);

/* The letter of the kind that is wanted in a cell, or CELL_EMPTY. */
char outline_cell(const struct outline *outline, int x, int y);

/* Locks a piece. Returns false, with nothing changed, unless it lies on cells that want its kind.
 */
bool outline_place(struct outline *outline, struct piece piece);

/* Finds an order in which it can be built, beginning with one of the kinds whose bits are given.
 * Straight drops and low pieces come first, and a T comes late, to be spun. Returns false if there
 * is none, or if a search of a few milliseconds finds none. */
bool outline_solve(const struct outline *outline, const struct physics *physics,
                   unsigned first_kinds, struct placement steps[OUTLINE_PIECES_MAX]);

#endif
