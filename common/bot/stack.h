/* A field as a search holds it: grid.h's lowest STACK_ROWS rows in one plane. Lower rows have
 * higher bits, so the carry of an addition runs down a column as a piece would. The floor and the
 * columns outside the field are filled. */
#ifndef COMMON_BOT_STACK_H
#define COMMON_BOT_STACK_H

#include "common/bot/plane.h"
#include "common/game/grid.h"
#include "common/game/rng.h"
#include "common/util/base.h"

enum {
    STACK_ROWS = 30
};

#define STACK_FLOOR (UINT32_MAX << STACK_ROWS)

struct stack {
    struct plane filled;
};

INLINE uint32_t stack_row_bit(int y)
{
    return 1U << (STACK_ROWS - 1) >> y;
}

/* The height of the highest of these bits. One of them must be set, if only the floor's. */
INLINE int stack_height_of(uint32_t bits)
{
    return STACK_ROWS - __builtin_ctz(bits);
}

struct stack stack_of_grid(const struct grid *grid);
struct grid stack_to_grid(const struct stack *stack);

INLINE int stack_height(const struct stack *stack)
{
    struct plane inside = stack->filled;
    EACH_PART (i) {
        inside.parts[i] &= ~lanes_outside(i);
    }
    return stack_height_of(plane_or(inside));
}

/* The cells of a piece that is inside the field. */
INLINE struct plane stack_cells(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    struct plane plane = {0};
#pragma GCC unroll 4
    for (int i = 0; i < SHAPE_CELLS; i++) {
        plane_add(&plane, piece.x + cells[i].x,
                  stack_row_bit(min_int(piece.y + cells[i].y, STACK_ROWS)));
    }
    return plane;
}

INLINE bool stack_has_room(const struct stack *stack, struct plane cells)
{
    EACH_PART (i) {
        cells.parts[i] &= stack->filled.parts[i];
    }
    return !plane_any(cells);
}

/* Whether any of the cells has a filled one somewhere above it. */
INLINE bool stack_covers(const struct stack *stack, struct plane cells)
{
    EACH_PART (i) {
        cells.parts[i] &= stack->filled.parts[i] | -stack->filled.parts[i];
    }
    return plane_any(cells);
}

/* Takes rows out of a plane, and lowers those above them. */
INLINE void plane_remove_rows(struct plane *plane, uint32_t rows)
{
    for (; rows; rows &= rows - 1) {
        const uint32_t from_row_up = rows ^ (rows - 1);
        EACH_PART (i) {
            plane->parts[i] ^=
                (plane->parts[i] ^ plane->parts[i] << 1) & from_row_up & ~lanes_outside(i);
        }
    }
}

/* Fills the cells, and removes the rows that they complete, whose bits it returns. */
INLINE uint32_t stack_lock(struct stack *stack, struct plane cells)
{
    const uint32_t touched = plane_or(cells); /* an unclearable row is full already */
    EACH_PART (i) {
        stack->filled.parts[i] |= cells.parts[i];
    }
    const uint32_t full = plane_and(stack->filled) & touched;
    plane_remove_rows(&stack->filled, full);
    return full;
}

/* Inserts unclearable rows at the bottom. */
INLINE void stack_raise(struct stack *stack, int rows)
{
    EACH_PART (i) {
        stack->filled.parts[i] = (lanes)((signed_lanes)stack->filled.parts[i] >> rows);
    }
}

INLINE uint64_t stack_hash(const struct stack *stack, uint64_t hash)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    EACH_PART (i) {
        const halves part = (halves)stack->filled.parts[i];
        hash = rng_mix(hash + part[0]) ^ part[1] * RNG_STRIDE;
    }
    return rng_mix(hash);
}

#endif
