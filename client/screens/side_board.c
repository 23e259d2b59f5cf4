/* The side board: a warm-up, a replay under review, or practice from a moment of one. Beside it are
 * its keys and the room's chat, and under it what we are waiting for. */
#include "client/dialogs/review.h"
#include "client/dialogs/room_menu.h"
#include "client/screens/game.h"
#include "client/screens/lobby.h"
#include "client/screens/practice_keys.h"
#include "client/screens/seekbar.h"
#include "client/screens/tournament.h"
#include "client/ui/board_widget.h"
#include "client/widgets/bars.h"
#include "client/widgets/chat.h"

enum {
    PANEL_WIDTH = 39,
    ABOUT_HEIGHT = 3,
};

/* What the side board is in use for. */
enum use {
    WARM_UP = 1 << 0,
    REVIEW = 1 << 1,
    PRACTICE = 1 << 2,
    ANY_USE = WARM_UP | REVIEW | PRACTICE,
};

static const struct {
    const char *title, *about;
} uses[] = {
    [WARM_UP] = {"Warming up", "Nothing here counts, and your round takes over by itself."},
    [REVIEW] = {"Reviewing", "Each x on the bar above is a finesse fault."},
    [PRACTICE] = {"Practising", "This is the replay's position, without gravity. Nothing counts."},
};

static enum use use_of(const struct app *app)
{
    if (model_is_replay(app_steered(app))) {
        return REVIEW;
    }
    return model_mode(app_steered(app))->practice ? PRACTICE : WARM_UP;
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
    const int32_t id = use_of(app) == REVIEW ? model_room(side)->playback.id : side->self;
    return (struct board_widget){side, &app->config, boards_find(&side->boards, id), slot};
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
        pen_print(&pen, INK_STRONG, "%d of %d left in the round. ", boards_alive(&model->boards),
                  model->boards.count);
    } else {
        pen_write(&pen, INK_STRONG, "A round is about to start. ");
    }
    if (self && !self->benched && self->status == STATUS_QUEUED) {
        pen_write(&pen, INK_PLAIN,
                  self->ready ? "You are ready for the next." : "You are not ready.");
    }
}

static void draw_status(const struct app *app, struct pen pen)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    if (model_tournament(model) && (!room || (room->match && !model_player(model, model->self)))) {
        tournament_draw_outlook(pen, app);
    } else if (room && room->state == ROOM_WAITING) {
        lobby_draw_status(pen, model);
    } else if (room && !model_is_replay(model)) {
        draw_round_status(pen, model);
    }
}

/* Takes its rows from the top of `panel`. */
static void draw_keys(const struct app *app, struct scene *scene, struct rect *panel)
{
    const struct model *model = app_model(app);
    const struct player_info *self = waiting_self(model);
    const enum use use = use_of(app);
    const struct {
        unsigned uses;
        enum control control;
        const char *what;
        const char *fixed_key; /* in place of the control's, or NULL */
    } keys[] = {
        {ANY_USE, CONTROL_NONE, "back", "Esc"},
        {self ? ANY_USE : 0, CONTROL_READY, self && self->ready ? "not ready" : "be ready", NULL},
        {REVIEW, CONTROL_NONE, "piece back, forward", "B N"},
        {REVIEW, CONTROL_NONE, "next fault", "M"},
        {REVIEW, CONTROL_NONE, "play, pause", "Space"},
        {REVIEW, CONTROL_NONE, "play on from here", "P"},
        {app_steered(app)->boards.count > 1 ? REVIEW : 0, CONTROL_NEXT_OPPONENT, "next player",
         NULL},
        {PRACTICE, CONTROL_HINT, "hint", NULL},
        {PRACTICE, CONTROL_UNDO, "undo", NULL},
        {PRACTICE | REVIEW, CONTROL_COPY, "copy fumen", NULL},
        {PRACTICE | WARM_UP, CONTROL_RESTART, "start again", NULL},
        {model_room(model) && !model_is_replay(model) ? ANY_USE : 0, CONTROL_CHAT, "chat", NULL},
        {ANY_USE, CONTROL_HELP, "help", NULL},
    };
    int height = ABOUT_HEIGHT + 2;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        height += (keys[i].uses & use) != 0;
    }
    struct rect area = scene_panel(scene, rect_take_top(panel, height), uses[use].title);
    scene_paragraph(scene, rect_take_top(&area, ABOUT_HEIGHT), INK_QUIET, uses[use].about);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (!(keys[i].uses & use)) {
            continue;
        }
        struct pen pen = scene_pen(scene, rect_take_top(&area, 1), 0);
        if (keys[i].fixed_key) {
            pen_hint(&pen, keys[i].fixed_key, keys[i].what);
        } else {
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
        review_mark_piece(scene, &widget);
    }
    draw_keys(app, scene, &panel);
    app->chat_area = panel;
    if (has_company) {
        chat_draw_panel(scene, panel, model);
    }
    if (use_of(app) == REVIEW) {
        seekbar_draw_progress(bars_header(scene), widget.model);
    } else if (has_company) {
        bars_draw_room(app, scene);
    }
    draw_status(app, bars_footer(scene));
    game_wake_for_clock(scene, widget.model);
}

static void review_neighbour(struct app *app, int direction)
{
    const struct room_info *room = model_room(app_steered(app));
    for (int i = 0; i < room->player_count; i++) {
        const int neighbour = (i + direction + room->player_count) % room->player_count;
        if (room->players[i].id == room->playback.id) {
            session_send_steered(app_foreground(app),
                                 (struct request){.type = REQUEST_PLAYBACK,
                                                  .playback.id = room->players[neighbour].id});
        }
    }
}

/* Returns whether it took the key. */
static bool take_key_of_use(struct app *app, const struct stroke *stroke, enum control control)
{
    const enum use use = use_of(app);
    const bool restarts = bars_pressed(stroke, control, CONTROL_RESTART);
    if (use == REVIEW &&
        (control == CONTROL_NEXT_OPPONENT || control == CONTROL_PREVIOUS_OPPONENT)) {
        review_neighbour(app, control == CONTROL_NEXT_OPPONENT ? 1 : -1);
    } else if (use == PRACTICE && restarts) {
        session_send(app_foreground(app), (struct request){.type = REQUEST_PLAY_ON});
    } else if (use == WARM_UP && restarts) {
        session_warm_up(app_foreground(app), true);
    } else {
        return (use == REVIEW && stroke->code != KEYCODE_ESCAPE && seekbar_key(app, stroke)) ||
               (use != WARM_UP && practice_keys_take(app, stroke, control));
    }
    return true;
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (take_key_of_use(app, stroke, control) || stroke->phase != STROKE_PRESS) {
        return;
    }
    if (stroke->code == KEYCODE_ESCAPE || control == CONTROL_WARM_UP || control == CONTROL_LEAVE) {
        session_warm_up(app_foreground(app), false);
    } else if (control == CONTROL_READY && waiting_self(app_model(app))) {
        room_menu_toggle_ready(app);
    } else {
        room_menu_shortcut(app, stroke, control);
    }
}

const struct page side_board_page = {.draw = draw, .draw_moves = draw_moves, .key = key};
