#include "client/screens/game.h"

#include <stdio.h>

#include "client/dialogs/practice_setup.h"
#include "client/dialogs/review.h"
#include "client/dialogs/room_menu.h"
#include "client/dialogs/warm_up_key.h"
#include "client/screens/practice_keys.h"
#include "client/screens/primer.h"
#include "client/screens/restart.h"
#include "client/screens/result.h"
#include "client/screens/round_header.h"
#include "client/screens/seekbar.h"
#include "client/ui/board_widget.h"
#include "client/ui/guide_panel.h"
#include "client/ui/points_race.h"
#include "client/widgets/bars.h"
#include "client/widgets/chat.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    CHAT_WIDTH = 39,
    CHAT_HEIGHT = 10,
    CHAT_HEIGHT_MIN = 6,
    HINT_KEYS_WIDTH = 10, /* of the three keys at the footer's end, with their gaps */
    PRIMER_WIDTH = 52,
};

static int seat_in(const struct app *app, const struct slot *slot)
{
    return app->view.lineup.seats[slot->rank];
}

static struct board_widget widget_in(const struct app *app, const struct slot *slot)
{
    const struct model *model = app_model(app);
    return (struct board_widget){model, &app->config, &model->boards.all[seat_in(app, slot)], slot};
}

static void draw_moves(struct app *app, struct scene *scene, const struct damage *damage)
{
    for (int i = 0; i < app->view.layout.count; i++) {
        const struct slot *slot = &app->view.layout.slots[i];
        if (seat_set_has(&damage->moved, seat_in(app, slot))) {
            const struct board_widget widget = widget_in(app, slot);
            board_widget_draw_well(scene, &widget, damage->rows);
        }
    }
}

/* Boards that are out keep their places until the survivors can be drawn larger without them. */
static void arrange(struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    struct layout_request request = {.area = area,
                                     .boards = lineup_shown(&app->view.lineup, model, scene->now),
                                     .page = app->view.board_page,
                                     .watching = !lineup_is_ours(model, scene->now),
                                     .picked = app->view.lineup.picked != 0};
    layout_make(&app->view.layout, &request);
    const int survivors = lineup_survivors(model, scene->now);
    if (survivors < request.boards && !model_result(model)) {
        struct layout fewer;
        request.boards = survivors;
        layout_make(&fewer, &request);
        if (layout_is_roomier(&fewer, &app->view.layout)) {
            app->view.layout = fewer;
            lineup_drop_out(&app->view.lineup, model, scene->now);
        }
    }
    app->view.board_page = app->view.layout.page;
    lineup_update(&app->view.lineup, model,
                  app->view.layout.even ? LINEUP_AS_SEATED : app->view.layout.front, scene->now);
}

/* Asks for what is on the screen live: our target and attackers, then the best places. */
static void watch_shown_boards(struct app *app, int64_t now)
{
    const struct model *model = app_model(app);
    const int limit = model_is_playing(model) ? GAME_PLAYER_WATCHES_MAX : WATCHED_BOARDS_MAX;
    int32_t ids[WATCHED_BOARDS_MAX];
    int count = 0;
    for (enum interest wanted = INTEREST_TARGET; wanted > INTEREST_OUT; wanted--) {
        for (int i = 0; i < app->view.layout.count && count < limit; i++) {
            const struct board_state *board = widget_in(app, &app->view.layout.slots[i]).board;
            if (board->id != model->self && lineup_interest(model, board, now) == wanted) {
                ids[count++] = board->id;
            }
        }
    }
    session_watch(app->session, ids, count);
}

static void hint_view(const struct app *app, struct pen *pen)
{
    const struct model *model = app_model(app);
    if (!model_is_playing(model)) {
        if (model->boards.count > 1) {
            bars_hint(pen, app, CONTROL_NEXT_OPPONENT, tr("enlarge"));
        }
        if (app->view.lineup.picked) {
            bars_hint(pen, app, CONTROL_FOLLOW, tr("follow the action"));
        }
    } else if (model->boards.count > 2 && model_mode(model)->battle &&
               !model_mode(model)->has_boss) {
        bars_hint(
            pen, app, CONTROL_NEXT_OPPONENT,
            TR("target: {0}",
               tr(target_mode_names[boards_find(&model->boards, model->self)->view.target_mode])));
    }
    if (app->view.layout.pages > 1) {
        bars_hint(
            pen, app, CONTROL_NEXT_PAGE,
            TR("page {0}/{1}", NUMBER(app->view.layout.page + 1), NUMBER(app->view.layout.pages)));
    }
}

