/* A small field to feel the handling in. A mark moves as the actions come, as a cursor would: there
 * is no piece and no rule. The page's `cursor` is the mark's cell, counted along the rows from its
 * home, and its `subject` is the last action. */
#include "client/widgets/bars.h"
#include "common/language.h"

enum {
    TRIAL_ROWS = 8,
    TRIAL_WIDTH = 58,
    HOME_COLUMN = 4,
};

static struct offset mark_of(const struct page_state *state)
{
    const int cell = HOME_COLUMN + state->cursor;
    return (struct offset){(int16_t)(cell % FIELD_WIDTH), (int16_t)(cell / FIELD_WIDTH)};
}

static void act(struct app *app, enum action action)
{
    static const struct offset steps[ACTION_COUNT] = {
        [ACTION_LEFT] = {-1, 0},
        [ACTION_RIGHT] = {1, 0},
        [ACTION_DOWN] = {0, 1},
        [ACTION_LEFT_WALL] = {-FIELD_WIDTH, 0},
        [ACTION_RIGHT_WALL] = {FIELD_WIDTH, 0},
        [ACTION_FLOOR] = {0, TRIAL_ROWS},
    };
    struct page_state *state = app_top(app);
    const int x = clamp_int(mark_of(state).x + steps[action].x, 0, FIELD_WIDTH - 1);
    const int y = min_int(mark_of(state).y + steps[action].y, TRIAL_ROWS - 1);
    state->cursor = action == ACTION_DROP ? 0 : y * FIELD_WIDTH + x - HOME_COLUMN;
    state->subject = (int32_t)action;
}

static void draw_field(struct scene *scene, struct rect box, struct offset mark)
{
    scene_border(scene, box, INK_BORDER, true);
    for (int y = 0; y < TRIAL_ROWS; y++) {
        struct pen pen = scene_pen(scene, rect_inset(box, 1, 1), y);
        for (int x = 0; x < FIELD_WIDTH; x++) {
            const bool marked = x == mark.x && y == mark.y;
            pen_write(&pen, marked ? INK_SELECTED : INK_BORDER, marked ? "[]" : " .");
        }
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct page_state *state = app_top(app);
    const struct rect box = rect_centred(bars_body(scene), TRIAL_WIDTH, TRIAL_ROWS + 4);
    struct rect inside = scene_panel(scene, box, tr("Try the handling"));
    draw_field(scene, rect_take_right(&inside, 2 * FIELD_WIDTH + 2), mark_of(state));
    for (enum config_id id = CONFIG_DAS; id <= CONFIG_DROP_PAUSE; id++) {
        struct pen pen = scene_pen(scene, inside, 1 + (int)id - CONFIG_DAS);
        pen_write_last(&pen, INK_PLAIN, FORMAT("%s   ", config_describe(&app->config, id).text));
        pen_write(&pen, INK_PLAIN, tr(config_table[id].label));
    }
    if (state->subject != CONTROL_NONE) {
        scene_line(scene, inside, TRIAL_ROWS, ALIGN_LEFT, INK_ACCENT, "%s",
                   TR("Last: {0}", control_label((enum control)state->subject)));
    }
    struct pen pen = bars_footer(scene);
    pen_hint(&pen, tr("Your keys"), tr("move the mark"));
    bars_hint(&pen, app, CONTROL_DROP, tr("put it back"));
    pen_hint(&pen, "Esc", tr("back"));
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->code == KEYCODE_ESCAPE || bars_pressed(stroke, control, CONTROL_LEAVE)) {
        handling_release_all(&app->handling);
        app_close(app);
    }
}

const struct page handling_trial_page = {.draw = draw, .key = key, .act = act};
