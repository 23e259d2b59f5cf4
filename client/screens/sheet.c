#include "client/screens/sheet.h"

#include <stdarg.h>
#include <stdio.h>

#include "client/screens/bars.h"
#include "common/util/text.h"

enum {
    PAGE_ROWS = 10
};

struct row *sheet_add(struct sheet *sheet, const char *label, row_action *act, int32_t argument)
{
    sheet->count = min_int(sheet->count + 1, SHEET_ROWS_MAX);
    struct row *row = &sheet->rows[sheet->count - 1];
    *row = (struct row){.act = act, .argument = argument};
    text_copy_safe(row->label, sizeof row->label, label);
    return row;
}

struct row *sheet_add_link(struct sheet *sheet, const char *label, const struct page *opens)
{
    struct row *row = sheet_add(sheet, label, NULL, 0);
    row->opens = opens;
    return row;
}

struct row *sheet_add_choice(struct sheet *sheet, const char *label, row_action *act,
                             int32_t argument, const char *value)
{
    struct row *row = sheet_add(sheet, label, act, argument);
    row->steps = true;
    row_set_value(row, "%s", value);
    return row;
}

void sheet_set_title(struct sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sheet->title, sizeof sheet->title, format, arguments);
    va_end(arguments);
}

void row_set_value(struct row *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
}

int32_t press_step(enum press press, int32_t value, int32_t low, int32_t high, int32_t step)
{
    if (press == PRESS_LESS) {
        return value <= low ? high : max_int(value - step, low);
    }
    return value >= high ? low : min_int(value + step, high);
}

static bool can_be_chosen(const struct row *row)
{
    return row->act || row->opens || row->scrolls;
}

/* The first row that can be chosen, from `start` on and going round. */
static int seek(const struct sheet *sheet, int start, int direction)
{
    for (int tried = 0; tried < sheet->count; tried++) {
        const int index = (start + direction * tried + 2 * sheet->count) % sheet->count;
        if (can_be_chosen(&sheet->rows[index])) {
            return index;
        }
    }
    return 0;
}

void sheet_make(struct app *app, struct place *place, struct sheet *sheet)
{
    sheet->title[0] = '\0';
    sheet->subject = place->subject;
    sheet->other_key = KEYCODE_NONE;
    sheet->count = 0;
    place->page->fill(app, sheet);
    place->cursor = seek(sheet, clamp_int(place->cursor, 0, sheet->count - 1), 1);
}

const struct row *sheet_chosen(const struct sheet *sheet, int cursor)
{
    const bool valid = cursor >= 0 && cursor < sheet->count && can_be_chosen(&sheet->rows[cursor]);
    return valid ? &sheet->rows[cursor] : NULL;
}

static void draw_value(struct pen *pen, const struct row *row, bool chosen)
{
    const enum ink plain = row->steps ? INK_STRONG : INK_QUIET;
    const enum ink ink = chosen ? INK_SELECTED : plain;
    const int width = text_width(row->value) + (row->steps ? 4 : 0);
    struct pen value = *pen;
    value.x = max_int(pen->end - width, pen->x + min_int(text_width(row->label) + 1, 14));
    pen->end = value.x - (width > 0);
    if (row->steps) {
        pen_glyph(&value, chosen ? ink : INK_BORDER, GLYPH_LESS);
        pen_print(&value, ink, " %s ", row->value);
        pen_glyph(&value, chosen ? ink : INK_BORDER, GLYPH_MORE);
    } else {
        pen_column(&value, value.end - value.x, ALIGN_RIGHT, ink, row->value);
    }
}

static void draw_row(struct pen pen, const struct row *row, bool chosen)
{
    const enum ink plain = can_be_chosen(row) ? INK_PLAIN : INK_QUIET;
    if (chosen) {
        canvas_fill(pen.scene->canvas, (struct rect){pen.x - 1, pen.y, pen.end - pen.x + 2, 1}, ' ',
                    pen.scene->theme->inks[INK_SELECTED]);
        scene_glyph(pen.scene, pen.x - 1, pen.y, GLYPH_TARGET, INK_SELECTED);
    }
    pen.x++;
    if (row->value[0]) {
        draw_value(&pen, row, chosen);
    }
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, chosen ? INK_SELECTED : plain, row->label);
}

