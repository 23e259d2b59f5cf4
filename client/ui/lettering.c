#include "client/ui/lettering.h"

#include <string.h>

#include "client/ui/script_lettering.h"
#include "common/util/text.h"

void lettering_draw(struct scene *scene, struct rect area, const char *text, enum kind kind)
{
    const struct rect box = rect_centred(area, 2 * font_width(text), LETTERING_HEIGHT);
    int x = box.x;
    for (int i = 0; text[i]; i++) {
        const char *const *letter = font_letter(text[i]);
        for (int column = 0; letter[0][column]; column++, x += 2) {
            for (int row = 0; row < FONT_HEIGHT; row++) {
                if (letter[row][column] == '#') {
                    scene_tile(scene, x, box.y + row, (enum tile)(((int)kind + i) % KIND_COUNT), 1);
                }
            }
        }
        x += 2;
    }
}

/* At a scale of n, a dot is n columns wide and n half rows tall, so an odd one needs half blocks.
 * Returns 0 if none fits. */
static int best_scale(const struct scene *scene, struct rect area, const char *text)
{
    const int width = font_width(text);
    const int scale =
        width > 0 ? max_int(min_int(area.width / width, 2 * area.height / FONT_HEIGHT), 0) : 0;
    return scene->theme->blocks ? scale : scale - scale % 2;
}

static int rows_at(int scale)
{
    return max_int((FONT_HEIGHT * scale + 1) / 2, 1);
}

/* What the text takes of `area`. It is empty if the text cannot be large. */
static struct rect large_box(const struct scene *scene, struct rect area, const char *text)
{
    const int width = font_width(text);
    if (*text && width < 0) {
        return script_lettering_fit(scene, area, text);
    }
    const int scale = best_scale(scene, area, text);
    return rect_centred(area, scale * max_int(width, 0), rows_at(scale));
}

int lettering_rows(const struct scene *scene, struct rect area, const char *text)
{
    return max_int(large_box(scene, area, text).height, 1);
}

static void draw_letter(struct scene *scene, int x, int y, const char *const *letter, int scale,
                        enum ink ink)
{
    for (int row = 0; row < rows_at(scale); row++) {
        const int lower_row = (2 * row + 1) / scale;
        for (int column = 0; letter[0][column / scale]; column++) {
            const bool upper = letter[2 * row / scale][column / scale] == '#';
            const bool lower = lower_row < FONT_HEIGHT && letter[lower_row][column / scale] == '#';
            scene_halves(scene, x + column, y + row, upper, lower, ink);
        }
    }
}

void lettering_write(struct scene *scene, struct rect area, enum align align, enum ink ink,
                     const char *text)
{
    struct rect box = large_box(scene, area, text);
    if (box.width == 0) {
        scene_write(scene, area, (area.height - 1) / 2, align, ink,
                    scene_fit_name(scene, text, area.width).text);
        return;
    }
    if (align != ALIGN_CENTRE) {
        box.x = area.x + (align == ALIGN_RIGHT ? area.width - box.width : 0);
    }
    const int scale = best_scale(scene, area, text);
    if (scale == 0) {
        script_lettering_draw(scene, box, ink, text);
        return;
    }
    while (*text) {
        const char *const *letter = font_letter(text_next(&text));
        draw_letter(scene, box.x, box.y, letter, scale, ink);
        box.x += scale * ((int)strlen(letter[0]) + 1);
    }
}

void lettering_stack(struct scene *scene, struct rect area, int rows, enum ink ink,
                     const char *text)
{
    for (; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        const struct rect line = rect_take_top(&area, rows);
        scene_clear(scene, line);
        lettering_write(scene, line, ALIGN_CENTRE, ink, FORMAT("%.*s", length, text));
        text += length;
    }
}
