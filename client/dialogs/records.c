#include "client/dialogs/records.h"

#include <stdio.h>
#include <string.h>

#include "client/model/labels.h"
#include "client/model/race.h"
#include "client/widgets/bars.h"
#include "client/widgets/menu.h"
#include "common/language.h"
#include "common/name.h"
#include "common/util/hash.h"
#include "common/util/text.h"
#include "protocol/wire/scores.h"

enum {
    RECORDS_POLL_MS = 30 * 1000,
    STANDINGS_WIDTH = 64,
    STANDINGS_WIDTH_MIN = 54,
    TONIGHT_WIDTH = 36,
    TONIGHT_WIDTH_MIN = 24,
};

static void draw_entry(struct pen pen, int row, const char *name, const char *value)
{
    pen_write_last(&pen, INK_STRONG, value);
    pen_print(&pen, row == 0 ? INK_WARNING : INK_QUIET, "%2d ", row + 1);
    pen.end--;
    pen_name(&pen, INK_PLAIN, name);
}

/* Counts through `bests`, and then `goal_bests`. Returns NULL past the end. */
static const struct best *best_at(const struct reply *reply, int index)
{
    if (index < reply->standings.best_count) {
        return &reply->standings.bests[index];
    }
    index -= reply->standings.best_count;
    return index < reply->standings.goal_best_count ? &reply->standings.goal_bests[index] : NULL;
}

void records_draw_panel(struct scene *scene, struct rect box, const struct session *session)
{
    const struct reply *reply = model_latest(&session->model, REPLY_STANDINGS);
    const bool rated = model_mode(&session->model)->battle;
    const struct rect area =
        scene_panel(scene, box, rated ? tr("Standings") : tr("Personal bests"));
    int row = 0;
    for (; reply && rated && row < reply->standings.player_count; row++) {
        const struct standing *player = &reply->standings.players[row];
        draw_entry(scene_pen(scene, area, row), row, player->name, NUMBER(player->rating));
    }
    for (int i = 0; reply && !rated && best_at(reply, i); i++) {
        const struct best *best = best_at(reply, i);
        if (race_is_of_room(best, model_room(&session->model))) {
            draw_entry(scene_pen(scene, area, row), row, best->name, label_best(best).text);
            row++;
        }
    }
    const char *trouble = session->standings_trouble.text;
    if (row == 0 && (reply || *trouble)) {
        scene_paragraph(scene, area, INK_QUIET, *trouble ? trouble : tr("No results yet."));
    }
}

static struct menu_row *add_heading(struct menu *menu, const char *title)
{
    return menu_add(menu, FORMAT("    %s", title), NULL, 0);
}

/* Like printf's %*s, but by columns and not bytes. */
static struct words to_right(const char *text, int columns)
{
    return words_of("%*s%s", max_int(columns - text_width(text), 0), "", text);
}

static void add_ratings(struct menu *menu, const struct reply *reply)
{
    row_set_value(add_heading(menu, tr("BATTLES")), "%s%s%s   PPS    APM",
                  to_right(tr("RATING"), 6).text, to_right(tr("ROUNDS"), 8).text,
                  to_right(tr("WINS"), 6).text);
    for (int i = 0; i < reply->standings.player_count; i++) {
        const struct standing *player = &reply->standings.players[i];
        struct menu_row *row = menu_add_entry(menu, FORMAT("%3d %s", i + 1, player->name));
        row->key = name_key_of(player->name);
        row_set_value(row, "%6d  %6d  %4d  %4.2f  %5.1f", player->rating, player->rounds,
                      player->wins, player->pps_x100 / 100.0, player->apm_x10 / 10.0);
    }
}

static void add_bests(struct menu *menu, const struct reply *reply)
{
    add_heading(menu, tr("PERSONAL BESTS"));
    for (int i = 0; best_at(reply, i); i++) {
        const struct best *best = best_at(reply, i);
        row_set_value(menu_add_entry(menu, FORMAT("    %s", best->name)), "%s %11s",
                      label_game(best->game, best->goal).text, label_best(best).text);
    }
}

