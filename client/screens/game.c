#include "client/screens/game.h"

#include <stdio.h>

#include "client/model/figures.h"
#include "client/screens/bars.h"
#include "client/screens/chat.h"
#include "client/screens/result.h"
#include "client/screens/room_menu.h"
#include "client/screens/seekbar.h"
#include "client/ui/card.h"
#include "common/text.h"

enum {
    CHAT_WIDTH = 39,
    CHAT_HEIGHT = 10,
    CHAT_HEIGHT_MIN = 6,
    HINTS_WIDTH = 26,
};

static int seat_in(const struct app *app, const struct slot *slot)
{
    return app->lineup.seats[slot->rank];
}

static struct card card_in(const struct app *app, const struct slot *slot)
{
    const struct model *model = app_model(app);
    return (struct card){model, &app->config, &model->boards.all[seat_in(app, slot)], slot};
}

void game_draw_moves(struct app *app, struct scene *scene, const struct seat_set *seats)
{
    for (int i = 0; i < app->layout.count; i++) {
        const struct slot *slot = &app->layout.slots[i];
        if (seat_set_has(seats, seat_in(app, slot))) {
            const struct card card = card_in(app, slot);
            card_draw_well(scene, &card);
        }
    }
}

static void arrange(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const bool watching = !lineup_is_ours(model, scene->now);
    layout_make(&app->layout, &(struct layout_wish){.area = bars_body(scene),
                                                    .boards = model->boards.count,
                                                    .page = app->board_page,
                                                    .watching = watching,
                                                    .picked = app->lineup.picked != 0});
    app->board_page = app->layout.page;
    lineup_update(&app->lineup, model, app->layout.even ? LINEUP_AS_SEATED : app->layout.front,
                  scene->now);
}

/* Asks for what is on the screen live: our target and attackers, then the best places. */
static void watch_shown_boards(struct app *app, int64_t now)
{
    const struct model *model = app_model(app);
    const int limit = model_is_playing(model) ? GAME_PLAYER_WATCHES_MAX : WATCHED_BOARDS_MAX;
    int32_t ids[WATCHED_BOARDS_MAX];
    int count = 0;
    for (enum interest wanted = INTEREST_TARGET; wanted > INTEREST_OUT; wanted--) {
        for (int i = 0; i < app->layout.count && count < limit; i++) {
            const struct board *board = card_in(app, &app->layout.slots[i]).board;
            if (board->id != model->self && lineup_interest(model, board, now) == wanted) {
                ids[count++] = board->id;
            }
        }
    }
    session_watch(app_session(app), ids, count);
}

static int32_t wins_of(const struct app *app, int rank)
{
    const struct model *model = app_model(app);
    const struct player_info *player =
        model_player(model, model->boards.all[app->lineup.seats[rank]].id);
    return player ? player->wins : 0;
}

static void describe_contest(const struct app *app, char *out, size_t size)
{
    const struct model *model = app_model(app);
    const struct boards *boards = &model->boards;
    const struct board *own = boards_find(boards, model->self);
    out[0] = '\0';
    if (boards->count == 2 && model_room(model)->settings.first_to > 1) {
        snprintf(out, size, "%s %d : %d %s", boards->all[app->lineup.seats[0]].name,
                 wins_of(app, 0), wins_of(app, 1), boards->all[app->lineup.seats[1]].name);
    } else if (boards->count > 2) {
        const bool aims =
            model_is_playing(model) && model_room(model)->settings.mode == MODE_VERSUS;
        snprintf(out, size, "%d of %d left%s%s", boards_alive(boards), boards->count,
                 aims ? ", target: " : "", aims ? target_mode_names[own->view.target_mode] : "");
    }
}

static void draw_header(const struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const int32_t ticks = model_clock(model, scene->now);
    const int32_t sudden_death = model_room(model)->settings.sudden_death;
    const bool overtime = model_room(model)->settings.mode == MODE_VERSUS && sudden_death > 0 &&
                          ticks / TICKS_PER_SECOND >= sudden_death;
    char contest[2 * NAME_BYTES_MAX + 40];
    struct pen pen = bars_draw_room(app, scene);
    pen_write_last(&pen, overtime ? INK_DANGER : INK_STRONG, figure_clock(ticks).text);
    describe_contest(app, contest, sizeof contest);
    pen.end--;
    pen.x = max_int(pen.x + 2, min_int((scene->canvas->width - text_width(contest)) / 2,
                                       pen.end - 1 - text_width(contest)));
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, INK_STRONG, contest);
}

