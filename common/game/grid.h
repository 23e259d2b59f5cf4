/* Which cells of the field are filled, a word for each column. This is all that movement and
 * search need; board.h adds what the cells look like. A zeroed grid is empty. */
#ifndef COMMON_GAME_GRID_H
#define COMMON_GAME_GRID_H

#include "common/shape.h"

/* A set of rows has bit y for row y. */
#define GRID_ALL_ROWS ((UINT64_C(1) << FIELD_HEIGHT) - 1)

struct grid {
    uint64_t columns[FIELD_WIDTH]; /* the filled rows of each */
    int32_t solid;                 /* how many rows at the bottom are unclearable */
};

static inline uint64_t rows_below(int y)
{
    return (UINT64_C(1) << y) - 1;
}

static inline int rows_count(uint64_t rows)
{
    /* Without a processor-specific flag, the builtin is a call into the compiler's library. */
    rows -= rows >> 1 & UINT64_C(0x5555555555555555);
    rows = (rows & UINT64_C(0x3333333333333333)) + (rows >> 2 & UINT64_C(0x3333333333333333));
    rows = (rows + (rows >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(rows * UINT64_C(0x0101010101010101) >> 56);
}

/* One more than the highest row of the set; 0 if it is empty. */
static inline int rows_height(uint64_t rows)
{
    return 63 - __builtin_clzll(rows << 1 | 1);
}

/* Whether the cell is filled or outside the field. */
static inline bool grid_blocked(const struct grid *grid, int x, int y)
{
    return x < 0 || x >= FIELD_WIDTH || y < 0 || y >= FIELD_HEIGHT || (grid->columns[x] >> y & 1);
}

bool grid_fits(const struct grid *grid, struct piece piece);

/* How far a piece that fits can fall. */
int grid_drop_distance(const struct grid *grid, struct piece piece);

/* Rows from the bottom up to the highest filled cell. */
int grid_height(const struct grid *grid);

/* Whether nothing is filled but unclearable rows. */
bool grid_is_clear(const struct grid *grid);

/* Fills the cells of a piece that fits and removes the rows that it completes, which it returns. */
uint64_t grid_lock(struct grid *grid, struct piece piece);

enum {
    NO_HOLE = -1
};

/* Inserts a row just above the unclearable ones: garbage with a hole in that column, or with
 * NO_HOLE another unclearable row. Returns false if that pushed a cell out of the field. */
bool grid_raise(struct grid *grid, int hole);

#endif
