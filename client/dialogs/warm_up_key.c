#include "client/dialogs/warm_up_key.h"

#include "client/widgets/bars.h"

/* On a private server, nobody is ever kept waiting. */
static bool is_on_offer(const struct app *app)
{
    const struct session *session = app->session;
    const struct reply *welcome = model_latest(&session->model, REPLY_WELCOME);
    return welcome && !session->plan.projector &&
           session->plan.server_kind != SERVER_KIND_PRIVATE && !model_is_replay(&session->model) &&
           !model_is_playing(app_steered(app));
}

void warm_up_key_hint(struct pen *pen, const struct app *app)
{
    if (is_on_offer(app)) {
        bars_hint(pen, app, CONTROL_WARM_UP, "warm up");
    }
}

bool warm_up_key_take(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool taken = bars_pressed(stroke, control, CONTROL_WARM_UP) && is_on_offer(app);
    if (taken) {
        app_close_all(app);
        session_warm_up(app->session, true);
    }
    return taken;
}
