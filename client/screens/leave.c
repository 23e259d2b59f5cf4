#include "client/screens/leave.h"

#include "client/app/cinema.h"
#include "client/screens/bars.h"
#include "client/screens/sheet.h"

enum way_out {
    WAY_STAY,
    WAY_LEAVE,
    WAY_STOP_SERVER,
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
    return app->session->plan.venue == VENUE_HOSTED && app->session->model.self;
}

static void go(struct app *app, int32_t way, enum press press)
{
    (void)press;
    if (way == WAY_STAY) {
        app_close(app);
        return;
    }
    if (way == WAY_STOP_SERVER) {
        session_stop_server(app->session);
    }
    app_leave(app);
}

/* Whoever steers with Y may still be pressing it when the question comes up. */
static bool y_is_free(const struct app *app)
{
    return !control_is_action(bindings_owner(&app->config.bindings, 'y'));
}

/* With a round at stake, the harmless answer is the one under the cursor. */
static void fill(struct app *app, struct sheet *sheet)
{
    const bool at_stake = sheet->subject;
    sheet_set_title(sheet, "%s", at_stake ? "Leave and forfeit the round?" : "Leave?");
    if (at_stake) {
        row_set_value(sheet_add(sheet, "Keep playing", go, WAY_STAY), "N");
    }
    const char *leave = is_hosting(app) ? "Leave, and keep the server running" : "Leave";
    row_set_value(sheet_add(sheet, leave, go, WAY_LEAVE), "%s", y_is_free(app) ? "Y" : "");
    if (is_hosting(app)) {
        sheet_add(sheet, "Stop the server for everyone", go, WAY_STOP_SERVER);
    }
    if (!at_stake) {
        row_set_value(sheet_add(sheet, "Stay", go, WAY_STAY), "N");
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const int32_t letter = stroke->base ? stroke->base : stroke->code;
    if ((letter == 'y' && y_is_free(app)) || letter == 'n') {
        go(app, letter == 'y' ? WAY_LEAVE : WAY_STAY, PRESS_ENTER);
    } else {
        sheet_dialog_key(app, stroke, control);
    }
}

static const struct page leave_page = {.fill = fill, .width = 46, .key = key};

void leave_ask(struct app *app)
{
    const bool at_stake = leave_would_forfeit(app_model(app));
    if (app->cinema.session) {
        cinema_close(app);
        app_close_all(app);
    } else if (at_stake || is_hosting(app)) {
        app_open(app, &leave_page, at_stake);
    } else {
        app_leave(app);
    }
}
