/* A player's history on the server that we are visiting: their games, and a plot of the chosen
 * one with its recent runs. */
#include "client/model/labels.h"
#include "client/ui/history_plot.h"
#include "client/ui/history_table.h"
#include "client/widgets/bars.h"
#include "client/widgets/menu.h"
#include "common/language.h"
#include "common/name.h"

enum {
    PAGE_WIDTH_MAX = 120,
    PAGE_HEIGHT_MAX = 38,
    GAMES_WIDTH = 24,
    GAMES_FROM_WIDTH = 76, /* on a narrower screen, only the plot's title names the game */
    EMPTY_WIDTH = 56,
    EMPTY_HEIGHT = 8,
    OTHER_NAME_KEY = 'n',
};

static const struct history_info *history_of(const struct app *app)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_HISTORY);
    return reply ? &reply->history : NULL;
}

/* The name that follows the one on show, going round, or NULL if there is no other. */
static const char *next_name(const struct history_info *history)
{
    for (int i = 0; i < history->name_count; i++) {
        if (name_key_of(history->names[i]) == name_key_of(history->name)) {
            return history->name_count > 1 ? history->names[(i + 1) % history->name_count] : NULL;
        }
    }
    return history->name_count > 0 ? history->names[0] : NULL;
}

/* Row i is game i. */
static void fill(struct app *app, struct menu *menu)
{
    const struct history_info *history = history_of(app);
    for (int i = 0; history && i < history->game_count; i++) {
        menu_add_entry(menu, label_history(&history->games[i]).text);
    }
}

static void draw_header(const struct app *app, struct scene *scene)
{
    const struct history_info *history = history_of(app);
    const bool own = app->session->plan.server_kind == SERVER_KIND_PRIVATE;
    struct pen pen = bars_header(scene);
    pen_write(&pen, INK_ACCENT, tr("Progress"));
    if (history) {
        pen_separate(&pen);
        pen_write(&pen, INK_STRONG,
                  own ? TR("{0} on this machine", history->name)
                      : TR("{0} on {1}", history->name,
                           model_latest(app_model(app), REPLY_WELCOME)->welcome.server));
    }
}

static void draw_empty(const struct app *app, struct scene *scene, struct rect area)
{
    const struct history_info *history = history_of(app);
    const char *trouble = app->session->history_trouble.text;
    area = rect_inset(scene_panel(scene, rect_centred(area, EMPTY_WIDTH, EMPTY_HEIGHT), ""), 1, 1);
    if (!history) {
        scene_paragraph(scene, area, INK_QUIET, trouble[0] ? trouble : tr("Asking the server..."));
        return;
    }
    scene_line(scene, rect_take_top(&area, 2), 0, ALIGN_LEFT, INK_PLAIN, "%s",
               TR("{0} has finished no run here yet.", history->name));
    scene_paragraph(scene, area, INK_QUIET,
                    next_name(history) ? tr("Runs are kept by name, and other names have some.")
                                       : tr("Finish a sprint, or any game but practice, and it "
                                            "will be plotted here."));
}

static void draw_games(struct scene *scene, struct rect area, const struct menu *menu, int cursor,
                       const struct history_game *game)
{
    const int runs_shown = clamp_int(area.height / 4 - 1, 1, HISTORY_RECENT_MAX);
    const struct rect table = rect_take_bottom(&area, runs_shown + 3);
    history_table_draw(scene, scene_panel(scene, table, tr("Recent runs")), game);
    if (area.width >= GAMES_FROM_WIDTH) {
        menu_draw(scene, scene_panel(scene, rect_take_left(&area, GAMES_WIDTH), tr("Games")), menu,
                  cursor);
    }
    history_plot_draw(scene, scene_panel(scene, area, label_history(game).text), game);
}

static void draw(struct app *app, struct scene *scene)
{
    const struct history_info *history = history_of(app);
    struct page_state *state = app_top(app);
    const struct rect area = rect_centred(bars_body(scene), PAGE_WIDTH_MAX, PAGE_HEIGHT_MAX);
    struct menu menu = {0};
    scene_clear(scene, bars_body(scene));
    draw_header(app, scene);
    if (state->page == &progress_page) { /* and not a question that covers it */
        menu_make(app, state, &menu);
    }
    if (history && menu.count > 0) {
        draw_games(scene, area, &menu, state->cursor, &history->games[state->cursor]);
    } else {
        draw_empty(app, scene, area);
    }
    struct pen pen = bars_footer(scene);
    pen_hint(&pen, menu.count > 1 ? tr("Up/Down") : "", tr("other games"));
    pen_hint(&pen, history && next_name(history) ? "N" : "", tr("other names"));
    pen_hint(&pen, "Esc", tr("back"));
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const char *name = history_of(app) ? next_name(history_of(app)) : NULL;
    if (name && (stroke->code == OTHER_NAME_KEY || stroke->base == OTHER_NAME_KEY)) {
        session_send(app->session,
                     (struct request){.type = REQUEST_GET_HISTORY, .get_history.name = name});
    } else {
        menu_dialog_key(app, stroke, control);
    }
}

/* It is asked for only on opening, so that another name's history stays on show. */
const struct page progress_page = {.fill = fill,
                                   .draw = draw,
                                   .key = key,
                                   .back = app_leave,
                                   .poll = REQUEST_GET_HISTORY,
                                   .poll_ms = INT32_MAX};
