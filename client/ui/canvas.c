#include "client/ui/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"

void canvas_resize(struct canvas *canvas, int width, int height)
{
    canvas_free(canvas);
    canvas->width = clamp_int(width, 1, CANVAS_SIDE_MAX);
    canvas->height = clamp_int(height, 1, CANVAS_SIDE_MAX);
    canvas->cells = must_alloc((size_t)canvas->width * (size_t)canvas->height, sizeof(struct cell));
    canvas->touched = must_alloc((size_t)canvas->height, sizeof(bool));
    canvas_fill(canvas, canvas_area(canvas), ' ', STYLE_PLAIN);
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    free(canvas->touched);
    *canvas = (struct canvas){0};
}

static struct cell narrow_cell(int32_t character, struct style style)
{
    return (struct cell){.character = character, .style = style, .width = 1};
}

/* Readies the columns from `x` up to `end` to be overwritten: half a wide character cannot stay.
 * Returns the row, or NULL if those columns are not all on the canvas. */
static struct cell *claim(struct canvas *canvas, int x, int end, int y)
{
    if (x < 0 || x >= end || end > canvas->width || y < 0 || y >= canvas->height) {
        return NULL;
    }
    struct cell *row = canvas_row(canvas, y);
    if (x > 0 && row[x - 1].width == 2) {
        row[x - 1] = narrow_cell(' ', row[x - 1].style);
    }
    if (row[end - 1].width == 2) {
        row[end] = narrow_cell(' ', row[end].style);
    }
    canvas->touched[y] = true;
    return row;
}

/* Whether the cell is on the canvas and would change. A move draws a whole well again, and this
 * spares the display from searching every row of it. */
static bool would_change(const struct canvas *canvas, int x, int y, const struct cell *cell)
{
    return x >= 0 && x < canvas->width && y >= 0 && y < canvas->height &&
           memcmp(&canvas_row(canvas, y)[x], cell, sizeof *cell) != 0;
}

void canvas_put(struct canvas *canvas, int x, int y, int32_t character, struct style style)
{
    const struct cell cell = narrow_cell(character, style);
    if (would_change(canvas, x, y, &cell)) {
        claim(canvas, x, x + 1, y)[x] = cell;
    }
}

void canvas_fill(struct canvas *canvas, struct rect area, int32_t character, struct style style)
{
    const struct cell cell = narrow_cell(character, style);
    const int start = max_int(area.x, 0);
    const int end = min_int(area.x + area.width, canvas->width);
    for (int y = area.y; y < area.y + area.height; y++) {
        struct cell *row = claim(canvas, start, end, y);
        for (int x = start; row && x < end; x++) {
            row[x] = cell;
        }
    }
}

/* Terminals disagree on the width of what these join or restyle, so they are left out. */
static bool alters_width(int32_t mark)
{
    return mark == 0x200D || mark == 0xFE0E || mark == 0xFE0F;
}

static void add_mark(struct cell *cell, int32_t mark)
{
    for (int i = 0; cell && i < CELL_MARKS_MAX && !alters_width(mark); i++) {
        if (!cell->marks[i]) {
            cell->marks[i] = mark;
            return;
        }
    }
}

static struct cell *put_any(struct canvas *canvas, int x, int y, struct cell cell)
{
    struct cell *row = claim(canvas, x, x + cell.width, y);
    if (!row) {
        return NULL;
    }
    row[x] = cell;
    if (cell.width == 2) {
        row[x + 1] = (struct cell){.style = cell.style};
    }
    return &row[x];
}

int canvas_write(struct canvas *canvas, int x, int y, int end, const char *text, struct style style)
{
    struct cell *last = NULL;
    while (*text) {
        const int32_t read = text_next(&text);
        struct cell cell = narrow_cell(text_character_is_safe(read) ? read : '?', style);
        cell.width = (int16_t)text_character_width(cell.character);
        if (cell.width == 0) {
            add_mark(last, cell.character);
        } else if (x + cell.width > end) {
            break;
        } else {
            last = put_any(canvas, x, y, cell);
            x += cell.width;
        }
    }
    return x;
}

struct rect rect_centred(struct rect area, int width, int height)
{
    width = min_int(width, area.width);
    height = min_int(height, area.height);
    return (struct rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2,
                         width, height};
}

struct rect rect_inset(struct rect area, int columns, int rows)
{
    return (struct rect){area.x + columns, area.y + rows, max_int(area.width - 2 * columns, 0),
                         max_int(area.height - 2 * rows, 0)};
}

struct rect rect_take_top(struct rect *area, int height)
{
    const struct rect strip = {area->x, area->y, area->width, min_int(height, area->height)};
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

struct rect rect_take_bottom(struct rect *area, int height)
{
    height = min_int(height, area->height);
    area->height -= height;
    return (struct rect){area->x, area->y + area->height, area->width, height};
}

struct rect rect_take_left(struct rect *area, int width)
{
    const struct rect strip = {area->x, area->y, min_int(width, area->width), area->height};
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

struct rect rect_take_right(struct rect *area, int width)
{
    width = min_int(width, area->width);
    area->width -= width;
    return (struct rect){area->x + area->width, area->y, width, area->height};
}
