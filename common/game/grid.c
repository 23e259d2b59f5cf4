#include "common/game/grid.h"

#include "common/util/base.h"

bool grid_fits(const struct grid *grid, struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        if (grid_blocked(grid, piece.x + cells[i].x, piece.y + cells[i].y)) {
            return false;
        }
    }
    return true;
}

int grid_drop_distance(const struct grid *grid, struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    int distance = FIELD_HEIGHT;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const int y = piece.y + cells[i].y;
        const uint64_t beneath = grid->columns[piece.x + cells[i].x] & rows_below(y);
        distance = min_int(distance, y - rows_height(beneath));
    }
    return distance;
}

int grid_height(const struct grid *grid)
{
    uint64_t used = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        used |= grid->columns[x];
    }
    return rows_height(used);
}

bool grid_is_clear(const struct grid *grid)
{
    return grid_height(grid) == grid->solid;
}

static void remove_row(struct grid *grid, int y)
{
    const uint64_t kept = rows_below(y);
    for (int x = 0; x < FIELD_WIDTH; x++) {
        grid->columns[x] = (grid->columns[x] & kept) | (grid->columns[x] >> 1 & ~kept);
    }
}

uint64_t grid_lock(struct grid *grid, struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        grid->columns[piece.x + cells[i].x] |= UINT64_C(1) << (piece.y + cells[i].y);
    }
    uint64_t full = ~rows_below(grid->solid);
    for (int x = 0; x < FIELD_WIDTH; x++) {
        full &= grid->columns[x];
    }
    for (int y = rows_height(full); y > 0; y = rows_height(full & rows_below(y - 1))) {
        remove_row(grid, y - 1);
    }
    return full;
}

bool grid_raise(struct grid *grid, int hole)
{
    const bool room = grid_height(grid) < FIELD_HEIGHT;
    const uint64_t kept = rows_below(grid->solid);
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const uint64_t cell = (uint64_t)(x != hole) << grid->solid;
        grid->columns[x] = ((grid->columns[x] & ~kept) << 1 | cell | kept) & GRID_ALL_ROWS;
    }
    grid->solid += hole == NO_HOLE && room;
    return room;
}
