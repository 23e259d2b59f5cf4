#include "client/ui/qr_widget.h"

/* A module is square, and a cell is twice as tall as it is wide. So at a scale of n, a module is n
 * columns wide and n half rows tall. */
enum {
    MARGIN = 2, /* modules */
    SCALE_MAX = 4,
};

static struct rect size_at(const struct qr_code *code, int scale)
{
    const int columns = (code->size + 2 * MARGIN) * scale;
    return (struct rect){0, 0, columns, (columns + 1) / 2};
}

/* An odd scale needs half blocks. Returns 0 if none fits. */
static int best_scale(const struct scene *scene, const struct qr_code *code, struct rect area)
{
    for (int scale = SCALE_MAX; scale > 0 && code->size > 0; scale--) {
        const struct rect size = size_at(code, scale);
        if (size.width <= area.width && size.height <= area.height &&
            (scale % 2 == 0 || scene->theme->blocks)) {
            return scale;
        }
    }
    return 0;
}

struct rect qr_widget_size(const struct scene *scene, const struct qr_code *code, struct rect area)
{
    return size_at(code, best_scale(scene, code, area));
}

static bool is_dark(const struct qr_code *code, int scale, int column, int half_row)
{
    const int x = column / scale - MARGIN;
    const int y = half_row / scale - MARGIN;
    return x >= 0 && y >= 0 && x < code->size && y < code->size && code->dark[y][x];
}

/* The top half is always the cell's background. Many fonts leave a gap above their full and upper
 * blocks, and a scanner cannot find a corner square that such a gap cuts through. */
static void draw_cell(struct scene *scene, int x, int y, bool top, bool bottom)
{
    struct style style = scene->theme->inks[INK_PRINT];
    if (top) {
        style.flags ^= STYLE_REVERSE;
    }
    const int32_t character = top == bottom ? ' ' : scene->theme->glyphs[GLYPH_LOWER_HALF];
    canvas_put(scene->canvas, x, y, character, style);
}

void qr_widget_draw(struct scene *scene, const struct qr_code *code, struct rect area)
{
    const int scale = best_scale(scene, code, area);
    if (scale == 0) {
        return;
    }
    const struct rect size = size_at(code, scale);
    const struct rect box = rect_centred(area, size.width, size.height);
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            draw_cell(scene, box.x + x, box.y + y, is_dark(code, scale, x, 2 * y),
                      is_dark(code, scale, x, 2 * y + 1));
        }
    }
}
