#include "client/widgets/form.h"

#include <string.h>

#include "client/widgets/bars.h"
#include "client/widgets/fumen_prompt.h"
#include "client/widgets/menu.h"
#include "client/widgets/prompt.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    POLL_MS = 2000,
    ANSWER_MS = 2000, /* for which keys wait for an answer */
    WIDTH = 60,
    WARNING_ROWS = 4,
};

static const struct page form_page;

static const struct form_info *shown(const struct app *app)
{
    static const struct form_row no_rows[1];
    static const struct form_info none = {.title = "", .rows = no_rows};
    const struct reply *reply = model_latest(app_model(app), REPLY_FORM);
    return reply && app->forms.has_answer ? &reply->form : &none;
}

static void ask(struct app *app, struct request request)
{
    request.type = REQUEST_FORM;
    request.form.language = language_in_use()->tag;
    app->forms.unanswered++;
    app->forms.asked_at = app_now(app);
    app->forms.is_stale = false;
    session_send(app->session, request);
}

static bool submit_text(struct app *app, const char *text, struct failure *why)
{
    (void)why;
    ask(app, (struct request){.form = {.row = app->forms.typed_row, .text = text}});
    app->forms.has_sent_text = true;
    return true;
}

static void submit_board(struct app *app, const struct settings_patch *start)
{
    session_send(app->session,
                 (struct request){.type = REQUEST_CONFIGURE, .configure.settings = *start});
}

static void press_row(struct app *app, int32_t index, enum press press)
{
    const struct form_row *row = &shown(app)->rows[index];
    if (row->kind == ROW_FUMEN) {
        fumen_prompt_open(app, submit_board);
    } else if (press == PRESS_ENTER && row->asks) {
        app->forms.typed_row = row->id;
        prompt_open(app, row->asks, "", submit_text);
    } else {
        const enum form_press step = press == PRESS_LESS ? FORM_LESS : FORM_MORE;
        ask(app, (struct request){
                     .form = {.row = row->id, .press = press == PRESS_ENTER ? FORM_ENTER : step}});
    }
}

static void fill(struct app *app, struct menu *menu)
{
    const struct form_info *form = shown(app);
    menu_set_title(menu, "%s", form->title);
    for (int32_t i = 0; i < form->row_count; i++) {
        const struct form_row *row = &form->rows[i];
        if (row->kind == ROW_NOTE && !row->value) {
            menu_add_note(menu, row->label ? row->label : "");
            continue;
        }
        struct menu_row *added =
            menu_add(menu, row->label, row->kind > ROW_ENTRY ? press_row : NULL, i);
        const char *value = row->value ? row->value : "";
        row_set_value(added, "%s", row->kind == ROW_YES ? "Y" : value);
        added->key = (uint64_t)row->id;
        added->help = row->help;
        added->scrolls = row->kind == ROW_ENTRY;
        added->steps = row->kind == ROW_CHOICE;
    }
}

static void draw(struct app *app, struct scene *scene)
{
    struct rect area = bars_body(scene);
    if (shown(app)->warning) {
        const struct rect banner = rect_take_top(&area, WARNING_ROWS);
        canvas_fill(scene->canvas, banner, ' ', scene->theme->inks[INK_ALERT]);
        scene_paragraph(scene, rect_inset(banner, 1, 0), INK_ALERT, shown(app)->warning);
    }
    menu_dialog_draw_in(app, scene, area);
}

static void update(struct app *app, struct scene *scene)
{
    if (app->forms.unanswered == 0 && session_link(app->session) == CONNECTION_ONLINE &&
        (app->forms.is_stale || scene->now - app->forms.asked_at >= POLL_MS)) {
        ask(app, (struct request){0});
    }
    scene_wake_at(scene, app->forms.unanswered ? 0 : app->forms.asked_at + POLL_MS);
}

/* NULL unless the form is a question. */
static const struct form_row *find_yes(const struct form_info *form)
{
    for (int32_t i = 0; i < form->row_count; i++) {
        if (form->rows[i].kind == ROW_YES) {
            return &form->rows[i];
        }
    }
    return NULL;
}

