#include "client/widgets/menu.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/widgets/bars.h"
#include "client/widgets/event_keys.h"
#include "common/language.h"
#include "common/util/hash.h"
#include "common/util/text.h"
#include "protocol/schema/setting_text.h"

enum {
    PAGE_ROWS = 10,
    MARGINS = 5, /* of a dialog: its borders, and the cursor */
    NOTE_WIDTH_MAX = 70,
    OWN_DOING_MS = 1500, /* for which a row that goes is taken to follow from the last press */
    DOUBLE_CLICK_MS = 400,
};

struct menu_row *menu_add(struct menu *menu, const char *label, row_action *act, int32_t argument)
{
    menu->count = min_int(menu->count + 1, MENU_ROWS_MAX);
    struct menu_row *row = &menu->rows[menu->count - 1];
    *row = (struct menu_row){.act = act, .argument = argument, .key = hash_text(HASH_START, label)};
    text_copy_safe(row->label, sizeof row->label, label);
    return row;
}

struct menu_row *menu_add_link(struct menu *menu, const char *label, const struct page *opens)
{
    struct menu_row *row = menu_add(menu, label, NULL, 0);
    row->opens = opens;
    return row;
}

struct menu_row *menu_add_entry(struct menu *menu, const char *label)
{
    struct menu_row *row = menu_add(menu, label, NULL, 0);
    row->scrolls = true;
    return row;
}

void menu_add_note(struct menu *menu, const char *text)
{
    do {
        const size_t length = scene_wrap(text, menu->note_width);
        menu_add(menu, FORMAT("%.*s", (int)length - (length > 0 && text[length - 1] == ' '), text),
                 NULL, 0);
        text += length;
    } while (*text);
}

struct menu_row *menu_add_choice(struct menu *menu, const char *label, row_action *act,
                                 int32_t argument, const char *value)
{
    struct menu_row *row = menu_add(menu, label, act, argument);
    row->steps = true;
    row_set_value(row, "%s", value);
    return row;
}

struct menu_row *menu_add_battle(struct menu *menu, enum mode mode, row_action *act,
                                 int32_t argument)
{
    struct menu_row *row = menu_add_choice(menu, tr("Mode"), act, argument, tr(mode_names[mode]));
    const enum sentence help = mode_table[mode].has_boss ? SAY_game_boss : SAY_game_party;
    row->help = tr(sentence_texts[mode_table[mode].party ? help : SAY_game_versus]);
    return row;
}

struct settings_patch menu_step_battle(enum mode mode, enum press press)
{
    return (struct settings_patch){1U << SETTING_MODE,
                                   {.mode = mode_step_battle(mode, press_direction(press))}};
}

struct menu_row *menu_add_setting(struct menu *menu, const struct settings *settings,
                                  enum setting_id id, row_action *act)
{
    struct menu_row *row = menu_add_choice(menu, tr(setting_table[id].label), act, (int32_t)id,
                                           phrase_words(setting_text_describe(id, settings)).text);
    row->steps = !setting_is_text(&setting_table[id]);
    row->help = tr(setting_table[id].help);
    return row;
}

int press_direction(enum press press)
{
    return press == PRESS_LESS ? -1 : 1;
}

int32_t press_step(enum press press, int32_t value, int32_t low, int32_t high, int32_t step)
{
    return step_around(value, press_direction(press) * step, low, high);
}

void menu_close(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    app_close(app);
}

static bool can_be_chosen(const struct menu_row *row)
{
    return row->act || row->opens || row->scrolls;
}

/* The first row that can be chosen, from `start` on and going round. */
static int seek(const struct menu *menu, int start, int direction)
{
    for (int tried = 0; tried < menu->count; tried++) {
        const int index = (start + direction * tried + 2 * menu->count) % menu->count;
        if (can_be_chosen(&menu->rows[index])) {
            return index;
        }
    }
    return 0;
}

static void put_cursor(struct page_state *state, const struct menu *menu, int index)
{
    state->cursor = state->chosen_at = index;
    state->chosen_key = menu_chosen(menu, index) ? menu->rows[index].key : 0;
}

/* The nearest row with the key that was under the cursor, unless a page has moved the cursor; or
 * -1. */
static int follow_row(const struct page_state *state, const struct menu *menu)
{
    int nearest = -1;
    for (int i = 0; state->cursor == state->chosen_at && i < menu->count; i++) {
        if (menu->rows[i].key == state->chosen_key &&
            (nearest < 0 || abs(i - state->cursor) < abs(nearest - state->cursor))) {
            nearest = i;
        }
    }
    return nearest;
}

