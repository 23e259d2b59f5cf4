#include "client/dialogs/warm_up_key.h"

#include "client/widgets/bars.h"
#include "common/language.h"

/* On a private server, nobody is ever kept waiting. */
static bool is_shared(const struct app *app)
{
    const struct session *session = app->session;
    const struct reply *welcome = model_latest(&session->model, REPLY_WELCOME);
    return welcome && !session->plan.projector &&
           session->plan.server_kind != SERVER_KIND_PRIVATE && !model_is_replay(&session->model);
}

static bool is_on_offer(const struct app *app)
{
    return is_shared(app) && !model_is_playing(app_steered(app));
}

bool warm_up_key_offers_duel(const struct app *app)
{
    const struct model *side = app->session->side;
    const struct room_info *room = model_room(&app->session->model);
    return (side ? !model_room(side)->seeking && is_shared(app) : is_on_offer(app)) &&
           !(room && room->match);
}

void warm_up_key_hint(struct pen *pen, const struct app *app)
{
    if (is_on_offer(app)) {
        bars_hint(pen, app, CONTROL_WARM_UP, tr("warm up"));
    }
}

bool warm_up_key_take(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool warms_up = bars_pressed(stroke, control, CONTROL_WARM_UP) && is_on_offer(app);
    const bool seeks =
        bars_pressed(stroke, control, CONTROL_FIND_DUEL) && warm_up_key_offers_duel(app);
    if (warms_up || seeks) {
        app_close_all(app);
        session_begin_warm_up(app->session, seeks);
    }
    return warms_up || seeks;
}
