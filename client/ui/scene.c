#include "client/ui/scene.h"
#include <string.h>
#include <wchar.h>

#include "common/util/text.h"

void scene_wake_at(struct scene *scene, int64_t time)
{
    if (time > scene->now && (!scene->wake_at || time < scene->wake_at)) {
        scene->wake_at = time;
    }
}

int scene_age(struct scene *scene, int64_t start, int step_ms, int steps)
{
    const int64_t step = (scene->now - start) / step_ms;
    if (!start || step >= steps) {
        return -1;
    }
    scene_wake_at(scene, start + (step + 1) * step_ms);
    return (int)step;
}

int scene_seconds_until(struct scene *scene, int64_t time)
{
    const int64_t whole = time > scene->now ? (time - scene->now - 1) / 1000 : 0;
    scene_wake_at(scene, time - whole * 1000);
    return (int)whole + 1;
}

struct words scene_time_left(struct scene *scene, int64_t time)
{
    return figure_clock(scene_seconds_until(scene, time) * TICKS_PER_SECOND);
}

void scene_clear(struct scene *scene, struct rect area)
{
    canvas_fill(scene->canvas, area, ' ', STYLE_PLAIN);
}

void scene_fade(struct scene *scene)
{
    const int16_t grey = scene->theme->tiles[TILE_SPENT].color;
    for (int y = 0; y < scene->canvas->height; y++) {
        struct cell *row = canvas_row(scene->canvas, y);
        for (int x = 0; x < scene->canvas->width; x++) {
            const bool is_painted = row[x].style.background != COLOR_DEFAULT &&
                                    row[x].style.foreground == COLOR_DEFAULT;
            if (row[x].character != ' ') {
                row[x].style = (struct style){grey, COLOR_DEFAULT, 0};
            } else {
                row[x].style =
                    (struct style){COLOR_DEFAULT, (int16_t)(is_painted ? grey : COLOR_DEFAULT), 0};
            }
        }
    }
}

void scene_glyph(struct scene *scene, int x, int y, enum glyph glyph, enum ink ink)
{
    canvas_put(scene->canvas, x, y, scene->theme->glyphs[glyph], scene->theme->inks[ink]);
}

void scene_paint(struct scene *scene, int x, int y, enum ink ink)
{
    const int16_t color = scene->theme->inks[ink].foreground;
    canvas_put(scene->canvas, x, y, ' ', (struct style){color, COLOR_DEFAULT, STYLE_REVERSE});
}

/* Whole cells are drawn as a background, which no font leaves gaps in. So is an upper half. */
void scene_halves(struct scene *scene, int x, int y, bool upper, bool lower, enum ink ink)
{
    const struct style style = {scene->theme->inks[ink].foreground, COLOR_DEFAULT,
                                upper ? STYLE_REVERSE : 0};
    if (upper || lower) {
        canvas_put(scene->canvas, x, y,
                   upper == lower ? ' ' : scene->theme->glyphs[GLYPH_LOWER_HALF], style);
    }
}

void scene_tile(struct scene *scene, int x, int y, enum tile tile, int scale)
{
    const struct tile_art *art = &scene->theme->tiles[tile];
    const int last = x + 2 * scale - 1;
    struct style style = art->style;
    if ((x / (2 * scale) + y / scale) % 2) {
        style.background = art->shade;
    }
    for (int row = y; row < y + scale; row++) {
        canvas_put(scene->canvas, x, row, art->left, style);
        for (int column = x + 1; column < last; column++) {
            canvas_put(scene->canvas, column, row, art->left == art->right ? art->left : ' ',
                       style);
        }
        canvas_put(scene->canvas, last, row, art->right, style);
    }
}

struct words scene_fit_name(const struct scene *scene, const char *name, int columns)
{
    if (text_width(name) <= columns) {
        return words_of("%s", name);
    }
    const char *tail = name;
    while (*tail && (text_width(tail) > (columns - 1) / 2 || text_fit(tail, 0, NAME_BYTES_MAX))) {
        text_next(&tail); /* which may not start with a combining mark */
    }
    char ellipsis[5];
    text_encode(scene->theme->glyphs[GLYPH_ELLIPSIS], ellipsis);
    const size_t head = text_fit(name, columns - 1 - text_width(tail), NAME_BYTES_MAX);
    return words_of("%.*s%s%s", (int)head, name, ellipsis, tail);
}

void scene_border(struct scene *scene, struct rect box, enum ink ink, bool top_edge)
{
    const int32_t *glyphs = scene->theme->glyphs;
    const struct style style = {scene->theme->inks[ink].foreground, COLOR_DEFAULT, 0};
    const int right = box.x + box.width - 1;
    const int bottom = box.y + box.height - 1;
    struct canvas *canvas = scene->canvas;
    for (int y = box.y; y < bottom; y++) {
        canvas_put(canvas, box.x, y, glyphs[GLYPH_UPRIGHT], style);
        canvas_put(canvas, right, y, glyphs[GLYPH_UPRIGHT], style);
    }
    canvas_fill(canvas, (struct rect){box.x, bottom, box.width, 1}, glyphs[GLYPH_ACROSS], style);
    canvas_put(canvas, box.x, bottom, glyphs[GLYPH_BOTTOM_LEFT], style);
    canvas_put(canvas, right, bottom, glyphs[GLYPH_BOTTOM_RIGHT], style);
    if (top_edge) {
        canvas_fill(canvas, (struct rect){box.x, box.y, box.width, 1}, glyphs[GLYPH_ACROSS], style);
        canvas_put(canvas, box.x, box.y, glyphs[GLYPH_TOP_LEFT], style);
        canvas_put(canvas, right, box.y, glyphs[GLYPH_TOP_RIGHT], style);
    }
}

