/* Reading a screen: its text, its cells and its pen. */
#include "common/util/base.h"
#include "common/util/text.h"
#include "tests/support/emulator.h"
#include "tests/support/test.h"

static VTermScreenCell vterm_cell(const struct screen *screen, int row, int column)
{
    VTermScreenCell cell = {0};
    if (!vterm_screen_get_cell(vterm_obtain_screen(EMULATOR_OF(screen)->vterm),
                               (VTermPos){row, column}, &cell)) {
        ck_abort_msg("row %d, column %d is off the screen", row, column);
    }
    return cell;
}

/* Appends a row's first `columns` cells. */
static void append_cells(struct screen *screen, int row, int columns)
{
    for (int column = 0; column < columns; column++) {
        const VTermScreenCell cell = vterm_cell(screen, row, column);
        buffer_append_text(&EMULATOR_OF(screen)->text, cell.chars[0] ? "" : " ");
        for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && (int32_t)cell.chars[i] > 0; i++) {
            char encoded[5];
            buffer_append(&EMULATOR_OF(screen)->text, encoded,
                          text_encode((int32_t)cell.chars[i], encoded));
        }
    }
}

static VTermPos size_of(const struct screen *screen)
{
    VTermPos size;
    vterm_get_size(EMULATOR_OF(screen)->vterm, &size.row, &size.col);
    return size;
}

int screen_columns(const struct screen *screen)
{
    return size_of(screen).col;
}

static void append_row(struct screen *screen, int row)
{
    append_cells(screen, row, size_of(screen).col);
    while (EMULATOR_OF(screen)->text.length &&
           EMULATOR_OF(screen)->text.bytes[EMULATOR_OF(screen)->text.length - 1] == ' ') {
        buffer_truncate(&EMULATOR_OF(screen)->text, EMULATOR_OF(screen)->text.length - 1);
    }
}

const char *screen_text(struct screen *screen)
{
    buffer_truncate(&EMULATOR_OF(screen)->text, 0);
    for (int row = 0; row < size_of(screen).row; row++) {
        append_row(screen, row);
        buffer_append_text(&EMULATOR_OF(screen)->text, "\n");
    }
    return EMULATOR_OF(screen)->text.bytes;
}

const char *screen_row(struct screen *screen, int row)
{
    buffer_truncate(&EMULATOR_OF(screen)->text, 0);
    append_row(screen, row);
    return EMULATOR_OF(screen)->text.bytes;
}

bool screen_contains(struct screen *screen, const char *text)
{
    return strstr(screen_text(screen), text) != NULL;
}

/* The column of the cell that holds the row's byte at `offset`. */
static int column_of(struct screen *screen, int row, size_t offset)
{
    int columns = 0;
    do {
        buffer_truncate(&EMULATOR_OF(screen)->text, 0);
        append_cells(screen, row, ++columns);
    } while (EMULATOR_OF(screen)->text.length <= offset);
    return columns - 1;
}

bool screen_find(struct screen *screen, const char *text, int *row, int *column)
{
    for (int at = 0; at < size_of(screen).row; at++) {
        const char *line = screen_row(screen, at);
        const char *found = strstr(line, text);
        if (found) {
            *(row ? row : &(int){0}) = at;
            *(column ? column : &(int){0}) = column_of(screen, at, (size_t)(found - line));
            return true;
        }
    }
    return false;
}

static int color_of(const VTermColor *color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color)) {
        return SCREEN_DEFAULT_COLOR;
    }
    if (VTERM_COLOR_IS_INDEXED(color)) {
        return color->indexed.idx;
    }
    return SCREEN_RGB | color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue;
}

struct screen_cell screen_cell_at(const struct screen *screen, int row, int column)
{
    const VTermScreenCell cell = vterm_cell(screen, row, column);
    return (struct screen_cell){
        .character = cell.chars[0] ? max_int((int32_t)cell.chars[0], 0) : ' ',
        .width = cell.width,
        .foreground = color_of(&cell.fg),
        .background = color_of(&cell.bg),
        .bold = cell.attrs.bold,
        .reverse = cell.attrs.reverse,
    };
}

void screen_assert_plain_pen(const struct screen *screen)
{
    const VTermState *state = vterm_obtain_state(EMULATOR_OF(screen)->vterm);
    VTermValue value;
    vterm_state_get_penattr(state, VTERM_ATTR_FOREGROUND, &value);
    ck_assert_msg(color_of(&value.color) == SCREEN_DEFAULT_COLOR, "a text colour is left on");
    vterm_state_get_penattr(state, VTERM_ATTR_BACKGROUND, &value);
    ck_assert_msg(color_of(&value.color) == SCREEN_DEFAULT_COLOR, "a background is left on");
    vterm_state_get_penattr(state, VTERM_ATTR_BOLD, &value);
    ck_assert_msg(!value.boolean, "bold is left on");
    vterm_state_get_penattr(state, VTERM_ATTR_REVERSE, &value);
    ck_assert_msg(!value.boolean, "reverse video is left on");
}
