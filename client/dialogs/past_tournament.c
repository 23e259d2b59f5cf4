/* A tournament from the standings: its table, its matches and their replays. */
#include "client/model/bracket.h"
#include "client/widgets/bars.h"
#include "client/widgets/bracket_view.h"
#include "client/widgets/menu.h"
#include "common/language.h"

/* NULL until it has come. */
static const struct tournament_info *past_of(const struct app *app)
{
    const struct tournament_info *past = &app->session->model.past.tournament;
    return past->key == app->view.past_key ? past : NULL;
}

/* The subject of the page on top is the match. */
static void watch_round(struct app *app, int32_t round, enum press press)
{
    (void)press;
    session_review(app->session, bracket_match(past_of(app), app_top(app)->subject)->replays[round],
                   false);
}

static void fill_rounds(struct app *app, struct menu *menu)
{
    const struct match_info *match =
        past_of(app) ? bracket_match(past_of(app), menu->subject) : NULL;
    menu_set_title(menu, "%s", match ? bracket_describe(match).text : "");
    for (int32_t i = 0; match && i < match->replay_count; i++) {
        menu_add(menu, TR("Watch round {0}", NUMBER(i + 1)), watch_round, i);
    }
}

static const struct page rounds_page = {.fill = fill_rounds, .width = 40};

static void draw(struct app *app, struct scene *scene)
{
    const struct tournament_info *past = past_of(app);
    const struct page_state *state = app_top(app) - (app_top(app)->page != &past_page);
    scene_clear(scene, canvas_area(scene->canvas));
    const struct match_info *match = past ? bracket_view_draw(app, scene, past, state) : NULL;
    struct pen pen = bars_footer(scene);
    if (match && match->replay_count > 0) {
        pen_hint(&pen, "Enter", tr("replays"));
    }
    if (past) {
        bracket_view_hint(&pen, past, match);
    }
    pen_hint(&pen, "Esc", tr("back"));
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const struct tournament_info *past = past_of(app);
    const struct match_info *match = past ? bracket_view_match(app, past, app_top(app)) : NULL;
    if (stroke->code == KEYCODE_ESCAPE || bars_pressed(stroke, control, CONTROL_LEAVE)) {
        app_close(app);
    } else if (stroke->code == KEYCODE_ENTER && match && match->replay_count > 0) {
        app_open(app, &rounds_page, match->id);
    } else if (past) {
        bracket_view_key(app, past, stroke->code);
    }
}

const struct page past_page = {.draw = draw, .key = key};
