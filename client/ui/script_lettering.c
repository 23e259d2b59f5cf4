#include "client/ui/script_lettering.h"

#include <stdlib.h>

#include "client/system/typeface.h"

/* A character needs some twelve dots from top to bottom. Half blocks give a cell two, and are the
 * easier to see. Braille gives it four. */
enum {
    BRAILLE_FROM_ROWS = 3,
    BLOCKS_FROM_ROWS = 6,
    BLANK_BRAILLE = 0x2800,
};

struct rect script_lettering_fit(const struct scene *scene, struct rect area, const char *text)
{
    const bool may_draw =
        scene->has_any_script && scene->theme->blocks && area.height >= BRAILLE_FROM_ROWS;
    const int percent =
        may_draw ? 2 * typeface_width(text) : 0; /* as a cell is half as wide as tall */
    const int rows = percent > 0 ? min_int(area.height, 100 * area.width / percent) : 0;
    return rows < BRAILLE_FROM_ROWS ? (struct rect){0}
                                    : rect_centred(area, (rows * percent + 99) / 100, rows);
}

static int32_t braille_at(struct dots dots, int column, int row)
{
    static const int32_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    int32_t pattern = 0;
    for (int i = 0; i < 8; i++) {
        pattern +=
            dots.all[(4 * row + i / 2) * dots.width + 2 * column + i % 2] * bits[i / 2][i % 2];
    }
    return pattern ? BLANK_BRAILLE + pattern : ' ';
}

void script_lettering_draw(struct scene *scene, struct rect box, enum ink ink, const char *text)
{
    const int fineness = box.height >= BLOCKS_FROM_ROWS ? 1 : 2;
    struct dots dots = {.width = fineness * box.width, .height = 2 * fineness * box.height};
    dots.all = must_alloc((size_t)dots.width * (size_t)dots.height, sizeof(bool));
    typeface_draw(text, dots);
    for (int row = 0; row < box.height; row++) {
        for (int column = 0; column < box.width; column++) {
            const int upper = 2 * row * dots.width + column;
            if (fineness == 1) {
                scene_halves(scene, box.x + column, box.y + row, dots.all[upper],
                             dots.all[upper + dots.width], ink);
            } else {
                canvas_put(scene->canvas, box.x + column, box.y + row,
                           braille_at(dots, column, row), scene->theme->inks[ink]);
            }
        }
    }
    free(dots.all);
}
