#include "client/dialogs/leave.h"

#include "client/model/bracket.h"
#include "client/widgets/menu.h"
#include "common/language.h"

enum leave_answer {
    ANSWER_STAY,
    ANSWER_LEAVE,
    ANSWER_STOP_SERVER,
};

bool leave_would_forfeit(const struct model *model)
{
    const struct room_info *room = model_room(model);
    const bool in_series = room && room->state != ROOM_WAITING && room->settings.first_to > 1 &&
                           boards_find(&model->boards, model->self);
    return model_is_playing(model) || in_series;
}

static bool is_hosting(const struct app *app)
{
    return app->session->plan.server_kind == SERVER_KIND_HOSTED && app_model(app)->self;
}

static bool has_matches_to_come(const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    return tournament && bracket_is_still_in(tournament, model_name(model));
}

static bool is_visiting_match(const struct app *app)
{
    const struct model *model = app_model(app);
    return model_room(model) && model_room(model)->match && !model_player(model, model->self) &&
           !app->session->plan.projector;
}

static void go(struct app *app, int32_t answer, enum press press)
{
    (void)press;
    if (answer == ANSWER_STAY) {
        app_close(app);
    } else if (answer == ANSWER_STOP_SERVER) {
        app_stop_server(app);
    } else {
        app_leave(app);
    }
}

/* If Y is bound to a move, the player may still be pressing it when the question comes up. */
static bool y_is_free(const struct app *app)
{
    return !control_is_action(bindings_owner(&app->config.bindings, 'y'));
}

/* With a round at stake, the harmless answer is the one under the cursor. */
static void fill(struct app *app, struct menu *menu)
{
    const bool at_stake = menu->subject;
    const struct model *model = app_model(app);
    const bool practises = model_is_playing(model) && model_mode(model)->practice;
    menu_set_title(menu, "%s",
                   at_stake && !practises ? tr("Leave and forfeit the round?") : tr("Leave?"));
    if (at_stake && model_is_playing(model) && model_room(model)->rated) {
        menu_add_note(menu, phrase_words(PHRASE(costs_rating)).text);
    }
    if (has_matches_to_come(model)) {
        menu_add(menu, tr("You lose each match that you miss."), NULL, 0);
    }
    if (at_stake) {
        row_set_value(menu_add(menu, tr("Keep playing"), go, ANSWER_STAY), "N");
    }
    const char *leave = is_hosting(app) ? tr("Leave, and keep the server running") : tr("Leave");
    row_set_value(menu_add(menu, leave, go, ANSWER_LEAVE), "%s", y_is_free(app) ? "Y" : "");
    if (is_hosting(app)) {
        menu_add(menu, tr("Stop the server for everyone"), go, ANSWER_STOP_SERVER);
    }
    if (!at_stake) {
        row_set_value(menu_add(menu, tr("Stay"), go, ANSWER_STAY), "N");
    }
    const struct reply *view = model_latest(model, REPLY_ORGANISER);
    if (is_hosting(app) && view && view->organiser.trouble) {
        menu_add(menu, "", NULL, 0);
        menu_add_note(menu, tr("NOT SAVED, and lost if the server stops:"));
        menu_add_note(menu, view->organiser.trouble);
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const int32_t letter = stroke->base ? stroke->base : stroke->code;
    if ((letter == 'y' && y_is_free(app)) || letter == 'n') {
        go(app, letter == 'y' ? ANSWER_LEAVE : ANSWER_STAY, PRESS_ENTER);
    } else {
        menu_dialog_key(app, stroke, control);
    }
}

static const struct page leave_page = {.fill = fill, .width = 46, .key = key};

void leave_ask(struct app *app)
{
    if (app_is_reviewing(app)) {
        session_end_warm_up(app->session);
        return;
    }
    const bool at_stake = leave_would_forfeit(app_model(app));
    if (is_visiting_match(app)) {
        session_send(app->session, (struct request){.type = REQUEST_LEAVE});
    } else if (at_stake || is_hosting(app) || has_matches_to_come(app_model(app))) {
        app_open(app, &leave_page, at_stake);
        if (model_is_organiser(app_model(app))) {
            session_send(app->session, (struct request){.type = REQUEST_GET_ORGANISER});
        }
    } else {
        app_leave(app);
    }
}
