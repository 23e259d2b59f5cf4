/* A field's locked cells: a grid, kept in step with the letter that each cell shows. */
#ifndef COMMON_GAME_BOARD_H
#define COMMON_GAME_BOARD_H

#include "common/game/grid.h"
#include "common/start.h"

struct board {
    struct grid grid;
    char cells[FIELD_HEIGHT][FIELD_WIDTH]; /* as in a view */
};

void board_clear(struct board *board);

/* Replaces every cell. A full row stays until the next lock. */
void board_fill(struct board *board, const struct start_board *start);

/* The rows that have garbage in them, of the `count` from row `from` up. */
uint64_t board_garbage_rows(const struct board *board, int from, int count);

/* As grid_lock() and grid_raise(). */
uint64_t board_lock(struct board *board, struct piece piece);
bool board_raise(struct board *board, int hole);

/* Takes the bottom row away. It must not be unclearable. */
void board_lower(struct board *board);

uint64_t board_digest(const struct board *board, uint64_t digest);

#endif