static void draw_round_hints(const struct app *app, struct pen *pen)
{
    const struct model *model = app_model(app);
    const struct player_info *self = model_player(model, model->self);
    if (self && self->status == STATUS_QUEUED && !model_is_playing(model) &&
        !model_room(model)->match) {
        bars_hint(pen, app, CONTROL_READY, self->ready ? tr("sit out") : tr("play next round"));
    }
    warm_up_key_hint(pen, app);
    hint_view(app, pen);
    if (model_is_alone(model)) {
        bars_hint(pen, app, CONTROL_PAUSE, model_room(model)->paused ? tr("resume") : tr("pause"));
        bars_hint(pen, app, CONTROL_RESTART, tr("restart"));
    }
    pen_hint(pen, "Esc", tr("menu"));
}

/* Returns whether the line that goes under the board has found room there. */
static bool draw_primer(const struct app *app, struct scene *scene)
{
    const struct slot *slot = &app->view.layout.slots[0];
    struct rect field = board_widget_field(slot);
    if (model_room(app_model(app))->state == ROOM_COUNTDOWN) {
        primer_draw_keys(app, scene, rect_take_bottom(&field, field.height / 2));
    }
    const struct rect spare = app->view.layout.spare;
    if (spare.height == 0 || spare.width < PRIMER_WIDTH) {
        return false;
    }
    struct pen pen = scene_pen(scene, spare, 0);
    pen.x += (spare.width - PRIMER_WIDTH) / 2;
    primer_draw_line(app, &pen);
    return true;
}

static void draw_footer(const struct app *app, struct scene *scene, bool with_chat,
                        bool with_primer, bool with_practice)
{
    struct pen pen = bars_footer(scene);
    struct pen hints = pen;
    hints.x = hints.end - HINT_KEYS_WIDTH -
              text_width(FORMAT("%s%s%s", tr("help"), tr("chat"), tr("leave")));
    pen.end = hints.x - 2;
    bars_hint(&hints, app, CONTROL_HELP, tr("help"));
    bars_hint(&hints, app, CONTROL_CHAT, tr("chat"));
    bars_hint(&hints, app, CONTROL_LEAVE, tr("leave"));
    if (!with_chat || !chat_draw_latest(pen, app_model(app))) {
        if (with_primer) {
            primer_draw_line(app, &pen);
        }
        if (with_practice) {
            practice_keys_hint(&pen, app);
        }
        draw_round_hints(app, &pen);
    }
}

/* The chat has a panel under the main board if there is room. Otherwise its latest line shows in
 * the footer, and it opens over the other boards. Returns whether it has the panel. */
static bool place_chat(struct app *app, struct scene *scene)
{
    struct rect spare = rect_inset(app->view.layout.spare, 1, 0);
    struct rect body = bars_body(scene);
    rect_take_top(&spare, 1);
    if (spare.height < CHAT_HEIGHT_MIN) {
        body = rect_take_right(&body, CHAT_WIDTH);
        app->view.chat_area = rect_take_bottom(&body, CHAT_HEIGHT);
        return false;
    }
    app->view.chat_area = rect_take_top(&spare, CHAT_HEIGHT + 2);
    if (app_model(app)->chat.count > 0 && !model_is_replay(app_model(app))) {
        chat_draw_panel(scene, app->view.chat_area, app_model(app));
    }
    return true;
}

void game_wake_for_clock(struct scene *scene, const struct model *model)
{
    if (model_is_running(model)) {
        const int left = TICKS_PER_SECOND - model_clock(model, scene->now) % TICKS_PER_SECOND;
        scene_wake_at(scene, scene->now + left * 1000 / TICKS_PER_SECOND + 1);
    }
}

void game_draw_boards(struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    if (model_mode(model)->party && !boards_find(&model->boards, model->self)) {
        points_race_draw(scene, &area, model);
    }
    arrange(app, scene, area);
    for (int i = 0; i < app->view.layout.count; i++) {
        const struct board_widget widget = widget_in(app, &app->view.layout.slots[i]);
        board_widget_draw(scene, &widget);
    }
}

void game_update(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    if (model->boards.count > ALL_LIVE_BOARDS_MAX &&
        app->view.lineup.count == model->boards.count) {
        watch_shown_boards(app, scene->now);
    }
    if (model_is_replay(model)) {
        review_follow_pick(app);
    }
}

static bool boards_show_clock(const struct app *app)
{
    if (app->view.layout.count == 0) {
        return false;
    }
    const struct board_widget widget = widget_in(app, &app->view.layout.slots[0]);
    return board_widget_has_clock(&widget);
}

