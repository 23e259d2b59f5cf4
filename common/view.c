#include "common/view.h"

#include <string.h>

const char *const surprise_names[] = {"none", "sweep",  "shield", "slow",
                                      "long", "double", "storm",  NULL};

void cells_lock(char cells[FIELD_HEIGHT][FIELD_WIDTH], struct piece piece, uint64_t rows)
{
    const struct offset *offsets = shape_cells(piece.shape);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        cells[piece.y + offsets[i].y][piece.x + offsets[i].x] = kind_letter(piece.shape.kind);
    }
    for (int y = FIELD_HEIGHT - 1; rows && y >= 0; y--) {
        if (rows >> y & 1) {
            memmove(cells + y, cells + y + 1, (size_t)(FIELD_HEIGHT - 1 - y) * FIELD_WIDTH);
            memset(cells[FIELD_HEIGHT - 1], CELL_EMPTY, FIELD_WIDTH);
        }
    }
}

void view_clear(struct view *view)
{
    memset(view, 0, sizeof *view);
    memset(view->cells, CELL_EMPTY, sizeof view->cells);
}

static bool view_row_is_empty(const struct view *view, int y)
{
    return memcmp(view->cells[y], "..........", FIELD_WIDTH) == 0;
}

int view_height(const struct view *view)
{
    int height = FIELD_HEIGHT;
    while (height > 0 && view_row_is_empty(view, height - 1)) {
        height--;
    }
    return height;
}

uint64_t view_piece_rows(const struct view *view)
{
    const struct offset *cells = shape_cells(view->piece.shape);
    uint64_t rows = 0;
    for (int i = 0; view->has_piece && i < SHAPE_CELLS; i++) {
        rows |= UINT64_C(1) << (view->piece.y + cells[i].y) | UINT64_C(1)
                                                                  << (view->ghost + cells[i].y);
    }
    return rows;
}