struct rect scene_panel(struct scene *scene, struct rect box, const char *title)
{
    scene_clear(scene, box);
    scene_border(scene, box, INK_BORDER, true);
    if (*title) {
        scene_line(scene, rect_inset(box, 1, 0), 0, ALIGN_LEFT, INK_STRONG, " %s ", title);
    }
    return rect_inset(box, 2, 1);
}

struct pen scene_pen(struct scene *scene, struct rect area, int row)
{
    const bool inside = row >= 0 && row < area.height;
    return (struct pen){scene, area.x, area.y + row, area.x + (inside ? area.width : 0)};
}

void scene_write(struct scene *scene, struct rect area, int row, enum align align, enum ink ink,
                 const char *text)
{
    struct pen pen = scene_pen(scene, area, row);
    pen_column(&pen, area.width, align, ink, text);
}

/* Chinese and Japanese may be broken before any wide character but their punctuation. */
static bool may_start_line(const char *text)
{
    const int32_t character = text_next(&text);
    return text_nominal_character_width(character) == 2 &&
           !wcschr(L"、。，．：；！？）」』”ー", (wchar_t)character);
}

size_t scene_wrap(const char *text, int columns)
{
    const size_t fitting = text_fit(text, max_int(columns, 2), sizeof(struct words) - 2);
    for (size_t length = fitting; text[fitting] && length > 0; length--) {
        if (text[length] == ' ') {
            return length + 1;
        }
        if (may_start_line(text + length)) {
            return length;
        }
    }
    return fitting;
}

int scene_paragraph(struct scene *scene, struct rect area, enum ink ink, const char *text)
{
    int rows = 0;
    for (size_t length = 0; *text; text += length) {
        length = scene_wrap(text, area.width);
        const size_t shown = rows == area.height - 1 ? strlen(text) : length; /* to show a cut */
        scene_line(scene, area, rows++, ALIGN_LEFT, ink, "%.*s", (int)shown, text);
    }
    return rows;
}

bool pen_has_room(const struct pen *pen, const char *text)
{
    return pen->x + text_width(text) <= pen->end;
}

void pen_write(struct pen *pen, enum ink ink, const char *text)
{
    struct scene *scene = pen->scene;
    const int start = pen->x;
    pen->x = canvas_write(scene->canvas, start, pen->y, pen->end, text, scene->theme->inks[ink]);
    if (start < pen->end && pen->x >= pen->end - 1) {
        const char *rest = text + text_fit(text, pen->end - start, strlen(text));
        if (rest[strspn(rest, " ")]) {
            pen->x = pen->end;
            scene_glyph(scene, pen->end - 1, pen->y, GLYPH_ELLIPSIS, ink);
        }
    }
}

void pen_glyph(struct pen *pen, enum ink ink, enum glyph glyph)
{
    if (pen->x < pen->end) {
        scene_glyph(pen->scene, pen->x++, pen->y, glyph, ink);
    }
}

void pen_column(struct pen *pen, int width, enum align align, enum ink ink, const char *text)
{
    struct pen column = {pen->scene, pen->x, pen->y, min_int(pen->x + width, pen->end)};
    const int spare = max_int(column.end - column.x - text_width(text), 0);
    pen->x = max_int(pen->x, column.end);
    if (align != ALIGN_LEFT) {
        column.x += align == ALIGN_CENTRE ? spare / 2 : spare;
    }
    pen_write(&column, ink, text);
}

void pen_name(struct pen *pen, enum ink ink, const char *name)
{
    pen_write(pen, ink, scene_fit_name(pen->scene, name, pen->end - pen->x).text);
}

void pen_write_last(struct pen *pen, enum ink ink, const char *text)
{
    struct pen last = *pen;
    last.x = max_int(pen->x, pen->end - text_width(text));
    pen->end = last.x;
    pen_write(&last, ink, text);
}

void pen_separate(struct pen *pen)
{
    pen_write(pen, INK_PLAIN, " ");
    pen_glyph(pen, INK_BORDER, GLYPH_DOT);
    pen_write(pen, INK_PLAIN, " ");
}

void pen_hint(struct pen *pen, const char *key, const char *what)
{
    if (*key && pen->x + text_width(key) + 1 + text_width(what) <= pen->end) {
        pen_write(pen, INK_STRONG, key);
        pen_print(pen, INK_QUIET, " %s", what);
        pen->x += 2;
    }
}

int scene_count_lines(const char *text, int columns)
{
    int lines = 0;
    for (; *text; text += scene_wrap(text, columns)) {
        lines++;
    }
    return max_int(lines, 1);
}
