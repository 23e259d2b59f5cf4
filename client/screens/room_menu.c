#include "client/screens/room_menu.h"

#include "client/screens/leave.h"

void room_menu_toggle_ready(struct app *app)
{
    const struct model *model = app_model(app);
    const struct player_info *self = model_player(model, model->self);
    if (self) {
        session_set_ready(app->session, !self->ready);
    }
}

enum deed {
    DEED_RESUME,
    DEED_READY,
    DEED_START,
    DEED_ABORT,
    DEED_CHANGE_ROLE,
    DEED_LEAVE,
};

static void change_role(struct app *app)
{
    const struct model *model = app_model(app);
    struct room_choice room = app->session->plan.room;
    room.role = model_player(model, model->self) ? ROLE_SPECTATOR : ROLE_PLAYER;
    session_join(app->session, &room);
}

/* If only we were missing, being ready starts the round, and `start` would come too late. */
static void start(struct app *app)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    bool only_we_are_missing = true;
    for (int i = 0; i < room->player_count; i++) {
        const struct player_info *player = &room->players[i];
        only_we_are_missing &= (player->ready || !player->connected) != (player->id == model->self);
    }
    session_set_ready(app->session, true);
    if (!only_we_are_missing) {
        session_send(app->session, (struct request){.type = REQUEST_START});
    }
}

static void act(struct app *app, int32_t deed, enum press press)
{
    (void)press;
    app_close_all(app);
    if (deed == DEED_READY) {
        room_menu_toggle_ready(app);
    } else if (deed == DEED_START) {
        start(app);
    } else if (deed == DEED_ABORT) {
        session_send(app->session, (struct request){.type = REQUEST_ABORT});
    } else if (deed == DEED_CHANGE_ROLE) {
        change_role(app);
    } else if (deed == DEED_LEAVE) {
        leave_ask(app);
    }
}

static void fill_abort(struct app *app, struct sheet *sheet)
{
    (void)app;
    sheet_set_title(sheet, "End the series for everyone?");
    sheet_add(sheet, "Keep playing", act, DEED_RESUME);
    sheet_add(sheet, "End it", act, DEED_ABORT);
}

static const struct page abort_page = {.fill = fill_abort, .width = 40, .needs_room = true};

static void add_round_rows(const struct model *model, struct sheet *sheet)
{
    const struct player_info *self = model_player(model, model->self);
    const bool waiting = model_room(model)->state == ROOM_WAITING;
    if (self && (waiting || (self->status == STATUS_QUEUED && !self->ready))) {
        sheet_add(sheet, self->ready ? "Not ready after all" : "Ready to play", act, DEED_READY);
    }
    if (!self) {
        sheet_add(sheet, "Take a seat", act, DEED_CHANGE_ROLE);
    }
    if (model_is_owner(model) && waiting) {
        sheet_add(sheet, "Start now", act, DEED_START);
    } else if (model_is_owner(model)) {
        sheet_add_link(sheet, "Call off the round", &abort_page);
    }
}

void room_menu_fill(struct app *app, struct sheet *sheet)
{
    const struct model *model = app_model(app);
    const bool free_to_go = !leave_would_forfeit(model);
    const bool shared = app->session->plan.venue != VENUE_PRIVATE;
    add_round_rows(model, sheet);
    sheet_add_link(sheet, "Room settings", &room_settings_page);
    sheet_add_link(sheet, "Players and teams", &players_page);
    if (model_is_owner(model)) {
        sheet_add_link(sheet, "Bots", &bots_page);
    }
    if (free_to_go && model_player(model, model->self)) {
        sheet_add(sheet, "Watch instead", act, DEED_CHANGE_ROLE);
    }
    if (free_to_go) {
        sheet_add_link(sheet, "Standings", &standings_page);
        sheet_add_link(sheet, "Replays", &replays_page);
    }
    if (free_to_go && shared) {
        sheet_add_link(sheet, "Other rooms", &rooms_page);
    }
    sheet_add_link(sheet, "Your settings", &settings_page);
    sheet_add(sheet, "Leave", act, DEED_LEAVE);
}

static void fill_dialog(struct app *app, struct sheet *sheet)
{
    sheet_set_title(sheet, "Menu");
    sheet_add(sheet, "Back to the game", act, DEED_RESUME);
    room_menu_fill(app, sheet);
}

const struct page room_menu_page = {.fill = fill_dialog, .width = 34, .needs_room = true};
