#include "client/screens/screens.h"

#include "client/dialogs/new_key.h"
#include "client/dialogs/passwords.h"
#include "client/dialogs/settings.h"
#include "client/screens/game.h"
#include "client/screens/projector.h"
#include "client/screens/result.h"
#include "client/widgets/bars.h"
#include "client/widgets/event_bar.h"
#include "client/widgets/form.h"
#include "client/widgets/menu.h"
#include "common/language.h"

enum {
    STRAY_KEYS_MS = 500
};

static bool is_typing(struct app *app)
{
    const struct page *page = app->dialog_count > 0 ? app_top(app)->page : NULL;
    return page && page->editor && page->editor(app)->text[0];
}

static bool take_action(struct app *app, enum action action)
{
    const struct page *page = app_top(app)->page;
    if (page->act) {
        page->act(app, action);
        app->dirty = true;
    }
    return page->act != NULL;
}

static bool take_reply(struct app *app, const struct reply *reply)
{
    settings_take_reply(app, reply);
    return form_take_reply(app, reply);
}

const struct app_hooks screens_hooks = {{[SESSION_NEW_KEY] = new_key_ask,
                                         [SESSION_SERVER_PASSWORD] = passwords_ask_for_server,
                                         [SESSION_ROOM_PASSWORD] = passwords_ask_for_room},
                                        settings_ask_name,
                                        is_typing,
                                        take_action,
                                        screens_input,
                                        form_show,
                                        take_reply};

static const struct page *choose_base(const struct app *app)
{
    const struct session *session = app->session;
    if (!session) {
        return &main_menu_page;
    }
    if (session->side) {
        return app_is_reviewing(app) ? &game_page : &side_board_page;
    }
    if (projector_is_wanted(app)) {
        return &projector_page;
    }
    const struct room_info *room = model_room(&session->model);
    if (!room && (session->joining || !session->model.self)) {
        return &connecting_page;
    }
    if (session->plan.records != RECORDS_NONE) {
        return session->plan.records == RECORDS_PROGRESS ? &progress_page : &replays_page;
    }
    if (!room) {
        return model_tournament(&session->model) ? &tournament_page : &rooms_page;
    }
    const bool in_round = room->state != ROOM_WAITING || model_is_replay(&session->model);
    return in_round || result_is_up(app) ? &game_page : &lobby_page;
}

static void follow_own_board(struct app *app)
{
    const struct model *model = app->session ? app_steered(app) : NULL;
    const bool running = model && model_is_running(model) && model_is_playing(model);
    const int32_t pieces = running ? boards_find(&model->boards, model->self)->view.pieces : 0;
    handling_follow(&app->handling, running, pieces, app_now(app));
}

static void update_pages(struct app *app)
{
    const struct page *base = choose_base(app);
    if (base != app->base.page) {
        app->base = (struct page_state){.page = base};
        app->dirty = true;
        handling_release_all(&app->handling);
    }
    const bool has_room = app->session && model_room(app_model(app));
    for (int i = 0; i < app->dialog_count; i++) {
        if (app->dialogs[i].page->needs_room && !has_room) {
            app_close_all(app);
        }
    }
    follow_own_board(app);
}

static bool is_steering(struct app *app)
{
    const struct page *page = app_top(app)->page;
    return page->act || (page->draw_moves && app->session && model_is_playing(app_steered(app)));
}

bool screens_play_with_ctrl(struct app *app)
{
    return bindings_owner(&app->config.bindings, KEYCODE_CTRL) != CONTROL_NONE && is_steering(app);
}

/* When a board is taken away in mid-play, its keys go on coming for a moment. They must not work
 * whatever has come up instead. */
static bool is_for_lost_board(struct app *app, enum control control)
{
    const bool is_stray = control_is_action(control) && !app_top(app)->page->draw_moves &&
                          app->gestures.steered_at &&
                          app_now(app) - app->gestures.steered_at < STRAY_KEYS_MS;
    app->gestures.steered_at = is_stray ? app_now(app) : app->gestures.steered_at;
    return is_stray;
}

static void take_stroke(struct app *app, const struct stroke *stroke)
{
    const struct page *page = app_top(app)->page;
    const enum control control = bindings_lookup(&app->config.bindings, stroke);
    const bool steers = is_steering(app);
    if (steers || stroke->phase == STROKE_RELEASE) {
        handling_stroke(&app->handling, stroke, control, app_now(app));
    }
    if (handling_take_withheld(&app->handling) && app->session) {
        model_note_discarded(session_steered(app->session), app_now(app));
    }
    if (stroke->phase == STROKE_RELEASE || (steers && control_is_action(control))) {
        return;
    }
    /* A held Enter or Escape must not run on through one page after another. */
    const bool decides = stroke->code == KEYCODE_ENTER || stroke->code == KEYCODE_ESCAPE;
    if ((stroke->phase == STROKE_PRESS || !decides) && !is_for_lost_board(app, control)) {
        bars_dismiss_notice(app, control);
        app->gestures.steered_at = 0;
        app->gestures.decided_at =
            stroke->code == KEYCODE_ENTER ? app_now(app) : app->gestures.decided_at;
        app->dirty = true;
        if (page->key) {
            page->key(app, stroke, control);
        } else {
            menu_dialog_key(app, stroke, control);
        }
    }
}