static void draw_situation(const struct app *app, struct pen *pen)
{
    const struct model *model = app_model(app);
    const struct player_info *self = model_player(model, model->self);
    const bool playing = model_is_playing(model);
    if (app->layout.pages > 1) {
        char page[32];
        snprintf(page, sizeof page, "page %d/%d", app->layout.page + 1, app->layout.pages);
        bars_hint(pen, app, CONTROL_NEXT_PAGE, page);
    }
    if (self && self->status == STATUS_QUEUED && !playing) {
        bars_hint(pen, app, CONTROL_READY,
                  self->ready ? "sit out the next round" : "play next round");
    }
    if (self && model_is_alone(model)) {
        bars_hint(pen, app, CONTROL_PAUSE, model_room(model)->paused ? "resume" : "pause");
        bars_hint(pen, app, CONTROL_RESTART, "restart");
    }
    if (model->boards.count > 1 + playing) {
        bars_hint(pen, app, CONTROL_NEXT_OPPONENT, playing ? "target" : "enlarge");
    }
    if (!playing && app->lineup.picked) {
        bars_hint(pen, app, CONTROL_FOLLOW, "follow the action");
    }
    pen_hint(pen, "Esc", "menu");
}

static void draw_footer(const struct app *app, struct scene *scene, bool with_chat)
{
    struct pen pen = bars_footer(scene);
    struct pen hints = pen;
    hints.x = pen.end = hints.end - HINTS_WIDTH + 3;
    pen.end -= 2;
    bars_hint(&hints, app, CONTROL_HELP, "help");
    bars_hint(&hints, app, CONTROL_CHAT, "chat");
    bars_hint(&hints, app, CONTROL_LEAVE, "leave");
    if (!with_chat || !chat_draw_latest(pen, app_model(app))) {
        draw_situation(app, &pen);
    }
}

/* The chat has a panel under the main board if there is room. Otherwise its latest line shows in
 * the footer, and it opens over the other boards. Returns whether it has the panel. */
static bool place_chat(struct app *app, struct scene *scene)
{
    struct rect spare = rect_inset(app->layout.spare, 1, 0);
    struct rect body = bars_body(scene);
    rect_take_top(&spare, 1);
    if (spare.height < CHAT_HEIGHT_MIN) {
        body = rect_take_right(&body, CHAT_WIDTH);
        app->chat_area = rect_take_bottom(&body, CHAT_HEIGHT);
        return false;
    }
    app->chat_area = rect_take_top(&spare, CHAT_HEIGHT + 2);
    if (app_model(app)->chat.count > 0 && !model_is_replay(app_model(app))) {
        chat_draw_panel(scene, app->chat_area, app_model(app));
    }
    return true;
}

static void wake_for_clock(struct scene *scene, const struct model *model)
{
    if (model_is_running(model)) {
        const int left = TICKS_PER_SECOND - model_clock(model, scene->now) % TICKS_PER_SECOND;
        scene_wake_at(scene, scene->now + left * 1000 / TICKS_PER_SECOND + 1);
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    arrange(app, scene);
    if (model->boards.count > ALL_LIVE_BOARDS_MAX) {
        watch_shown_boards(app, scene->now);
    }
    for (int i = 0; i < app->layout.count; i++) {
        const struct card card = card_in(app, &app->layout.slots[i]);
        card_draw(scene, &card);
    }
    const bool has_chat_panel = place_chat(app, scene);
    if (!model_is_replay(model)) {
        draw_header(app, scene);
        draw_footer(app, scene, !has_chat_panel);
    }
    result_draw(app, scene);
    if (model_is_replay(model)) {
        seekbar_draw(app, scene);
    }
    wake_for_clock(scene, model);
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
    } else if (app->lineup.count > 0) {
        const int32_t shown = model->boards.all[app->lineup.seats[0]].id;
        const int32_t from = app->lineup.picked ? app->lineup.picked : shown;
        app->lineup.picked = lineup_neighbour(model, from, direction);
    }
}

static void take_view_control(struct app *app, enum control control)
{
    if (control == CONTROL_NEXT_OPPONENT || control == CONTROL_PREVIOUS_OPPONENT) {
        choose_neighbour(app, control == CONTROL_NEXT_OPPONENT ? 1 : -1);
    } else if (control == CONTROL_NEXT_PAGE || control == CONTROL_PREVIOUS_PAGE) {
        app->board_page += control == CONTROL_NEXT_PAGE ? 1 : -1;
    } else if (control == CONTROL_FOLLOW) {
        app->lineup.picked = 0;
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
        session_restart(app->session);
    } else if (control == CONTROL_PAUSE && model_is_alone(model) &&
               (room->paused || model_is_running(model))) {
        session_set_paused(app->session, !room->paused);
    }
}

/* Game actions never come here: screens.c hands them straight to the key handling. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool replay = model_is_replay(app_model(app));
    const bool taken = replay ? seekbar_key(app, stroke) : result_key(app, stroke, control);
    if (taken || bars_room_key(app, stroke, control)) {
        return;
    }
    take_view_control(app, control);
    if (!replay && stroke->code == KEYCODE_ESCAPE && control == CONTROL_NONE) {
        app_open(app, &room_menu_page, 0);
    } else if (!replay && stroke->phase == STROKE_PRESS) {
        take_round_control(app, control);
    }
}

const struct page game_page = {.draw = draw, .key = key};
