#include "client/screens/tournament.h"

#include "client/dialogs/leave.h"
#include "client/dialogs/review.h"
#include "client/dialogs/warm_up_key.h"
#include "client/model/bracket.h"
#include "client/ui/bracket_widget.h"
#include "client/widgets/bars.h"
#include "client/widgets/event_keys.h"
#include "client/widgets/form.h"
#include "client/widgets/menu.h"
#include "common/figures.h"

enum {
    WITHDRAW_KEY = 'x',
    LOBBY_KEY = 'l',
    ROOMS_KEY = 'r',
    AWARD_KEY = 'a',
    TABLE_KEY = KEYCODE_TAB,
};

/* The page's subject. */
enum shown {
    SHOWN_USUAL, /* the matches, and at the end the table */
    SHOWN_TABLE,
    SHOWN_MATCHES,
};

static const struct tournament_info *tournament_of(const struct app *app)
{
    return model_tournament(app_model(app));
}

static bool may_withdraw(const struct app *app)
{
    return bracket_is_still_in(tournament_of(app), model_name(app_model(app)));
}

/* The page's cursor is the id of a match, or 0 to follow the one that matters most. */
static const struct match_info *chosen_match(const struct app *app, const struct page_state *state)
{
    const struct tournament_info *tournament = tournament_of(app);
    const struct match_info *match = bracket_match(tournament, state->cursor);
    return match ? match : bracket_focus(tournament, model_name(app_model(app)));
}

static bool shows_table(const struct app *app, const struct page_state *state)
{
    const bool finished = tournament_of(app)->state == TOURNAMENT_FINISHED;
    return state->subject == SHOWN_TABLE || (finished && state->subject == SHOWN_USUAL);
}

void tournament_draw_outlook(struct pen pen, const struct app *app)
{
    const struct tournament_info *tournament = tournament_of(app);
    const struct entrant_info *own = bracket_entrant(tournament, model_name(app_model(app)));
    pen_write(&pen, tournament->champion ? INK_WARNING : INK_STRONG,
              phrase_words(own ? own->outlook : tournament->outlook).text);
}

static void draw_heading(struct pen pen, const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    const struct words clock = bars_event_clock(pen.scene, model);
    pen_write(&pen, INK_ACCENT, tournament->name);
    pen_separate(&pen);
    pen_write(&pen, INK_QUIET, phrase_words(tournament->format_name).text);
    pen_separate(&pen);
    pen_print(&pen, INK_QUIET, "first to %d", tournament->settings.first_to);
    if (clock.text[0]) {
        pen_separate(&pen);
        pen_write(&pen, INK_STRONG, clock.text);
    }
    pen_separate(&pen);
    pen_write(&pen, INK_QUIET, tournament->game.rules);
    if (settings_have_house_rules(&tournament->settings)) {
        pen_write(&pen, INK_WARNING, " with house rules");
    }
}

