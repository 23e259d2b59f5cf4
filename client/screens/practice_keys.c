#include "client/screens/practice_keys.h"

#include "client/dialogs/practice_setup.h"
#include "client/screens/primer.h"
#include "client/widgets/bars.h"
#include "client/widgets/fumen_copy.h"
#include "common/language.h"

enum {
    KEY_WIDTH = 5,
    LIST_WIDTH = 19,
};

struct listed_key {
    enum control control;
    const char *words;
};

static const struct listed_key moves[] = {
    {CONTROL_LEFT, N_("left")},      {CONTROL_RIGHT, N_("right")}, {CONTROL_CW, N_("turn")},
    {CONTROL_CCW, N_("turn back")},  {CONTROL_FLIP, N_("flip")},   {CONTROL_DOWN, N_("down")},
    {CONTROL_FLOOR, N_("to floor")}, {CONTROL_DROP, N_("drop")},   {CONTROL_HOLD, N_("hold")},
};

static const struct listed_key tools[] = {
    {CONTROL_NEXT_OPPONENT, N_("next page")},
    {CONTROL_PREVIOUS_OPPONENT, N_("page back")},
    {CONTROL_HINT, N_("hint")},
    {CONTROL_PERFECT_CLEAR, N_("perfect clear")},
    {CONTROL_UNDO, N_("undo")},
    {CONTROL_RESTART, N_("restart")},
    {CONTROL_SET_UP, N_("set board")},
    {CONTROL_COPY, N_("copy fumen")},
};

static bool is_practising(const struct app *app)
{
    return model_is_playing(app_steered(app)) && model_mode(app_steered(app))->practice;
}

/* The page of the lesson that a control turns to, or 0. */
static int32_t page_by(const struct app *app, enum control control)
{
    const struct guide_info *guide = model_guide(app_steered(app));
    const int step = (control == CONTROL_NEXT_OPPONENT || control == CONTROL_NEXT_PAGE) -
                     (control == CONTROL_PREVIOUS_OPPONENT || control == CONTROL_PREVIOUS_PAGE);
    const bool turns = guide && step && guide->page + step <= guide->pages;
    return turns && is_practising(app) && practice_setup_is_offered(app) ? guide->page + step : 0;
}

static bool applies(const struct app *app, enum control control)
{
    if (bindings_count(&app->config.bindings, control) == 0) {
        return false;
    }
    if (control == CONTROL_RESTART || control == CONTROL_SET_UP) {
        return practice_setup_is_offered(app);
    }
    if (control == CONTROL_NEXT_OPPONENT || control == CONTROL_PREVIOUS_OPPONENT) {
        return page_by(app, control) > 0;
    }
    return control != CONTROL_HOLD || model_has_hold(app_steered(app));
}

bool practice_keys_take(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool in_play = is_practising(app) && model_is_running(app_steered(app));
    if (control == CONTROL_UNDO && in_play) { /* a held key goes on taking pieces back */
        session_send_steered(app->session, (struct request){.type = REQUEST_UNDO});
    } else if (bars_pressed(stroke, control, CONTROL_HINT) && in_play) {
        session_send_steered(app->session, (struct request){.type = REQUEST_HINT});
    } else if (bars_pressed(stroke, control, CONTROL_PERFECT_CLEAR) && in_play) {
        session_send_steered(
            app->session, (struct request){.type = REQUEST_HINT, .hint.goal = GOAL_PERFECT_CLEAR});
    } else if (stroke->phase == STROKE_PRESS && page_by(app, control) > 0) {
        practice_setup_turn_to(app, page_by(app, control));
    } else if (bars_pressed(stroke, control, CONTROL_SET_UP) && practice_setup_is_offered(app)) {
        practice_setup_open(app);
    } else if (bars_pressed(stroke, control, CONTROL_COPY) && fumen_copy_is_offered(app)) {
        fumen_copy_open(app);
    } else {
        return false;
    }
    return true;
}

void practice_keys_hint(struct pen *pen, const struct app *app)
{
    for (int i = 0; is_practising(app) && i < COUNT_OF(tools); i++) {
        if (applies(app, tools[i].control) && tools[i].control != CONTROL_RESTART) {
            bars_hint(pen, app, tools[i].control, tr(tools[i].words));
        }
    }
}

static void draw_list(const struct app *app, struct scene *scene, struct rect *area,
                      const struct listed_key *keys, int count)
{
    for (const struct listed_key *key = keys; key < keys + count; key++) {
        if (applies(app, key->control)) {
            struct pen pen = scene_pen(scene, rect_take_top(area, 1), 0);
            pen_column(
                &pen, KEY_WIDTH, ALIGN_RIGHT, INK_ACCENT,
                primer_key_label(app->config.bindings.keys[key->control][0], scene->theme).text);
            pen_print(&pen, INK_PLAIN, " %s", tr(key->words));
        }
    }
    rect_take_top(area, 1);
}

bool practice_keys_draw(const struct app *app, struct scene *scene)
{
    if (!is_practising(app) || app->view.layout.count != 1) {
        return false;
    }
    const struct rect board = app->view.layout.slots[0].box;
    struct rect area = {board.x + board.width + 1, board.y + 1, LIST_WIDTH, board.height - 1};
    struct rect beside = app->view.guide_area;
    const bool is_guided = beside.width > 0;
    if (is_guided ? beside.width < 2 * LIST_WIDTH : area.x + area.width > scene->canvas->width) {
        return false;
    }
    area = is_guided ? rect_take_left(&beside, beside.width / 2) : area;
    draw_list(app, scene, &area, tools, COUNT_OF(tools));
    draw_list(app, scene, is_guided ? &beside : &area, moves, COUNT_OF(moves));
    if (boards_find(&app_steered(app)->boards, app_steered(app)->self)->hint.cell_count > 0) {
        scene_paragraph(scene, rect_inset(area, 1, 0), INK_QUIET, tr("Put it on the ++ cells."));
    }
    return true;
}
