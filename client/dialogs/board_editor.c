#include "client/dialogs/board_editor.h"

#include <ctype.h>

#include "client/ui/field_tiles.h"
#include "client/widgets/bars.h"
#include "common/language.h"
#include "protocol/schema/setting_text.h"

enum {
    CELL_COUNT = FIELD_VISIBLE * FIELD_WIDTH,
    WELL_WIDTH = 2 * FIELD_WIDTH + 2,
    KEYS_WIDTH = 36,
};

static const struct {
    const char *key, *what;
} keys[] = {
    {N_("Arrows"), N_("move")},
    {"Space", N_("a grey cell, or none")},
    {"F", N_("fill the rest of the row")},
    {"I O T J L S Z", N_("a cell to build")},
    {"X", N_("clear the board")},
};

/* The page's cursor counts cells, by rows from the bottom left. */
static void draw(struct app *app, struct scene *scene)
{
    struct rect area = rect_centred(bars_body(scene), WELL_WIDTH + KEYS_WIDTH, FIELD_VISIBLE + 2);
    const struct rect well = rect_take_left(&area, WELL_WIDTH);
    const struct rect inside = rect_inset(well, 1, 1);
    const int cursor = app_top(app)->cursor;
    struct board_state board = {.outline_rows = FIELD_VISIBLE};
    view_clear(&board.view);
    board.view.alive = true;
    for (int i = 0; i < CELL_COUNT; i++) {
        const char cell = start_board_cell(&app->drafts.drawing, i % FIELD_WIDTH, i / FIELD_WIDTH);
        char(*layer)[FIELD_WIDTH] = cell == CELL_GARBAGE ? board.view.cells : board.outline;
        layer[i / FIELD_WIDTH][i % FIELD_WIDTH] = cell;
    }
    const struct field_tiles field = field_tiles_of_board(scene, &board, false, false);
    scene_panel(scene, well, tr("Draw a board"));
    field_tiles_draw_full(scene, &field, inside, 1, 0, UINT64_MAX);
    struct pen pen = scene_pen(scene, inside, inside.height - 1 - cursor / FIELD_WIDTH);
    pen.x += 2 * (cursor % FIELD_WIDTH) + 1;
    pen_glyph(&pen, INK_SELECTED, GLYPH_LESS);
    area = scene_panel(scene, area, tr("Keys"));
    for (int i = 0; i < COUNT_OF(keys); i++) {
        pen = scene_pen(scene, area, i);
        pen_hint(&pen, tr(keys[i].key), tr(keys[i].what));
    }
    pen = bars_footer(scene);
    pen_hint(&pen, "Enter", tr("use it"));
    pen_hint(&pen, "Esc", tr("cancel"));
}

static void submit_drawing(struct app *app)
{
    char text[FIELD_VISIBLE][FIELD_WIDTH + 1];
    struct settings_patch start = {0};
    for (int row = 0; row < FIELD_VISIBLE; row++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            text[row][x] = start_board_cell(&app->drafts.drawing, x, FIELD_VISIBLE - 1 - row);
        }
        text[row][FIELD_WIDTH] = row < FIELD_VISIBLE - 1 ? '/' : '\0';
    }
    setting_text_read(SETTING_BOARD, (const char *)text, &start, NULL);
    app_close(app);
    app->fumen_prompt.submit(app, &start);
}

static void paint(struct start_board *board, int x, int y, int32_t code)
{
    const char letter = (char)(code < 0x80 ? toupper(code) : 0);
    if (code == KEYCODE_SPACE || kind_from_letter(letter) >= 0) {
        const char cell = (char)(code == KEYCODE_SPACE ? CELL_GARBAGE : letter);
        start_board_set(board, x, y,
                        (char)(start_board_cell(board, x, y) == cell ? CELL_EMPTY : cell));
    } else if (letter == 'F') {
        for (int column = 0; column < FIELD_WIDTH; column++) {
            start_board_set(board, column, y, column == x ? CELL_EMPTY : CELL_GARBAGE);
        }
    } else if (letter == 'X') {
        *board = (struct start_board){0};
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    const int32_t code = stroke->code;
    int *cursor = &app_top(app)->cursor;
    const int x =
        clamp_int(*cursor % FIELD_WIDTH + (code == KEYCODE_RIGHT) - (code == KEYCODE_LEFT), 0,
                  FIELD_WIDTH - 1);
    const int y = clamp_int(*cursor / FIELD_WIDTH + (code == KEYCODE_UP) - (code == KEYCODE_DOWN),
                            0, FIELD_VISIBLE - 1);
    *cursor = y * FIELD_WIDTH + x;
    if (code == KEYCODE_ESCAPE) {
        app_close(app);
    } else if (code == KEYCODE_ENTER) {
        submit_drawing(app);
    } else {
        paint(&app->drafts.drawing, x, y, code);
    }
}

static const struct page board_editor_page = {.draw = draw, .key = key};

void board_editor_open(struct app *app, const struct start_board *board, fumen_submit *submit)
{
    app->drafts.drawing = *board;
    app->fumen_prompt.submit = submit;
    app_open(app, &board_editor_page, 0);
}