/* The chosen match in full, as the tree may have had to cut its names. */
static void draw_remark(struct pen pen, const struct tournament_info *tournament,
                        const struct match_info *match)
{
    static const enum sentence awards[] = {SAY_NOTHING,          SAY_award_ruling,
                                           SAY_award_no_show,    SAY_award_withdrawal,
                                           SAY_award_correction, SAY_award_double_forfeit};
    if (tournament->held) {
        pen_write(&pen, INK_ALERT, phrase_words(PHRASE(all_held)).text);
    } else if (match) {
        pen_print(&pen, INK_QUIET, "%s: %s", match->stage, bracket_describe(match).text);
        if (match->first_to > 0 && match->first_to != tournament->settings.first_to) {
            pen_print(&pen, INK_QUIET, ", first to %d", match->first_to);
        }
        if (match->award) {
            pen_print(&pen, INK_QUIET, " (%s)",
                      phrase_words((struct phrase){.sentence = awards[match->award]}).text);
        }
    }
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
        pen_hint(&pen, "Enter", is_ours(app, match) ? "play" : "watch");
    }
    review_hint_open(&pen, app);
    warm_up_key_hint(&pen, app);
    if (may_award(app, match)) {
        pen_hint(&pen, "A", match_is_decided(match) ? "correct" : "award");
    }
    pen_hint(&pen, match ? "Arrows" : "Up/Down", match ? "move" : "page");
    if (tournament_of(app)->match_count > 0) {
        pen_hint(&pen, "Tab", match ? "table" : "matches");
    }
    pen_hint(&pen, is_base ? "L" : "Esc", is_base ? "lobby" : "back");
    if (may_withdraw(app)) {
        pen_hint(&pen, "X", "withdraw");
    }
    event_keys_hint(&pen, app);
    if (is_base) {
        pen_hint(&pen, "R", "rooms");
        bars_hint(&pen, app, CONTROL_LEAVE, "leave");
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const bool on_top = app_top(app)->page == &tournament_page;
    const struct page_state *state = on_top ? app_top(app) : &app->base;
    struct rect area = rect_inset(canvas_area(scene->canvas), 1, 0);
    scene_clear(scene, canvas_area(scene->canvas));
    if (!tournament_of(app)) {
        scene_line(scene, area, 0, ALIGN_LEFT, INK_STRONG, "The tournament has been cancelled.");
        struct pen pen = bars_footer(scene);
        pen_hint(&pen, "Esc", "back");
        return;
    }
    const struct match_info *match = shows_table(app, state) ? NULL : chosen_match(app, state);
    const struct bracket_widget widget = {tournament_of(app), model_name(app_model(app)),
                                          match ? match->id : 0, state->turned, false};
    draw_heading(scene_pen(scene, area, 0), app_model(app));
    tournament_draw_outlook(scene_pen(scene, area, 1), app);
    draw_remark(scene_pen(scene, area, 2), tournament_of(app), match);
    rect_take_top(&area, 3);
    rect_take_bottom(&area, 1);
    if (match) {
        bracket_widget_draw(scene, area, &widget);
    } else {
        bracket_widget_draw_table(scene, area, &widget);
    }
    draw_footer(app, scene, match, state == &app->base);
}

static void move_cursor(struct page_state *state, const struct tournament_info *tournament,
                        const struct match_info *match, int32_t key)
{
    if (key == KEYCODE_UP || key == KEYCODE_DOWN) {
        state->cursor = bracket_step(tournament, match, key == KEYCODE_UP ? -1 : 1)->id;
    } else if (key == KEYCODE_LEFT || key == KEYCODE_RIGHT) {
        state->cursor = bracket_step_round(tournament, match, key == KEYCODE_LEFT ? -1 : 1)->id;
    }
}

static void take_key(struct app *app, const struct stroke *stroke)
{
    struct page_state *state = app_top(app);
    struct session *session = app->session;
    const struct match_info *match = shows_table(app, state) ? NULL : chosen_match(app, state);
    if (stroke->code == KEYCODE_ENTER && may_visit(app, match)) {
        session_enter(session, match->room, is_ours(app, match) ? ROLE_PLAYER : ROLE_SPECTATOR);
        app_close_all(app);
    } else if (event_keys_pressed(stroke, AWARD_KEY) && may_award(app, match)) {
        form_show(app, "award", match->id);
    } else if (event_keys_pressed(stroke, WITHDRAW_KEY) && may_withdraw(app)) {
        form_show(app, "withdraw", 0);
    } else if (stroke->code == TABLE_KEY) {
        state->subject = shows_table(app, state) ? SHOWN_MATCHES : SHOWN_TABLE;
    } else if (state == &app->base && event_keys_pressed(stroke, LOBBY_KEY)) {
        session_enter(session, PLAN_DEFAULT_ROOM, plan_usual_role(&session->plan));
    } else if (state == &app->base && event_keys_pressed(stroke, ROOMS_KEY)) {
        app_open(app, &rooms_page, 0);
    } else if (match) {
        move_cursor(state, tournament_of(app), match, stroke->code);
    } else {
        state->turned += (stroke->code == KEYCODE_DOWN) - (stroke->code == KEYCODE_UP);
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
               !review_open_key(app, stroke, control) && tournament_of(app)) {
        take_key(app, stroke);
    }
}

const struct page tournament_page = {.draw = draw, .key = key};