void sheet_draw(struct scene *scene, struct rect area, const struct sheet *sheet, int cursor)
{
    const int first = clamp_int(cursor - area.height / 2, 0, sheet->count - area.height);
    const int end = min_int(first + area.height, sheet->count);
    for (int i = first; i < end; i++) {
        draw_row(scene_pen(scene, area, i - first), &sheet->rows[i],
                 &sheet->rows[i] == sheet_chosen(sheet, cursor));
    }
    if (first > 0) {
        scene_glyph(scene, area.x + area.width + 1, area.y, GLYPH_ABOVE, INK_ACCENT);
    }
    if (end < sheet->count) {
        scene_glyph(scene, area.x + area.width + 1, area.y + area.height - 1, GLYPH_BELOW,
                    INK_ACCENT);
    }
}

void sheet_hint(struct pen *pen, const struct sheet *sheet, int cursor)
{
    const struct row *row = sheet_chosen(sheet, cursor);
    char name[KEYCODE_NAME_SIZE];
    if (row) {
        pen_hint(pen, "Up/Down", "move");
    }
    if (row && !row->scrolls) {
        pen_hint(pen, row->steps ? "Left/Right" : "Enter", row->steps ? "change" : "choose");
    }
    if (row && row->other) {
        pen_hint(pen, keycode_name(sheet->other_key, name), row->other);
    }
}

static int move_cursor(const struct sheet *sheet, int cursor, int32_t key)
{
    switch (key) {
    case KEYCODE_UP:
        return seek(sheet, cursor - 1, -1);
    case KEYCODE_DOWN:
    case KEYCODE_TAB:
        return seek(sheet, cursor + 1, 1);
    case KEYCODE_PAGE_UP:
    case KEYCODE_HOME:
        return seek(sheet, key == KEYCODE_HOME ? 0 : max_int(cursor - PAGE_ROWS, 0), 1);
    case KEYCODE_PAGE_DOWN:
    case KEYCODE_END:
        return seek(
            sheet,
            min_int(key == KEYCODE_END ? sheet->count : cursor + PAGE_ROWS, sheet->count - 1), -1);
    default:
        return cursor;
    }
}

void sheet_key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    struct place *place = app_top(app);
    struct sheet sheet;
    sheet_make(app, place, &sheet);
    const struct row *row = sheet_chosen(&sheet, place->cursor);
    const int32_t key = stroke->code;
    if (!row || stroke_is_shortcut(stroke)) {
        return;
    }
    if (key == KEYCODE_ENTER && row->opens) {
        app_open(app, row->opens, row->argument);
    } else if (key == KEYCODE_ENTER && row->act) {
        row->act(app, row->argument, PRESS_ENTER);
    } else if ((key == KEYCODE_LEFT || key == KEYCODE_RIGHT) && row->steps) {
        row->act(app, row->argument, key == KEYCODE_LEFT ? PRESS_LESS : PRESS_MORE);
    } else if ((key == sheet.other_key || stroke->base == sheet.other_key) && row->other) {
        row->act(app, row->argument, PRESS_OTHER);
    } else {
        place->cursor = move_cursor(&sheet, place->cursor, key);
    }
}

static bool has_help(const struct sheet *sheet)
{
    for (int i = 0; i < sheet->count; i++) {
        if (sheet->rows[i].help) {
            return true;
        }
    }
    return false;
}

void sheet_dialog_draw(struct app *app, struct scene *scene)
{
    struct place *place = app_top(app);
    struct sheet sheet;
    sheet_make(app, place, &sheet);
    const struct row *row = sheet_chosen(&sheet, place->cursor);
    const int help_rows = has_help(&sheet) ? 2 : 0;
    const struct rect box =
        rect_centred(bars_body(scene), place->page->width, sheet.count + 4 + help_rows);
    struct rect inside = rect_inset(scene_panel(scene, box, sheet.title), 0, 1);
    inside.height += help_rows / 2;
    const struct rect help = rect_take_bottom(&inside, help_rows);
    sheet_draw(scene, inside, &sheet, place->cursor);
    scene_line(scene, help, 1, ALIGN_LEFT, INK_QUIET, " %s", row && row->help ? row->help : "");

    struct pen pen = bars_footer(scene);
    sheet_hint(&pen, &sheet, place->cursor);
    pen_hint(&pen, "Esc", "back");
}

void sheet_dialog_key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->code == KEYCODE_ESCAPE || bars_pressed(stroke, control, CONTROL_LEAVE)) {
        app_close(app);
    } else {
        sheet_key(app, stroke, control);
    }
}
