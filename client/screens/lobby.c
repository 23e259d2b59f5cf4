#include "client/screens/lobby.h"

#include "client/dialogs/invitation.h"
#include "client/dialogs/players.h"
#include "client/dialogs/records.h"
#include "client/dialogs/room_menu.h"
#include "client/dialogs/warm_up_key.h"
#include "client/model/bracket.h"
#include "client/ui/lettering.h"
#include "client/ui/qr_widget.h"
#include "client/widgets/bars.h"
#include "client/widgets/chat.h"
#include "client/widgets/event_keys.h"
#include "common/figures.h"

enum {
    LOBBY_WIDTH_MAX = 124,
    PROJECTOR_WIDTH_MAX = 184,
    LOBBY_HEIGHT_MAX = 42,
    LOGO_FROM_HEIGHT = 34,
    SIDE_WIDTH = 28,
    MENU_HEIGHT = 13,
    MENU_HEIGHT_MIN = 3,
    CHAT_HEIGHT_MIN = 4,
    PLAYERS_WIDTH_MIN = 48,
};

static bool all_on_one_team(const struct room_info *room)
{
    bool same = settings_use_teams(&room->settings);
    for (int i = 1; i < room->player_count; i++) {
        same &= room->players[i].team == room->players[0].team;
    }
    return same;
}

/* Or NULL. */
static const struct match_info *match_here(const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    return tournament ? bracket_match(tournament, model_room(model)->match) : NULL;
}

static void draw_match_status(struct pen *pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct match_info *match = match_here(model);
    const struct player_info *self = model_player(model, model->self);
    const int64_t deadline = model_deadline(model, REPLY_ROOM, room->no_show_ms);
    if (match && match->winner) {
        pen_print(pen, INK_STRONG, "%s takes the match", match->winner);
    } else if (room->shut_out) {
        pen_print(pen, INK_STRONG, "Waiting until the ban on %s's address is lifted",
                  room->shut_out);
    } else if (deadline) {
        const struct words left = scene_time_left(pen->scene, deadline);
        if (self && !self->ready) {
            pen_print(pen, INK_ALERT, " Your match: be ready within %s, or lose it ", left.text);
        } else {
            pen_print(pen, INK_STRONG, "In %s the match goes to whoever is ready", left.text);
        }
    }
}

/* The stage and the score, in place of the invitation. */
static void draw_match_heading(struct pen pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct match_info *match = match_here(model);
    pen_write(&pen, INK_SPECIAL, room->stage ? room->stage : "");
    if (match) {
        pen_separate(&pen);
        pen_write(&pen, INK_STRONG, bracket_describe(match).text);
    }
}

/* Somebody whose link is lost, if too few would be left to play without them. */
static const struct player_info *awaited_player(const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct player_info *absent = NULL;
    int present = 0;
    for (int i = 0; i < room->player_count; i++) {
        const struct player_info *player = &room->players[i];
        present += player->connected && !player->benched;
        absent = !player->connected && !player->benched ? player : absent;
    }
    return model_mode(model)->battle && present < 2 ? absent : NULL;
}

static void draw_wait(struct pen *pen, const struct model *model, const struct player_info *absent)
{
    const int64_t deadline = model_deadline(model, REPLY_ROOM, absent->wait_ms);
    pen_print(pen, INK_STRONG, "Waiting for %s", absent->name);
    if (deadline) {
        pen_print(pen, INK_QUIET, ": the seat is held for %s",
                  scene_time_left(pen->scene, deadline).text);
    }
}

static void draw_ready_count(struct pen *pen, const struct room_info *room)
{
    int present = 0;
    int ready = 0;
    for (int i = 0; i < room->player_count; i++) {
        const bool counts = room->players[i].connected && !room->players[i].benched;
        present += counts;
        ready += counts && room->players[i].ready;
    }
    pen_print(pen, INK_STRONG, "%d of %d ready", ready, present);
    pen_write(pen, INK_QUIET, ready < present ? ". The round starts when all are." : ".");
}

void lobby_draw_status(struct pen pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct player_info *self = model_player(model, model->self);
    if (room->held) {
        pen_write(&pen, INK_ALERT, " The organiser is holding the start ");
    } else if (room->match) {
        draw_match_status(&pen, model);
    } else if (model_starts_at(model)) {
        pen_print(&pen, INK_ALERT, " Starting in %d s, %s ",
                  scene_seconds_until(pen.scene, model_starts_at(model)),
                  self && !self->ready ? "without you unless you are ready"
                                       : "with those who are ready");
    } else if (awaited_player(model)) {
        draw_wait(&pen, model, awaited_player(model));
    } else if (model_mode(model)->battle && room->player_count < 2) {
        pen_write(&pen, INK_STRONG, self ? "Waiting for an opponent" : "Waiting for players");
        pen_write(&pen, INK_QUIET, model_is_owner(model) ? ": invite a friend, or add a bot" : "");
    } else if (all_on_one_team(room)) {
        pen_write(&pen, INK_STRONG, "Everyone is on one team");
        pen_write(&pen, INK_QUIET, ": somebody must change sides");
    } else {
        draw_ready_count(&pen, room);
    }
}