/* Each button stands for a key. */
static void take_mouse(struct app *app, const struct input *input)
{
    struct stroke stroke = {.code = KEYCODE_NONE};
    if (input->button == MOUSE_LEFT) {
        stroke.code = menu_click(app, input->column, input->row);
    } else if (input->button == MOUSE_RIGHT && app->dialog_count > 0) {
        stroke.code = KEYCODE_ESCAPE;
    } else if (input->button == MOUSE_WHEEL_UP || input->button == MOUSE_WHEEL_DOWN) {
        stroke.code = input->button == MOUSE_WHEEL_UP ? KEYCODE_UP : KEYCODE_DOWN;
    }
    if (stroke.code != KEYCODE_NONE) {
        app->gestures.steered_at = 0;
        take_stroke(app, &stroke);
    }
}

void screens_input(struct app *app, const struct input *input)
{
    update_pages(app);
    const struct page *page = app_top(app)->page;
    if (input->type == INPUT_KEY) {
        take_stroke(app, &input->stroke);
        return;
    }
    if (input->type == INPUT_KEY_HELD) {
        const enum control control = bindings_lookup(&app->config.bindings, &input->stroke);
        if (is_steering(app)) {
            handling_hold(&app->handling, &input->stroke, control, app_now(app));
        }
        return;
    }
    if (input->type == INPUT_MOUSE && page->fill) {
        take_mouse(app, input);
    } else if (input->type == INPUT_PASTE && page->editor) {
        editor_insert(page->editor(app), input->paste);
    } else if (input->type == INPUT_PASTE && page->paste) {
        page->paste(app, input);
    } else if (input->type == INPUT_FOCUS_OUT) {
        handling_release_all(&app->handling);
    }
    app->dirty = true;
}

static bool is_too_small(const struct canvas *canvas)
{
    return canvas->width < SCREENS_COLUMNS_MIN || canvas->height < SCREENS_ROWS_MIN;
}

static void draw_size_notice(struct scene *scene)
{
    const struct canvas *canvas = scene->canvas;
    const struct rect area = rect_centred(canvas_area(canvas), canvas->width, 2);
    scene_line(scene, area, 0, ALIGN_CENTRE, INK_WARNING, "%s",
               TR("Needs {0}", FORMAT("%dx%d", SCREENS_COLUMNS_MIN, SCREENS_ROWS_MIN)));
    scene_line(scene, area, 1, ALIGN_CENTRE, INK_QUIET, "%s",
               TR("This is {0}", FORMAT("%dx%d", canvas->width, canvas->height)));
}

static void poll_server(struct app *app, struct page_state *state, struct scene *scene)
{
    const int interval = state->page->poll_ms;
    if (interval > 0) {
        if (!state->polled_at || scene->now - state->polled_at >= interval) {
            state->polled_at = scene->now;
            session_send(app->session, (struct request){.type = state->page->poll});
        }
        scene_wake_at(scene, state->polled_at + interval);
    }
}

static void draw_page(struct app *app, struct scene *scene, const struct page *page)
{
    if (page->draw) {
        page->draw(app, scene);
    } else {
        menu_dialog_draw(app, scene);
    }
}

/* Boards stay in sight under a dialog. Of any other page only scraps would, so it is left out. */
static void set_back(const struct app *app, struct scene *scene)
{
    if (!app->base.page->draw_moves || result_is_up(app)) {
        scene_clear(scene, app->base.page == &lobby_page || app->base.page->draw_moves
                               ? bars_body(scene)
                               : canvas_area(scene->canvas));
    }
    scene_fade(scene);
}

static void draw_pages(struct app *app, struct scene *scene)
{
    struct page_state *top = app_top(app);
    draw_page(app, scene, app->base.page);
    if (top != &app->base) {
        if (!top->page->see_through) {
            set_back(app, scene);
        }
        draw_page(app, scene, top->page);
    }
    if (top->page != &projector_page) { /* which tells of the event in larger letters */
        event_bar_draw(app, scene);
    }
    bars_draw_notice(app, scene);
}

static void ask_for_what_is_shown(struct app *app, struct scene *scene)
{
    struct page_state *top = app_top(app);
    poll_server(app, top, scene);
    if (app->base.page->update) {
        app->base.page->update(app, scene);
    }
    if (top != &app->base && top->page->update) {
        top->page->update(app, scene);
    }
}

void screens_draw(struct app *app, struct scene *scene)
{
    update_pages(app);
    app->gestures.columns = scene->canvas->width;
    scene->has_any_script = app->session && app->session->plan.projector;
    scene_clear(scene, canvas_area(scene->canvas));
    if (is_too_small(scene->canvas)) {
        draw_size_notice(scene);
    } else {
        draw_pages(app, scene);
        ask_for_what_is_shown(app, scene);
    }
    app->gestures.menu = scene->menu;
    app->dirty = false;
    if (app->session) {
        app->session->model.damage = (struct damage){0};
        session_steered(app->session)->damage = (struct damage){0};
    }
}

bool screens_draw_moves(struct app *app, struct scene *scene)
{
    struct session *session = app->session;
    if (app->dirty || !session) {
        return !app->dirty;
    }
    struct damage *damage = &session_steered(session)->damage;
    if (damage->other || session->model.damage.other) {
        return false;
    }
    if (seat_set_is_empty(damage->moved)) {
        return true;
    }
    const struct page *page = app_top(app)->page;
    const bool covered = page == &game_page && result_is_up(app);
    if (!page->draw_moves || covered || is_too_small(scene->canvas)) {
        return false;
    }
    page->draw_moves(app, scene, damage);
    *damage = (struct damage){0};
    return true;
}
