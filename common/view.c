#include "common/view.h"

#include <string.h>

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
