#include "client/widgets/bracket_view.h"

#include "client/model/bracket.h"
#include "client/ui/bracket_widget.h"
#include "client/widgets/bars.h"
#include "common/language.h"

/* The page's subject. */
enum shown {
    SHOWN_USUAL, /* the matches, and at the end the table */
    SHOWN_TABLE,
    SHOWN_MATCHES,
};

static bool shows_table(const struct tournament_info *tournament, const struct page_state *state)
{
    const bool finished = tournament->state == TOURNAMENT_FINISHED;
    return state->subject == SHOWN_TABLE || (finished && state->subject == SHOWN_USUAL);
}

const struct match_info *bracket_view_match(const struct app *app,
                                            const struct tournament_info *tournament,
                                            const struct page_state *state)
{
    if (shows_table(tournament, state)) {
        return NULL;
    }
    const struct match_info *match = bracket_match(tournament, state->cursor);
    return match ? match : bracket_focus(tournament, model_name(app_model(app)));
}

void bracket_view_draw_outlook(struct pen pen, const struct app *app,
                               const struct tournament_info *tournament)
{
    const struct entrant_info *own = bracket_entrant(tournament, model_name(app_model(app)));
    pen_write(&pen, tournament->champion ? INK_WARNING : INK_STRONG,
              phrase_words(own ? own->outlook : tournament->outlook).text);
}

static void draw_heading(struct pen pen, const struct model *model,
                         const struct tournament_info *tournament)
{
    const struct words clock =
        tournament->key ? (struct words){""} : bars_event_clock(pen.scene, model);
    pen_write(&pen, INK_ACCENT, tournament->name);
    pen_separate(&pen);
    pen_write(&pen, INK_QUIET, phrase_words(tournament->format_name).text);
    pen_separate(&pen);
    pen_write(&pen, INK_QUIET, TR("first to {0}", NUMBER(tournament->settings.first_to)));
    if (clock.text[0]) {
        pen_separate(&pen);
        pen_write(&pen, INK_STRONG, clock.text);
    }
    pen_separate(&pen);
    pen_write(&pen, INK_QUIET, tr(tournament->game.rules));
    if (settings_have_house_rules(&tournament->settings)) {
        pen_separate(&pen);
        pen_write(&pen, INK_WARNING, tr("house rules"));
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
        pen_print(&pen, INK_QUIET, "%s: %s", language_reword(match->stage).text,
                  bracket_describe(match).text);
        if (match->first_to > 0 && match->first_to != tournament->settings.first_to) {
            pen_print(&pen, INK_QUIET, ", %s", TR("first to {0}", NUMBER(match->first_to)));
        }
        if (match->award) {
            pen_print(&pen, INK_QUIET, " (%s)",
                      phrase_words((struct phrase){.sentence = awards[match->award]}).text);
        }
    }
}

const struct match_info *bracket_view_draw(const struct app *app, struct scene *scene,
                                           const struct tournament_info *tournament,
                                           const struct page_state *state)
{
    struct rect area = rect_inset(canvas_area(scene->canvas), 1, 0);
    const struct match_info *match = bracket_view_match(app, tournament, state);
    const struct bracket_widget widget = {tournament, model_name(app_model(app)),
                                          match ? match->id : 0, state->turned, false};
    draw_heading(scene_pen(scene, area, 0), app_model(app), tournament);
    bracket_view_draw_outlook(scene_pen(scene, area, 1), app, tournament);
    draw_remark(scene_pen(scene, area, 2), tournament, match);
    rect_take_top(&area, 3);
    rect_take_bottom(&area, 1);
    if (match) {
        bracket_widget_draw(scene, area, &widget);
    } else {
        bracket_widget_draw_table(scene, area, &widget);
    }
    return match;
}

void bracket_view_hint(struct pen *pen, const struct tournament_info *tournament,
                       const struct match_info *match)
{
    if (tournament->match_count > 0) {
        pen_hint(pen, "Tab", match ? tr("table") : tr("matches"));
    }
    pen_hint(pen, match ? tr("Arrows") : tr("Up/Down"), match ? tr("move") : tr("page"));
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

void bracket_view_key(struct app *app, const struct tournament_info *tournament, int32_t key)
{
    struct page_state *state = app_top(app);
    const struct match_info *match = bracket_view_match(app, tournament, state);
    if (key == KEYCODE_TAB) {
        state->subject = shows_table(tournament, state) ? SHOWN_MATCHES : SHOWN_TABLE;
    } else if (match) {
        move_cursor(state, tournament, match, key);
    } else {
        state->turned += (key == KEYCODE_DOWN) - (key == KEYCODE_UP);
    }
}
