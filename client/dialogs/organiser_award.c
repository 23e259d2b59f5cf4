/* How the organiser awards a match or corrects its result, having seen what that would undo. */
#include <stdio.h>

#include "client/dialogs/organiser.h"
#include "client/model/bracket.h"
#include "client/widgets/confirm.h"

static const struct match_info *find_match(const struct app *app, int32_t id)
{
    const struct tournament_info *tournament = model_tournament(app_model(app));
    const struct match_info *match = tournament ? bracket_match(tournament, id) : NULL;
    return match && match->players[0] && match->players[1] ? match : NULL;
}

static struct menu_row *add_match(struct menu *menu, const struct match_info *match)
{
    char score[SCORES_TEXT_SIZE];
    struct menu_row *row = menu_add_entry(menu, bracket_describe(match, score));
    row->key = (uint64_t)match->id;
    row_set_value(row, "%s%s%s", match->winner ? match->winner : "", match->winner ? " won  " : "",
                  match->stage);
    return row;
}

static void report(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    app->question.request.tournament_report.preview = false;
    session_send(app_foreground(app), app->question.request);
    app_close(app);
}

/* The server's answer to the question in hand, or NULL. */
static const struct reply *consequences_of(const struct app *app)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_CONSEQUENCES);
    const bool answers =
        reply && reply->consequences.match == app->question.request.tournament_report.match &&
        bracket_same_name(reply->consequences.winner, app->question.name);
    return answers ? reply : NULL;
}

static void fill_consequences(struct app *app, struct menu *menu)
{
    const struct reply *reply = consequences_of(app);
    menu_set_title(menu, "Give the match to %s?", app->question.name);
    menu_add(menu, "No", confirm_decline, 0);
    if (!reply) {
        menu_add(menu, "Asking the server what that would undo...", NULL, 0);
        return;
    }
    menu_add(menu, "Give it to them", report, 0);
    menu_add(menu, "", NULL, 0);
    menu_add(menu,
             reply->consequences.undone_count > 0 ? "These matches would start afresh:"
                                                  : "No other match would be undone.",
             NULL, 0);
    for (int i = 0; i < reply->consequences.undone_count; i++) {
        add_match(menu, &reply->consequences.undone[i]);
    }
}

/* Play goes on while the organiser thinks, so the preview is asked for again and again. */
static void draw_consequences(struct app *app, struct scene *scene)
{
    struct page_state *state = app_top(app);
    if (!state->polled_at || scene->now - state->polled_at >= ORGANISER_POLL_MS) {
        state->polled_at = scene->now;
        session_send(app_foreground(app), app->question.request);
    }
    scene_wake_at(scene, state->polled_at + ORGANISER_POLL_MS);
    menu_dialog_draw(app, scene);
}

static const struct page consequences_page = {
    .fill = fill_consequences, .width = 76, .draw = draw_consequences};

static void choose_winner(struct app *app, int32_t side, enum press press)
{
    (void)press;
    const struct match_info *match = find_match(app, app_top(app)->subject);
    struct question *question = &app->question;
    snprintf(question->name, sizeof question->name, "%s", match->players[side]);
    question->request = (struct request){.type = REQUEST_TOURNAMENT_REPORT,
                                         .tournament_report = {match->id, question->name, true}};
    app_close(app);
    app_open(app, &consequences_page, 0);
}

static void fill_award(struct app *app, struct menu *menu)
{
    const struct match_info *match = find_match(app, menu->subject);
    if (!match) {
        menu_add(menu, "This match no longer has its two players.", NULL, 0);
        return;
    }
    menu_set_title(menu, "%s: who wins?", match->stage);
    for (int side = 0; side < 2; side++) {
        const bool won = bracket_same_name(match->players[side], match->winner);
        row_set_value(menu_add(menu, match->players[side], won ? NULL : choose_winner, side),
                      "%s%d", won ? "the winner now  " : "", match->wins[side]);
    }
}

const struct page award_page = {.fill = fill_award, .width = 52};

/* Those in play come first, and then the results from the latest back. */
static void fill_matches(struct app *app, struct menu *menu)
{
    const struct tournament_info *tournament = model_tournament(app_model(app));
    const int count = tournament ? tournament->match_count : 0;
    menu_set_title(menu, "Award or correct a match");
    for (int i = 0; i < 2 * count; i++) {
        const bool in_play = i < count;
        const struct match_info *match = &tournament->matches[in_play ? i : 2 * count - 1 - i];
        if (in_play ? match->room && !match->winner : match->winner != NULL) {
            struct menu_row *row = add_match(menu, match);
            row->scrolls = false;
            row->opens = &award_page;
            row->argument = match->id;
        }
    }
    if (menu->count == 0) {
        menu_add(menu, "No match has begun.", NULL, 0);
    }
}

const struct page matches_page = {.fill = fill_matches, .width = 76};
