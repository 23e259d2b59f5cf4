/* The tournament as its guests see it: the bracket, who they play next, and the way to any match.
 */
#include "client/dialogs/leave.h"
#include "client/dialogs/review.h"
#include "client/dialogs/warm_up_key.h"
#include "client/model/bracket.h"
#include "client/widgets/bars.h"
#include "client/widgets/bracket_view.h"
#include "client/widgets/event_keys.h"
#include "client/widgets/form.h"
#include "client/widgets/menu.h"
#include "common/language.h"

enum {
    WITHDRAW_KEY = 'x',
    LOBBY_KEY = 'l',
    ROOMS_KEY = 'r',
    AWARD_KEY = 'a',
};

static const struct tournament_info *tournament_of(const struct app *app)
{
    return model_tournament(app_model(app));
}

static bool may_withdraw(const struct app *app)
{
    return bracket_is_still_in(tournament_of(app), model_name(app_model(app)));
}

/* Joining another room would forfeit a round of ours. */
static bool may_visit(const struct app *app, const struct match_info *match)
{
    return match && match->room && !leave_would_forfeit(app_model(app));
}

static bool is_ours(const struct app *app, const struct match_info *match)
{
    return bracket_match_has(match, model_name(app_model(app))) && !match_is_decided(match);
}

static bool may_award(const struct app *app, const struct match_info *match)
{
    return match && match->players[0] && match->players[1] && model_is_organiser(app_model(app));
}

static void draw_footer(const struct app *app, struct scene *scene, const struct match_info *match,
                        bool is_base)
{
    struct pen pen = bars_footer(scene);
    if (may_visit(app, match)) {
        pen_hint(&pen, "Enter", is_ours(app, match) ? tr("play") : tr("watch"));
    }
    review_hint_open(&pen, app, false);
    warm_up_key_hint(&pen, app);
    if (may_award(app, match)) {
        pen_hint(&pen, "A", match_is_decided(match) ? tr("correct") : tr("award"));
    }
    pen_hint(&pen, is_base ? "L" : "Esc", is_base ? tr("lobby") : tr("back"));
    if (may_withdraw(app)) {
        pen_hint(&pen, "X", tr("withdraw"));
    }
    bracket_view_hint(&pen, tournament_of(app), match);
    event_keys_hint(&pen, app);
    if (is_base) {
        pen_hint(&pen, "R", tr("rooms"));
        bars_hint(&pen, app, CONTROL_LEAVE, tr("leave"));
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const bool on_top = app_top(app)->page == &tournament_page;
    const struct page_state *state = on_top ? app_top(app) : &app->base;
    struct rect area = rect_inset(canvas_area(scene->canvas), 1, 0);
    scene_clear(scene, canvas_area(scene->canvas));
    if (!tournament_of(app)) {
        scene_line(scene, area, 0, ALIGN_LEFT, INK_STRONG, "%s",
                   tr("The tournament has been cancelled."));
        struct pen pen = bars_footer(scene);
        pen_hint(&pen, "Esc", tr("back"));
        return;
    }
    draw_footer(app, scene, bracket_view_draw(app, scene, tournament_of(app), state),
                state == &app->base);
}

static void take_key(struct app *app, const struct stroke *stroke)
{
    struct page_state *state = app_top(app);
    struct session *session = app->session;
    const struct match_info *match = bracket_view_match(app, tournament_of(app), state);
    if (stroke->code == KEYCODE_ENTER && may_visit(app, match)) {
        session_enter(session, match->room, is_ours(app, match) ? ROLE_PLAYER : ROLE_SPECTATOR);
        app_close_all(app);
    } else if (event_keys_pressed(stroke, AWARD_KEY) && may_award(app, match)) {
        form_show(app, "award", match->id);
    } else if (event_keys_pressed(stroke, WITHDRAW_KEY) && may_withdraw(app)) {
        form_show(app, "withdraw", 0);
    } else if (state == &app->base && event_keys_pressed(stroke, LOBBY_KEY)) {
        session_enter(session, PLAN_DEFAULT_ROOM, plan_usual_role(&session->plan));
    } else if (state == &app->base && event_keys_pressed(stroke, ROOMS_KEY)) {
        app_open(app, &rooms_page, 0);
    } else {
        bracket_view_key(app, tournament_of(app), stroke->code);
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool leaves = bars_pressed(stroke, control, CONTROL_LEAVE);
    if (app->dialog_count > 0 && (leaves || stroke->code == KEYCODE_ESCAPE)) {
        app_close(app);
    } else if (leaves) {
        leave_ask(app);
    } else if (!warm_up_key_take(app, stroke, control) && !event_keys_take(app, stroke) &&
               !review_open_key(app, stroke, control, false) && tournament_of(app)) {
        take_key(app, stroke);
    }
}

const struct page tournament_page = {.draw = draw, .key = key};