/* Draws the boards, and any guide to their right. */
static void draw_guided_boards(struct app *app, struct scene *scene)
{
    const struct guide_info *guide = model_guide(app_model(app));
    struct rect body = bars_body(scene);
    const int width = min_int(body.width - layout_extent(SIZE_FULL).width, GUIDE_PANEL_WIDTH);
    struct rect panel = rect_take_right(&body, guide ? width : 0);
    const struct layout *layout = &app->view.layout;
    if (guide && model_is_replay(app_model(app)) && !app->view.lineup.picked) {
        app->view.lineup.picked = guide->id;
    }
    game_draw_boards(app, scene, body);
    if (guide && layout->count > 0) {
        rect_take_top(&panel, layout->slots[0].box.y - panel.y);
        panel.x = 0;
        for (int i = 0; i < layout->count; i++) {
            panel.x = max_int(panel.x, layout->slots[i].box.x + layout->slots[i].box.width);
        }
        guide_panel_draw(scene, &panel, guide);
    }
    app->view.guide_area = panel;
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    draw_guided_boards(app, scene);
    const bool has_chat_panel = place_chat(app, scene);
    if (!model_is_replay(model)) {
        const bool lists_keys = practice_keys_draw(app, scene);
        const bool teaches = !lists_keys && primer_is_wanted(app) && !model_room(model)->paused;
        const bool primer_in_footer = teaches && !draw_primer(app, scene);
        round_header_draw(app, scene, !boards_show_clock(app));
        draw_footer(app, scene, !has_chat_panel, primer_in_footer, !lists_keys);
    }
    result_draw(app, scene);
    if (model_is_replay(model)) {
        seekbar_draw(app, scene);
    }
    game_wake_for_clock(scene, model);
}

static void aim(struct app *app, enum target_mode mode, int32_t id)
{
    session_send(app->session, (struct request){.type = REQUEST_TARGET, .target = {mode, id}});
}

/* A player aims at the next opponent, and a watcher enlarges the next board. */
static void choose_neighbour(struct app *app, int direction)
{
    const struct model *model = app_model(app);
    if (model_is_playing(model)) {
        const int32_t target = boards_find(&model->boards, model->self)->view.target;
        const int32_t id = lineup_neighbour(model, target, direction);
        if (id && model_is_running(model)) {
            aim(app, TARGET_CHOSEN, id);
        }
    } else if (app->view.lineup.count > 0) {
        const int32_t shown = model->boards.all[app->view.lineup.seats[0]].id;
        const int32_t from = app->view.lineup.picked ? app->view.lineup.picked : shown;
        app->view.lineup.picked = lineup_neighbour(model, from, direction);
    }
}

static void take_view_control(struct app *app, enum control control)
{
    if (control == CONTROL_NEXT_OPPONENT || control == CONTROL_PREVIOUS_OPPONENT) {
        choose_neighbour(app, control == CONTROL_NEXT_OPPONENT ? 1 : -1);
    } else if (control == CONTROL_NEXT_PAGE || control == CONTROL_PREVIOUS_PAGE) {
        app->view.board_page += control == CONTROL_NEXT_PAGE ? 1 : -1;
    } else if (control == CONTROL_FOLLOW) {
        app->view.lineup.picked = 0;
    }
}

static void take_round_control(struct app *app, enum control control)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    const struct player_info *self = model_player(model, model->self);
    const bool aims = control >= CONTROL_TARGET_RANDOM && control <= CONTROL_TARGET_WEAKEST;
    if (aims && model_is_playing(model) && model_is_running(model)) {
        aim(app, (enum target_mode)(control - CONTROL_TARGET_RANDOM), 0);
    } else if (control == CONTROL_READY && self && self->status == STATUS_QUEUED &&
               !model_is_playing(model)) {
        room_menu_toggle_ready(app);
    } else if (control == CONTROL_RESTART && model_is_alone(model)) {
        restart_ask(app);
    } else if (control == CONTROL_PAUSE && room->paused && model_is_owner(model)) {
        session_set_paused(app->session, false);
    } else if (control == CONTROL_PAUSE) {
        app_pause(app);
    }
}

/* Game actions never come here: screens.c hands them straight to the key handling. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool replay = model_is_replay(app_model(app));
    const bool taken = replay ? seekbar_key(app, stroke) : result_key(app, stroke, control);
    if (taken || practice_keys_take(app, stroke, control) ||
        room_menu_shortcut(app, stroke, control)) {
        return;
    }
    take_view_control(app, control);
    if (!replay && stroke->code == KEYCODE_ESCAPE && control == CONTROL_NONE) {
        app_open(app, &room_menu_page, 0);
    } else if (!replay && stroke->phase == STROKE_PRESS) {
        take_round_control(app, control);
    }
}

const struct page game_page = {.update = game_update,
                               .draw = draw,
                               .draw_moves = draw_moves,
                               .key = key,
                               .paste = practice_setup_paste};