static void add_season(struct menu *menu, const struct reply *reply)
{
    const struct season_info *season = &reply->standings.season;
    row_set_value(add_heading(menu, season->name ? language_reword(season->name).text : ""),
                  "%s%s%s", to_right(tr("POINTS"), 6).text, to_right(tr("PLAYED"), 8).text,
                  to_right(tr("TITLES"), 8).text);
    for (int i = 0; i < season->count; i++) {
        const struct season_standing *player = &season->table[i];
        row_set_value(menu_add_entry(menu, FORMAT("%3d %s", i + 1, player->name)), "%6d  %6d  %6d",
                      player->points, player->events, player->titles);
    }
}

static void add_past(struct menu *menu, const struct past_tournament *all, int count,
                     row_action *open)
{
    row_set_value(add_heading(menu, tr("TOURNAMENTS")), "%s  %s", tr("WINNER"),
                  to_right(tr("ENDED"), 11).text);
    for (int i = 0; i < count; i++) {
        const struct words label = words_of("    %s", all[i].name);
        struct menu_row *row =
            all[i].key ? menu_add(menu, label.text, open, i) : menu_add_entry(menu, label.text);
        row->key = all[i].key ? all[i].key : row->key;
        row_set_value(row, "%s  %s", all[i].winner, label_time(all[i].ended).text);
    }
}

static void open_past(struct app *app, const struct past_tournament *past)
{
    app->view.past_key = past->key;
    session_send(app->session,
                 (struct request){.type = REQUEST_GET_TOURNAMENT, .get_tournament.key = past->key});
    app_open(app, &past_page, 0);
}

static void open_listed(struct app *app, int32_t index, enum press press)
{
    (void)press;
    open_past(app, &model_latest(app_model(app), REPLY_TOURNAMENTS)->tournaments.all[index]);
}

static void open_recent(struct app *app, int32_t index, enum press press)
{
    (void)press;
    open_past(app, &model_latest(app_model(app), REPLY_STANDINGS)->standings.tournaments[index]);
}

static void fill_tournaments(struct app *app, struct menu *menu)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_TOURNAMENTS);
    menu_set_title(menu, "%s", tr("Past tournaments"));
    if (reply) {
        add_past(menu, reply->tournaments.all, reply->tournaments.count, open_listed);
    } else {
        menu_add_note(menu, tr("Asking the server..."));
    }
}

static const struct page tournaments_page = {.fill = fill_tournaments,
                                             .width = STANDINGS_WIDTH,
                                             .poll = REQUEST_LIST_TOURNAMENTS,
                                             .poll_ms = RECORDS_POLL_MS};

static void add_tournaments(struct menu *menu, const struct reply *reply)
{
    add_past(menu, reply->standings.tournaments, reply->standings.tournament_count, open_recent);
    if (reply->standings.tournament_count == RECENT_TOURNAMENTS_MAX) {
        menu_add_link(menu, FORMAT("    %s", tr("All tournaments")), &tournaments_page);
    }
}

static void add_section(struct menu *menu, const struct reply *reply, int count,
                        void (*add)(struct menu *menu, const struct reply *reply))
{
    if (count > 0 && menu->count > 0) {
        menu_add(menu, "", NULL, 0);
    }
    if (count > 0) {
        add(menu, reply);
    }
}

static void fill_standings(struct app *app, struct menu *menu)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_STANDINGS);
    menu_set_title(menu, "%s", tr("Standings"));
    if (reply) {
        add_section(menu, reply, reply->standings.player_count, add_ratings);
        add_section(menu, reply, reply->standings.season.count, add_season);
        add_section(menu, reply, reply->standings.tournament_count, add_tournaments);
        add_section(menu, reply, reply->standings.best_count + reply->standings.goal_best_count,
                    add_bests);
    }
    if (menu->count == 0) {
        const char *trouble = app->session->standings_trouble.text;
        const char *waiting = trouble[0] ? trouble : tr("Asking the server...");
        menu_add_note(menu, reply ? tr("No round has counted yet.") : waiting);
    }
}

