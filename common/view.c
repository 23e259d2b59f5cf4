#include "common/view.h"

#include <string.h>

void view_clear(struct view *view)
{
    memset(view, 0, sizeof *view);
    memset(view->cells, CELL_EMPTY, sizeof view->cells);
}

bool view_row_is_empty(const struct view *view, int y)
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
