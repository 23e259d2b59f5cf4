#include "client/dialogs/room_menu.h"

#include <stdio.h>

#include "client/dialogs/leave.h"
#include "client/dialogs/warm_up_key.h"
#include "client/model/bracket.h"
#include "client/widgets/bars.h"
#include "client/widgets/event_keys.h"
#include "client/widgets/form.h"
#include "common/language.h"

void room_menu_toggle_ready(struct app *app)
{
    const struct model *model = app_model(app);
    const struct player_info *self = model_player(model, model->self);
    if (self) {
        session_set_ready(app->session, !self->ready);
    }
}

bool room_menu_has_next_round(const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    const struct match_info *match =
        tournament ? bracket_match(tournament, model_room(model)->match) : NULL;
    const bool has_just_ended = model_room(model)->status.watcher.sentence == SAY_wins_match;
    return !has_just_ended && !(match && match_is_decided(match));
}

bool room_menu_shortcut(struct app *app, const struct stroke *stroke, enum control control)
{
    if (bars_pressed(stroke, control, CONTROL_CHAT) && !model_is_replay(app_model(app))) {
        app_open(app, &chat_page, 0);
    } else if (bars_pressed(stroke, control, CONTROL_HELP)) {
        app_open(app, &help_page, 0);
    } else if (bars_pressed(stroke, control, CONTROL_LEAVE)) {
        leave_ask(app);
    } else {
        return warm_up_key_take(app, stroke, control) || event_keys_take(app, stroke);
    }
    return true;
}

enum room_action {
    ROOM_ACTION_RESUME,
    ROOM_ACTION_READY,
    ROOM_ACTION_START,
    ROOM_ACTION_ABORT,
    ROOM_ACTION_REVIEW,
    ROOM_ACTION_CHANGE_ROLE,
    ROOM_ACTION_TOURNAMENT,
    ROOM_ACTION_LEAVE,
};

static void change_role(struct app *app)
{
    const struct model *model = app_model(app);
    struct room_choice room = app->session->plan.room;
    COPY_TEXT(room.name, model_room(model)->name);
    room.role = model_player(model, model->self) ? ROLE_SPECTATOR : ROLE_PLAYER;
    session_join(app->session, &room);
}

/* If only we were missing, being ready starts a round that is not held, and `start` would come too
 * late. */
static void start(struct app *app)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    const bool seated = model_player(model, model->self) != NULL;
    bool only_we_are_missing = seated;
    for (int i = 0; i < room->player_count; i++) {
        const struct player_info *player = &room->players[i];
        const bool missing = player->connected && !player->ready;
        if (missing != (player->id == model->self)) {
            only_we_are_missing = false;
        }
    }
    if (seated) {
        session_set_ready(app->session, true);
    }
    if (!only_we_are_missing || room->held) {
        session_send(app->session, (struct request){.type = REQUEST_START});
    }
}

static void act(struct app *app, int32_t action, enum press press)
{
    (void)press;
    app_close_all(app);
    if (action == ROOM_ACTION_READY) {
        room_menu_toggle_ready(app);
    } else if (action == ROOM_ACTION_START) {
        start(app);
    } else if (action == ROOM_ACTION_ABORT) {
        form_show(app, "abort", 0);
    } else if (action == ROOM_ACTION_REVIEW) {
        session_review(app->session, app_model(app)->last_replay, false);
    } else if (action == ROOM_ACTION_CHANGE_ROLE) {
        change_role(app);
    } else if (action == ROOM_ACTION_TOURNAMENT) {
        event_keys_enter_or_show(app);
    } else if (action == ROOM_ACTION_LEAVE) {
        leave_ask(app);
    }
}

enum room_form {
    FORM_SETTINGS,
    FORM_PLAYERS,
    FORM_ORGANISER
};

static void show_form(struct app *app, int32_t form, enum press press)
{
    (void)press;
    static const char *const names[] = {"room_settings", "players", "organiser"};
    form_show(app, names[form], 0);
}

static void change_battle(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    const enum mode mode = model_room(app_model(app))->settings.mode;
    session_send(app->session,
                 (struct request){.type = REQUEST_CONFIGURE,
                                  .configure.settings = menu_step_battle(mode, press)});
}