/* It scrolls along with the cursor in the all-time table. */
static void draw_tonight(struct scene *scene, struct rect box, const struct reply *reply,
                         int cursor)
{
    const int count = reply->standings.tonight_count;
    struct rect area = scene_panel(scene, rect_centred(box, box.width, count + 3), tr("Tonight"));
    scene_line(scene, rect_take_top(&area, 1), 0, ALIGN_RIGHT, INK_QUIET, "%s  +/-", tr("WINS"));
    const int first = clamp_int(cursor - area.height / 2, 0, count - area.height);
    for (int i = first; i < count; i++) {
        const struct evening_standing *player = &reply->standings.tonight[i];
        draw_entry(scene_pen(scene, area, i - first), i, player->name,
                   FORMAT("%d %+4d", player->wins, player->change));
    }
}

static void draw_standings(struct app *app, struct scene *scene)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_STANDINGS);
    struct rect area =
        rect_centred(bars_body(scene), STANDINGS_WIDTH + TONIGHT_WIDTH, CANVAS_SIDE_MAX);
    if (reply && reply->standings.tonight_count > 0 &&
        area.width >= STANDINGS_WIDTH_MIN + TONIGHT_WIDTH_MIN) {
        const int width = max_int(area.width - STANDINGS_WIDTH, TONIGHT_WIDTH_MIN);
        draw_tonight(scene, rect_take_right(&area, width), reply, app_top(app)->cursor);
    }
    menu_dialog_draw_in(app, scene, area);
}

const struct page standings_page = {.fill = fill_standings,
                                    .width = STANDINGS_WIDTH,
                                    .draw = draw_standings,
                                    .poll = REQUEST_LIST_STANDINGS,
                                    .poll_ms = RECORDS_POLL_MS};

static void fetch_replay(struct app *app, int32_t index, enum press press)
{
    const char *name = model_latest(app_model(app), REPLY_REPLAYS)->replays.replays[index].name;
    if (press == PRESS_OTHER) {
        app_save_replay(app, name);
    } else {
        session_review(app->session, name, false);
    }
}

static struct words describe_replay(const struct replay_summary *replay)
{
    const struct words scores =
        scores_describe(replay->scores, replay->players > 1 ? replay->score_count : 0);
    const struct words alone =
        replay->winner ? tr_words("{0} won", replay->winner) : words_of("%s", replay->room);
    return words_of("%s  %s%s%s", label_time(replay->started).text,
                    replay->team > 0 ? TR("Team {0} won", NUMBER(replay->team)) : alone.text,
                    scores.text[0] ? ": " : "", scores.text);
}

static void add_replay(struct menu *menu, const struct replay_summary *replay, int index,
                       bool can_save)
{
    struct menu_row *row = menu_add(menu, describe_replay(replay).text, fetch_replay, index);
    row->key = hash_text(HASH_START, replay->name);
    row->other = can_save ? tr("save") : NULL;
    row_set_value(row, "%s%s  %s %5s", replay->best ? FORMAT("%s  ", tr("BEST")) : "",
                  label_game(replay->game, replay->goal).text, label_players(replay->players).text,
                  figure_clock(replay->ticks).text);
}

static void fill_replays(struct app *app, struct menu *menu)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_REPLAYS);
    menu_set_title(menu, "%s", tr("Recent rounds"));
    menu->other_key = 's';
    for (int i = 0; reply && i < reply->replays.count; i++) {
        add_replay(menu, &reply->replays.replays[i], i, !app->options->guest);
    }
    if (menu->count == 0) {
        menu_add(menu, reply ? tr("No round has been recorded yet.") : tr("Asking the server..."),
                 NULL, 0);
    }
}

const struct page replays_page = {.fill = fill_replays,
                                  .width = 100,
                                  .back = app_leave,
                                  .poll = REQUEST_LIST_REPLAYS,
                                  .poll_ms = RECORDS_POLL_MS};