static void draw_footer(const struct app *app, struct scene *scene, const struct menu *menu)
{
    struct pen pen = bars_footer(scene);
    menu_hint(&pen, menu, app->base.cursor);
    warm_up_key_hint(&pen, app);
    bars_hint(&pen, app, CONTROL_CHAT, "chat");
    bars_hint(&pen, app, CONTROL_HELP, "help");
    bars_hint(&pen, app, CONTROL_LEAVE, "leave");
    event_keys_hint(&pen, app);
}

/* Takes the right of `area`. A projector's QR code gets a column of its own if there is room, and
 * otherwise the place of the standings and of most of the menu. */
static void draw_side(struct app *app, struct scene *scene, struct rect *area,
                      const struct menu *menu)
{
    const struct qr_code code = invitation_qr_code(app);
    const struct rect spare = {0, 0, area->width - SIDE_WIDTH - PLAYERS_WIDTH_MIN, area->height};
    const struct rect beside = qr_widget_size(scene, &code, spare);
    const struct rect under_menu = {0, 0, area->width - PLAYERS_WIDTH_MIN,
                                    area->height - MENU_HEIGHT_MIN};
    const struct rect below =
        beside.width ? (struct rect){0} : qr_widget_size(scene, &code, under_menu);
    if (beside.width) {
        qr_widget_draw(scene, &code, rect_take_right(area, beside.width + 1));
    }
    const int width = max_int(SIDE_WIDTH, below.width ? below.width : area->width / 3);
    struct rect side = rect_take_right(area, width);
    qr_widget_draw(scene, &code, rect_take_bottom(&side, below.height));
    const struct rect box =
        rect_take_top(&side, below.height ? side.height : max_int(MENU_HEIGHT, menu->count + 2));
    menu_draw(scene, scene_panel(scene, box, ""), menu, app->base.cursor);
    if (side.height > 0) {
        records_draw_panel(scene, side, app->session);
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    struct menu menu;
    menu_make(app, &app->base, &menu);
    const int width = model_player(model, model->self) ? LOBBY_WIDTH_MAX : PROJECTOR_WIDTH_MAX;
    struct rect area = rect_centred(bars_body(scene), width, LOBBY_HEIGHT_MAX);
    const bool tall = area.height >= LOGO_FROM_HEIGHT;
    if (tall) {
        lettering_draw(scene, rect_take_top(&area, LETTERING_HEIGHT + 2), "LINEFALL", KIND_I);
    }
    if (model_room(model)->match) {
        draw_match_heading(scene_pen(scene, rect_inset(rect_take_top(&area, 1), 1, 0), 0), model);
    } else {
        const int invitation = invitation_height(app, area.width - 2);
        invitation_draw(app, scene, rect_inset(rect_take_top(&area, invitation), 1, 0));
    }
    lobby_draw_status(scene_pen(scene, rect_inset(rect_take_top(&area, tall ? 2 : 1), 1, 0), 0),
                      model);

    draw_side(app, scene, &area, &menu);
    const int wanted = min_int(players_height(model, area.width), area.height - CHAT_HEIGHT_MIN);
    const int usual = max_int(MENU_HEIGHT, area.height * 3 / 5);
    players_draw(scene, rect_take_top(&area, max_int(usual, wanted)), model);
    app->view.chat_area = area;
    chat_draw_panel(scene, area, model);
    bars_draw_room(app, scene);
    draw_footer(app, scene, &menu);
}

/* Enter acts on the menu, whose first row is the ready flag. Any other key for that works too. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (bars_pressed(stroke, control, CONTROL_READY) && stroke->code != KEYCODE_ENTER) {
        room_menu_toggle_ready(app);
    } else if (stroke->code == KEYCODE_ESCAPE && control != CONTROL_LEAVE) {
        app->base.cursor = 0;
    } else if (!room_menu_shortcut(app, stroke, control)) {
        menu_key(app, stroke, control);
    }
}

const struct page lobby_page = {.fill = room_menu_fill, .draw = draw, .key = key};