static bool keeps_anyone_benched(const struct room_info *room)
{
    bool any = false;
    for (int i = 0; i < room->player_count; i++) {
        any |= room->players[i].benched;
    }
    return any;
}

static void add_round_rows(const struct model *model, struct menu *menu)
{
    const struct player_info *self = model_player(model, model->self);
    const bool waiting = model_room(model)->state == ROOM_WAITING;
    if (self && room_menu_has_next_round(model) &&
        (waiting || (self->status == STATUS_QUEUED && !self->ready))) {
        menu_add(menu, self->ready ? tr("Not ready after all") : tr("Ready to play"), act,
                 ROOM_ACTION_READY)
            ->key = ROOM_ACTION_READY;
    }
    if (!self && !model_room(model)->match) {
        menu_add(menu, tr("Take a seat"), act, ROOM_ACTION_CHANGE_ROLE);
    }
    if (model_may_manage(model) && waiting) {
        menu_add(menu, tr("Start now"), act, ROOM_ACTION_START);
    }
    if (model_may_manage(model) && (!waiting || keeps_anyone_benched(model_room(model)))) {
        menu_add(menu, waiting ? tr("Call off the series") : tr("Call off the round"), act,
                 ROOM_ACTION_ABORT);
    }
}

void room_menu_fill(struct app *app, struct menu *menu)
{
    const struct model *model = app_model(app);
    const bool free_to_go = !leave_would_forfeit(model);
    const bool shared = app->session->plan.server_kind != SERVER_KIND_PRIVATE;
    const bool in_match = model_room(model)->match != 0;
    if (in_match && !model_player(model, model->self)) {
        menu_add(menu, tr("Back to the bracket"), act, ROOM_ACTION_LEAVE);
    }
    add_round_rows(model, menu);
    if (model_tournament(model)) {
        menu_add(menu, event_keys_offer_entry(app) ? tr("Enter the tournament") : tr("Tournament"),
                 act, ROOM_ACTION_TOURNAMENT)
            ->key = ROOM_ACTION_TOURNAMENT;
    }
    if (model_is_owner(model) && model_mode(model)->battle &&
        model_room(model)->state == ROOM_WAITING) {
        menu_add_battle(menu, model_room(model)->settings.mode, change_battle, 0);
    }
    menu_add(menu, tr("Room settings"), show_form, FORM_SETTINGS);
    menu_add(menu, tr("Players and teams"), show_form, FORM_PLAYERS);
    if (model_may_manage(model) && !in_match) {
        menu_add_link(menu, tr("Bots"), &bots_page);
    }
    if (free_to_go && model_player(model, model->self) && !in_match) {
        menu_add(menu, tr("Watch instead"), act, ROOM_ACTION_CHANGE_ROLE);
    }
    if (free_to_go && model->last_replay[0]) {
        menu_add(menu, tr("Review your last round"), act, ROOM_ACTION_REVIEW);
    }
    if (free_to_go) {
        menu_add_link(menu, tr("Standings"), &standings_page);
        menu_add_link(menu, tr("Progress"), &progress_page);
        menu_add_link(menu, tr("Replays"), &replays_page);
    }
    if (free_to_go && shared) {
        menu_add_link(menu, tr("Other rooms"), &rooms_page);
        menu_add_link(menu, tr("Invite a friend"), &invitation_page);
    }
    if (model_is_organiser(model)) {
        menu_add(menu, tr("Organiser"), show_form, FORM_ORGANISER);
    }
    menu_add_link(menu, tr("Settings"), &settings_page);
    menu_add(menu, tr("Leave"), act, ROOM_ACTION_LEAVE);
}

static void fill_dialog(struct app *app, struct menu *menu)
{
    menu_set_title(menu, "%s", tr("Menu"));
    menu_add(menu, tr("Back to the game"), act, ROOM_ACTION_RESUME);
    room_menu_fill(app, menu);
}

const struct page room_menu_page = {.fill = fill_dialog, .width = 34, .needs_room = true};
