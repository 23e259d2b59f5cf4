#include "client/widgets/fumen_copy.h"

#include <string.h>

#include "client/system/files.h"
#include "client/widgets/bars.h"
#include "common/language.h"
#include "protocol/fumen/fumen_code.h"

#define FILE_NAME "fumen.txt"

enum {
    SAVE_KEY = 's',
    PLACEMENTS_KEY = 'a',
    WORDS_ROWS = 4,
};

/* The page keeps these in its `cursor`. Its `subject` is how many fumens had come when it asked. */
enum {
    COPIED = 1,
    OF_PLACEMENTS = 2,
};

/* NULL until it has come. Nothing but a fumen's own characters may reach the clipboard, from where
 * they might be pasted into a shell. */
static const struct reply *answer(struct app *app)
{
    const struct model *model = &app->session->model; /* even for a side board's */
    const struct reply *reply =
        model->fumens > app_top(app)->subject ? model_latest(model, REPLY_FUMEN) : NULL;
    for (const char *at = reply ? reply->fumen.data : ""; *at; at++) {
        if (!strchr(fumen_digits, *at) && !strchr("@?", *at)) {
            return NULL;
        }
    }
    return reply;
}

static void ask(struct app *app, int32_t id, bool placements)
{
    app_top(app)->subject = app->session->model.fumens;
    app_top(app)->cursor = placements ? OF_PLACEMENTS : 0;
    session_send_steered(
        app->session, (struct request){.type = REQUEST_GET_FUMEN, .get_fumen = {id, placements}});
}

static const char *advice(const struct reply *reply, bool fits)
{
    if (!fits) {
        return tr("Only its start fits here.");
    }
    return reply->fumen.cropped ? tr("Rows above the 23rd are left out.")
                                : tr("If your terminal does not allow that, select it below.");
}

/* The text has whole rows to itself, so that a selection with the mouse takes in nothing else. */
static void draw_fumen(struct scene *scene, const struct reply *reply, bool of_placements)
{
    const struct rect body = bars_body(scene);
    const int rows = ((int)strlen(reply->fumen.data) + body.width - 1) / body.width;
    struct rect area = rect_centred(body, body.width, rows + WORDS_ROWS + 1);
    scene_clear(scene, area);
    const struct rect words = rect_take_top(&area, WORDS_ROWS);
    scene_line(scene, words, 1, ALIGN_LEFT, INK_ACCENT, "%s",
               of_placements ? tr("Sent to the clipboard: every placement, as a fumen.")
                             : tr("Sent to the clipboard: the board, as a fumen."));
    scene_line(scene, words, 2, ALIGN_LEFT, INK_QUIET, "%s", advice(reply, rows <= area.height));
    for (int row = 0; row < min_int(rows, area.height); row++) {
        scene_line(scene, area, row, ALIGN_LEFT, INK_STRONG, "%.*s", body.width,
                   reply->fumen.data + (ptrdiff_t)row * body.width);
    }
}

static void draw(struct app *app, struct scene *scene)
{
    int *state = &app_top(app)->cursor;
    const struct reply *reply = answer(app);
    struct pen pen = bars_footer(scene);
    if (reply) {
        app->to_copy = *state & COPIED ? NULL : reply->fumen.data;
        *state |= COPIED;
        draw_fumen(scene, reply, *state & OF_PLACEMENTS);
        pen_hint(&pen, app->options->guest ? "" : "S", TR("save as {0}", FILE_NAME));
        pen_hint(&pen, model_is_replay(app_model(app)) ? "A" : "", tr("all placements"));
    }
    pen_hint(&pen, "Esc", tr("back"));
}

static void save(struct app *app, const char *fumen)
{
    char path[PATH_SIZE] = "./" FILE_NAME;
    struct buffer text = {0};
    struct failure why;
    buffer_append_text(&text, fumen);
    buffer_append_text(&text, "\n");
    if (files_create(path, &text, &why)) {
        app_remark(app, "%s", TR("Saved as {0}", path));
    } else {
        app_complain(app, why.text);
    }
    buffer_free(&text);
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const struct reply *reply = answer(app);
    const int32_t letter = stroke->base ? stroke->base : stroke->code;
    if (stroke->phase != STROKE_PRESS || stroke_is_shortcut(stroke)) {
        return;
    }
    if (reply && letter == SAVE_KEY && !app->options->guest) {
        save(app, reply->fumen.data);
    } else if (reply && letter == PLACEMENTS_KEY && model_is_replay(app_model(app))) {
        ask(app, reply->fumen.id, true);
    } else if (letter == KEYCODE_ESCAPE || letter == KEYCODE_ENTER || control == CONTROL_LEAVE) {
        app_close(app);
    }
}

static const struct page copy_page = {.draw = draw, .key = key, .needs_room = true};

bool fumen_copy_is_offered(const struct app *app)
{
    const struct model *model = app_steered(app);
    const bool harmless =
        !model_is_playing(model) || model_is_alone(model) || model_mode(model)->practice;
    return harmless && (model_room(model)->state == ROOM_PLAYING || model_is_replay(model));
}

static int32_t main_board(const struct app *app)
{
    const struct model *model = app_steered(app);
    if (model != app_model(app)) {
        return model->self;
    }
    if (app->view.lineup.picked && !model_is_playing(model)) {
        return app->view.lineup.picked;
    }
    return app->view.lineup.count > 0 ? model->boards.all[app->view.lineup.seats[0]].id : 0;
}

void fumen_copy_open(struct app *app)
{
    app_open(app, &copy_page, 0);
    ask(app, main_board(app), false);
}
