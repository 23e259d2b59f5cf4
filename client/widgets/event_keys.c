#include "client/widgets/event_keys.h"

#include "client/model/bracket.h"
#include "common/language.h"

static const struct tournament_info *tournament_of(const struct app *app)
{
    return app->session ? model_tournament(app_model(app)) : NULL;
}

static bool has_entered(const struct app *app)
{
    return bracket_has_entered(tournament_of(app), model_name(app_model(app)));
}

bool event_keys_offer_entry(const struct app *app)
{
    const struct tournament_info *tournament = tournament_of(app);
    return tournament && tournament->takes_entries && !app->session->plan.projector &&
           !has_entered(app);
}

/* Other dialogs close first, so that no question is left open beneath a newer one. */
static void show(struct app *app, const struct page *page)
{
    app_close_all(app);
    if (app->base.page != page) {
        app_open(app, page, 0);
    }
}

void event_keys_enter_or_show(struct app *app)
{
    if (event_keys_offer_entry(app)) {
        session_send(app->session, (struct request){.type = REQUEST_TOURNAMENT_ENTER,
                                                    .tournament_enter.entered = true});
    } else {
        show(app, &tournament_page);
    }
}

bool event_keys_may_use(const struct app *app, int32_t key)
{
    const enum control control = bindings_owner(&app->config.bindings, key);
    const bool by_a_board = app->dialog_count == 0 && app->base.page->draw_moves;
    return control == CONTROL_NONE || (control_is_action(control) && !by_a_board);
}

bool event_keys_pressed(const struct stroke *stroke, int32_t key)
{
    return (stroke->code == key || stroke->base == key) && stroke->phase == STROKE_PRESS &&
           !stroke_is_shortcut(stroke);
}

static bool has_tournament_key(const struct app *app)
{
    return tournament_of(app) && event_keys_may_use(app, TOURNAMENT_KEY);
}

static bool has_organiser_key(const struct app *app)
{
    return app->session && model_is_organiser(app_model(app)) &&
           event_keys_may_use(app, ORGANISER_KEY);
}

/* A stray key must not cover the board in a round, so then only entering is one key. */
bool event_keys_take(struct app *app, const struct stroke *stroke)
{
    if (event_keys_pressed(stroke, TOURNAMENT_KEY) && has_tournament_key(app) &&
        (event_keys_offer_entry(app) || !model_is_playing(app_steered(app)))) {
        event_keys_enter_or_show(app);
    } else if (event_keys_pressed(stroke, ORGANISER_KEY) && has_organiser_key(app)) {
        app_close_all(app);
        app->hooks->show_form(app, "organiser", 0);
    } else {
        return false;
    }
    return true;
}

void event_keys_hint(struct pen *pen, const struct app *app)
{
    if (has_organiser_key(app)) {
        pen_hint(pen, "O", tr("organise"));
    }
}