/* A key is meant for the form that its forerunner leads to, so it waits for that to come. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    struct forms *forms = &app->forms;
    const int32_t letter = stroke->base ? stroke->base : stroke->code;
    const struct form_row *yes = find_yes(shown(app));
    const bool is_back = stroke->code == KEYCODE_ESCAPE || (yes && letter == 'n') ||
                         bars_pressed(stroke, control, CONTROL_LEAVE);
    if (forms->unanswered > 0 && app_now(app) - forms->asked_at < ANSWER_MS &&
        session_link(app->session) == CONNECTION_ONLINE) {
        buffer_append(&forms->typed_ahead, stroke, sizeof *stroke);
    } else if (is_back &&
               (forms->unanswered > 0 || session_link(app->session) != CONNECTION_ONLINE)) {
        app_close_all(app);
    } else if (is_back) {
        ask(app, (struct request){.form.press = FORM_BACK});
    } else if (yes && letter == 'y') {
        app->gestures.decided_at = app_now(app);
        ask(app, (struct request){.form = {.row = yes->id, .press = FORM_ENTER}});
    } else {
        menu_dialog_key(app, stroke, control);
    }
}

static const struct page form_page = {
    .fill = fill, .width = WIDTH, .update = update, .draw = draw, .key = key};

void form_show(struct app *app, const char *name, int32_t match)
{
    for (int i = 0; i < app->dialog_count; i++) {
        if (app->dialogs[i].page == &form_page) { /* the server keeps one pile of them */
            app->dialog_count = i;
        }
    }
    app->forms.has_answer = false;
    app_open(app, &form_page, 0);
    ask(app, (struct request){.form = {.open = name, .match = match}});
}

/* Opens and closes dialogs until there is one for each form. Its subject is the form's serial. */
static void follow(struct app *app, const struct form_info *form)
{
    int depth = 0;
    for (int i = 0; i < app->dialog_count; i++) {
        depth += app->dialogs[i].page == &form_page;
    }
    for (; depth > form->depth; depth--) {
        app_close(app);
    }
    if (depth < form->depth) {
        app_open(app, &form_page, form->serial);
    } else if (depth > 0 && app_top(app)->subject != form->serial) {
        *app_top(app) = (struct page_state){.page = &form_page, .subject = form->serial};
    }
    if (form->sequel == SEQUEL_BRACKET) {
        app_open(app, &tournament_page, 0);
    }
}

static void take_typed_ahead(struct app *app)
{
    struct buffer strokes = app->forms.typed_ahead;
    app->forms.typed_ahead = (struct buffer){0};
    for (size_t at = 0; at < strokes.length; at += sizeof(struct stroke)) {
        struct input input = {.type = INPUT_KEY};
        memcpy(&input.stroke, strokes.bytes + at, sizeof input.stroke);
        app->hooks->take_input(app, &input);
    }
    buffer_free(&strokes);
}

bool form_take_reply(struct app *app, const struct reply *reply)
{
    struct forms *forms = &app->forms;
    const bool is_on_top = app_top(app)->page == &form_page;
    forms->is_stale |= reply->type == REPLY_ROOM || reply->type == REPLY_TOURNAMENT;
    if (reply->type == REPLY_ERROR && forms->has_sent_text && is_on_top) {
        forms->has_sent_text = false;
        prompt_reopen(app, reply_words(reply).text);
        return true;
    }
    if (reply->type == REPLY_WELCOME) {
        forms->unanswered = 0;
        buffer_free(&forms->typed_ahead);
        forms->is_stale = true;
    }
    if (reply->type == REPLY_WELCOME && reply->welcome.claim && !reply->welcome.room) {
        form_show(app, "claim", 0);
    }
    if (reply->type != REPLY_FORM || (forms->unanswered = max_int(forms->unanswered - 1, 0)) > 0) {
        return false;
    }
    forms->has_answer = true;
    forms->has_sent_text = false;
    if (is_on_top && reply->form.sequel == SEQUEL_STOP) {
        app_stop_server(app);
        return true;
    }
    if (is_on_top) {
        follow(app, &reply->form);
    }
    take_typed_ahead(app);
    return true;
}
