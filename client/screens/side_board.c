/* The side board: a warm-up, a puzzle, or practice from a moment of a replay. Beside it are its
 * keys and the room's chat, and under it what we are waiting for. */
#include "client/dialogs/room_menu.h"
#include "client/dialogs/warm_up_key.h"
#include "client/screens/game.h"
#include "client/screens/lobby.h"
#include "client/screens/practice_keys.h"
#include "client/ui/board_widget.h"
#include "client/ui/guide_panel.h"
#include "client/widgets/bars.h"
#include "client/widgets/bracket_view.h"
#include "client/widgets/chat.h"
#include "common/language.h"

enum {
    PANEL_WIDTH = 39,
    ABOUT_HEIGHT = 3,
};

static bool is_practice(const struct app *app)
{
    return model_mode(app_steered(app))->practice;
}

/* Where the board goes. `panel` gets the room beside it. */
static struct slot place_board(const struct scene *scene, struct rect *panel)
{
    const struct rect body = bars_body(scene);
    const struct rect giant = layout_extent(SIZE_GIANT);
    const bool roomy = body.height > giant.height && body.width >= giant.width + PANEL_WIDTH;
    const enum board_size size = roomy ? SIZE_GIANT : SIZE_FULL;
    struct rect area = rect_centred(body, layout_extent(size).width + PANEL_WIDTH, body.height);
    const struct slot slot =
        layout_lone_slot(size, rect_take_left(&area, layout_extent(size).width));
    *panel = (struct rect){area.x, slot.box.y, area.width, slot.box.height};
    return slot;
}

/* Its `board` is NULL if the server has given us none. */
static struct board_widget widget_in(const struct app *app, const struct slot *slot)
{
    const struct model *side = app_steered(app);
    return (struct board_widget){side, &app->config, boards_find(&side->boards, side->self), slot};
}

static void draw_moves(struct app *app, struct scene *scene, const struct damage *damage)
{
    struct rect panel;
    const struct slot slot = place_board(scene, &panel);
    const struct board_widget widget = widget_in(app, &slot);
    if (widget.board) {
        board_widget_draw_well(scene, &widget, damage->rows);
    }
}

/* Ourselves, if we have a seat and no board in the round under way. */
static const struct player_info *waiting_self(const struct model *model)
{
    const struct player_info *self = model_player(model, model->self);
    return self && self->status == STATUS_QUEUED ? self : NULL;
}

static void draw_round_status(struct pen pen, const struct model *model)
{
    const struct player_info *self = model_player(model, model->self);
    if (model_is_running(model)) {
        pen_print(&pen, INK_STRONG, "%s ",
                  TR("{0} of {1} left in the round.", NUMBER(boards_alive(&model->boards)),
                     NUMBER(model->boards.count)));
    } else {
        pen_print(&pen, INK_STRONG, "%s ", tr("A round is about to start."));
    }
    if (self && !self->benched && self->status == STATUS_QUEUED) {
        pen_write(&pen, INK_PLAIN,
                  self->ready ? tr("You are ready for the next.") : tr("You are not ready."));
    }
}

static void draw_status(const struct app *app, struct pen pen)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    if (model_room(app_steered(app))->seeking) {
        pen_write(&pen, INK_STRONG, phrase_words(PHRASE(seeking_duel)).text);
    } else if (model_tournament(model) &&
               (!room || (room->match && !model_player(model, model->self)))) {
        bracket_view_draw_outlook(pen, app, model_tournament(app_model(app)));
    } else if (room && room->state == ROOM_WAITING) {
        lobby_draw_status(pen.scene, (struct rect){pen.x, pen.y, pen.end - pen.x, 1}, model);
    } else if (room && !model_is_replay(model)) {
        draw_round_status(pen, model);
    }
}

/* Takes its rows from the top of `panel`. */
static void draw_keys(const struct app *app, struct scene *scene, struct rect *panel)
{
    const struct model *model = app_model(app);
    const struct guide_info *puzzle = model_guide(app_steered(app));
    const struct player_info *self = waiting_self(model);
    const bool practises = is_practice(app);
    const struct {
        bool is_offered;
        enum control control;
        const char *what;
    } keys[] = {
        {self != NULL, CONTROL_READY, self && self->ready ? tr("not ready") : tr("be ready")},
        {puzzle != NULL, CONTROL_NEXT_OPPONENT, tr("next puzzle")},
        {practises, CONTROL_HINT, tr("hint")},
        {practises && !puzzle, CONTROL_PERFECT_CLEAR, tr("find a perfect clear")},
        {practises && !puzzle, CONTROL_UNDO, tr("undo")},
        {practises, CONTROL_COPY, tr("copy fumen")},
        {!practises && warm_up_key_offers_duel(app), CONTROL_FIND_DUEL, tr("find a duel")},
        {true, CONTROL_RESTART, tr("start again")},
        {model_room(model) && !model_is_replay(model), CONTROL_CHAT, tr("chat")},
        {true, CONTROL_HELP, tr("help")},
    };
    const int about_height = puzzle ? 0 : ABOUT_HEIGHT;
    int height = about_height + 3;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        height += keys[i].is_offered;
    }
    struct rect area = scene_panel(scene, rect_take_top(panel, height),
                                   practises ? tr("Practising") : tr("Warming up"));
    scene_paragraph(scene, rect_take_top(&area, about_height), INK_QUIET,
                    practises
                        ? tr("This is the replay's position, without gravity. Nothing counts.")
                        : tr("Nothing here counts, and your round takes over by itself."));
    struct pen pen = scene_pen(scene, rect_take_top(&area, 1), 0);
    pen_hint(&pen, "Esc", tr("back"));
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].is_offered) {
            pen = scene_pen(scene, rect_take_top(&area, 1), 0);
            bars_hint(&pen, app, keys[i].control, keys[i].what);
        }
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const bool has_company = model_room(model) && !model_is_replay(model);
    struct rect panel;
    const struct slot slot = place_board(scene, &panel);
    const struct board_widget widget = widget_in(app, &slot);
    if (widget.board) {
        board_widget_draw(scene, &widget);
    }
    if (model_guide(widget.model)) {
        guide_panel_draw(scene, &panel, model_guide(widget.model));
    }
    draw_keys(app, scene, &panel);
    app->view.chat_area = panel;
    if (has_company) {
        chat_draw_panel(scene, panel, model);
        bars_draw_room(app, scene);
    }
    draw_status(app, bars_footer(scene));
    game_wake_for_clock(scene, widget.model);
}

static void restart(struct app *app)
{
    if (is_practice(app)) {
        session_send(app->session, (struct request){.type = REQUEST_PLAY_ON});
    } else {
        session_begin_warm_up(app->session, false);
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if ((is_practice(app) && control != CONTROL_RESTART &&
         practice_keys_take(app, stroke, control)) ||
        stroke->phase != STROKE_PRESS) {
        return;
    }
    if (bars_pressed(stroke, control, CONTROL_RESTART)) {
        restart(app);
    } else if (stroke->code == KEYCODE_ESCAPE || control == CONTROL_WARM_UP ||
               control == CONTROL_LEAVE) {
        session_end_warm_up(app->session);
    } else if (control == CONTROL_NEXT_OPPONENT && model_guide(app_steered(app))) {
        session_send(app->session, (struct request){.type = REQUEST_PUZZLE});
    } else if (control == CONTROL_READY && waiting_self(app_model(app))) {
        room_menu_toggle_ready(app);
    } else {
        room_menu_shortcut(app, stroke, control);
    }
}

const struct page side_board_page = {.draw = draw, .draw_moves = draw_moves, .key = key};