void menu_make(struct app *app, struct page_state *state, struct menu *menu)
{
    menu->title[0] = '\0';
    menu->subject = state->subject;
    menu->other_key = KEYCODE_NONE;
    menu->note_width = clamp_int(app->gestures.columns - MARGINS, 1, NOTE_WIDTH_MAX);
    menu->count = 0;
    state->page->fill(app, menu);
    const int followed = follow_row(state, menu);
    const bool has_lost_row =
        followed < 0 && state->chosen_key && state->cursor == state->chosen_at;
    state->is_adrift = has_lost_row &&
                       (state->is_adrift || app_now(app) - app->gestures.decided_at > OWN_DOING_MS);
    menu->is_adrift = state->is_adrift;
    if (!state->is_adrift) {
        put_cursor(
            state, menu,
            seek(menu, followed >= 0 ? followed : clamp_int(state->cursor, 0, menu->count - 1), 1));
    }
}

const struct menu_row *menu_chosen(const struct menu *menu, int cursor)
{
    const bool valid = !menu->is_adrift && cursor >= 0 && cursor < menu->count &&
                       can_be_chosen(&menu->rows[cursor]);
    return valid ? &menu->rows[cursor] : NULL;
}

static int value_width(const struct menu_row *row)
{
    return text_width(row->value) + (row->steps ? 4 : 0);
}

static int row_width(const struct menu_row *row)
{
    return text_width(row->label) + (row->value[0] ? 1 + value_width(row) : 0);
}

static void draw_value(struct pen *pen, const struct menu_row *row, bool chosen)
{
    const enum ink plain = row->steps ? INK_STRONG : INK_QUIET;
    const enum ink ink = chosen ? INK_SELECTED : plain;
    const int width = value_width(row);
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

static void draw_row(struct pen pen, const struct menu_row *row, bool chosen)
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

void menu_draw(struct scene *scene, struct rect area, const struct menu *menu, int cursor)
{
    const int first = clamp_int(cursor - area.height / 2, 0, menu->count - area.height);
    const int end = min_int(first + area.height, menu->count);
    scene->menu = (struct menu_spot){area, first};
    for (int i = first; i < end; i++) {
        draw_row(scene_pen(scene, area, i - first), &menu->rows[i],
                 &menu->rows[i] == menu_chosen(menu, cursor));
    }
    if (first > 0) {
        scene_glyph(scene, area.x + area.width + 1, area.y, GLYPH_ABOVE, INK_ACCENT);
    }
    if (end < menu->count) {
        scene_glyph(scene, area.x + area.width + 1, area.y + area.height - 1, GLYPH_BELOW,
                    INK_ACCENT);
    }
}

void menu_hint(struct pen *pen, const struct menu *menu, int cursor)
{
    const struct menu_row *row = menu_chosen(menu, cursor);
    if (row || menu->is_adrift) {
        pen_hint(pen, tr("Up/Down"), tr("move"));
    }
    if (row && !row->scrolls) {
        pen_hint(pen, row->steps ? tr("Left/Right") : "Enter",
                 row->steps ? tr("change") : tr("choose"));
    }
    if (row && row->typed) {
        pen_hint(pen, "Enter", tr("type a value"));
    }
    if (row && row->other) {
        pen_hint(pen, keycode_name(menu->other_key).text, row->other);
    }
}

static int move_cursor(const struct menu *menu, int cursor, int32_t key)
{
    switch (key) {
    case KEYCODE_UP:
        return seek(menu, cursor - 1, -1);
    case KEYCODE_DOWN:
    case KEYCODE_TAB:
        return seek(menu, cursor + 1, 1);
    case KEYCODE_PAGE_UP:
        return seek(menu, max_int(cursor - PAGE_ROWS, 0), 1);
    case KEYCODE_PAGE_DOWN:
        return seek(menu, min_int(cursor + PAGE_ROWS, menu->count - 1), -1);
    case KEYCODE_HOME:
        return seek(menu, 0, 1);
    case KEYCODE_END:
        return seek(menu, menu->count - 1, -1);
    default:
        return cursor;
    }
}

void menu_key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    struct page_state *state = app_top(app);
    struct menu menu;
    menu_make(app, state, &menu);
    const struct menu_row *row = menu_chosen(&menu, state->cursor);
    const int32_t key = stroke->code;
    if (menu.is_adrift && (key == KEYCODE_UP || key == KEYCODE_DOWN)) {
        menu.is_adrift = false;
        put_cursor(state, &menu, seek(&menu, clamp_int(state->cursor, 0, menu.count - 1), 1));
    }
    if (!row || stroke_is_shortcut(stroke)) {
        return;
    }
    if (key == KEYCODE_ENTER && row->opens) {
        app_open(app, row->opens, row->argument);
    } else if (key == KEYCODE_ENTER && row->act) {
        row->act(app, row->argument, PRESS_ENTER);
    } else if ((key == KEYCODE_LEFT || key == KEYCODE_RIGHT) && row->steps) {
        row->act(app, row->argument, key == KEYCODE_LEFT ? PRESS_LESS : PRESS_MORE);
    } else if ((key == menu.other_key || stroke->base == menu.other_key) && row->other) {
        row->act(app, row->argument, PRESS_OTHER);
    } else {
        put_cursor(state, &menu, move_cursor(&menu, state->cursor, key));
    }
}

