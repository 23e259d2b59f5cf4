#include "common/bot/stack.h"

/* Turns a column's lowest STACK_ROWS bits over, and drops the rest. */
static uint32_t upside_down(uint32_t rows)
{
    rows = __builtin_bswap32(rows);
    rows = (rows >> 4 & 0x0f0f0f0f) | (rows & 0x0f0f0f0f) << 4;
    rows = (rows >> 2 & 0x33333333) | (rows & 0x33333333) << 2;
    rows = (rows >> 1 & 0x55555555) | (rows & 0x55555555) << 1;
    return rows >> (32 - STACK_ROWS);
}

struct stack stack_of_grid(const struct grid *grid)
{
    struct stack stack;
    EACH_PART (i) {
        stack.filled.parts[i] = lanes_outside(i) | STACK_FLOOR;
    }
    for (int x = 0; x < FIELD_WIDTH; x++) {
        plane_add(&stack.filled, x, upside_down((uint32_t)grid->columns[x]));
    }
    return stack;
}

struct grid stack_to_grid(const struct stack *stack)
{
    struct grid grid = {0};
    for (int x = 0; x < FIELD_WIDTH; x++) {
        grid.columns[x] = upside_down(plane_column(&stack->filled, x));
    }
    return grid;
}