int32_t menu_click(struct app *app, int x, int y)
{
    struct gestures *gestures = &app->gestures;
    const struct rect area = gestures->menu.area;
    const int index = gestures->menu.first + y - area.y;
    struct menu menu;
    menu_make(app, app_top(app), &menu);
    menu.is_adrift = false;
    const struct menu_row *row = menu_chosen(&menu, index);
    if (!row || x < area.x - 1 || x > area.x + area.width || y < area.y ||
        y >= area.y + area.height) {
        return KEYCODE_NONE;
    }
    put_cursor(app_top(app), &menu, index);
    const int from_end = area.x + area.width - x;
    if (row->steps && from_end <= value_width(row)) {
        return from_end > value_width(row) / 2 ? KEYCODE_LEFT : KEYCODE_RIGHT;
    }
    /* The second half of a double click must not undo the first, or press what that opened. */
    const bool is_second =
        app_now(app) - gestures->clicked_at < DOUBLE_CLICK_MS && gestures->clicked_row == y;
    gestures->clicked_at = app_now(app);
    gestures->clicked_row = y;
    return is_second ? KEYCODE_NONE : KEYCODE_ENTER;
}

/* What goes under the menu while the row is chosen, in a dialog with so many columns inside. */
static struct words help_of(const struct menu_row *row, int columns)
{
    if (row && row_width(row) > columns) {
        return words_of("%s  %s", row->label, row->value);
    }
    return words_of("%s", row && row->help ? row->help : "");
}

/* With the blank row above it, or 0 if no row has any. */
static int rows_for_help(const struct menu *menu, int columns)
{
    int rows = 0;
    for (const struct menu_row *row = menu->rows; row < menu->rows + menu->count; row++) {
        if (can_be_chosen(row) && (row->help || row_width(row) > columns)) {
            rows = max_int(rows, 1 + scene_count_lines(help_of(row, columns).text, columns));
        }
    }
    return rows;
}

static int dialog_width(const struct menu *menu, int least)
{
    int width = text_width(menu->title);
    for (int i = 0; i < menu->count; i++) {
        width = max_int(width, row_width(&menu->rows[i]));
    }
    return max_int(least, width + MARGINS);
}

void menu_dialog_draw(struct app *app, struct scene *scene)
{
    menu_dialog_draw_in(app, scene, bars_body(scene));
}

void menu_dialog_draw_in(struct app *app, struct scene *scene, struct rect area)
{
    struct page_state *state = app_top(app);
    struct menu menu;
    menu_make(app, state, &menu);
    const struct menu_row *row = menu_chosen(&menu, state->cursor);
    const int width = min_int(dialog_width(&menu, state->page->width), area.width);
    const int help_rows = rows_for_help(&menu, width - MARGINS);
    const struct rect box = rect_centred(area, width, menu.count + 4 + help_rows);
    struct rect inside = rect_inset(scene_panel(scene, box, menu.title), 0, 1);
    inside.height += help_rows > 0;
    struct rect help = rect_take_bottom(&inside, help_rows);
    menu_draw(scene, inside, &menu, state->cursor);
    rect_take_top(&help, 1);
    rect_take_left(&help, 1);
    scene_paragraph(scene, help, INK_QUIET, help_of(row, width - MARGINS).text);

    struct pen pen = bars_footer(scene);
    menu_hint(&pen, &menu, state->cursor);
    pen_hint(&pen, "Esc", tr("back"));
}

void menu_dialog_key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->code == KEYCODE_ESCAPE || bars_pressed(stroke, control, CONTROL_LEAVE)) {
        (app->dialog_count > 0 ? app_close : app->base.page->back)(app);
    } else if (!event_keys_take(app, stroke)) {
        menu_key(app, stroke, control);
    }
}
