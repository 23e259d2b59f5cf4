#include "client/screens/records.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "client/model/figures.h"
#include "client/screens/menu.h"

enum {
    RECORDS_POLL_MS = 30 * 1000
};

static void draw_entry(struct scene *scene, struct rect area, int row, const char *name,
                       const char *value)
{
    struct pen pen = scene_pen(scene, area, row);
    pen_write_last(&pen, INK_STRONG, value);
    pen_print(&pen, row == 0 ? INK_WARNING : INK_QUIET, "%2d ", row + 1);
    pen_column(&pen, pen.end - pen.x - 1, ALIGN_LEFT, INK_PLAIN, name);
}

static bool is_for_game(const struct best *best, struct game_names game)
{
    const struct game_names own = game_names_of(best->rules, best->mode, best->newer);
    return strcmp(own.rules, game.rules) == 0 && strcmp(own.mode, game.mode) == 0;
}

void records_draw_panel(struct scene *scene, struct rect box, const struct session *session)
{
    const struct reply *reply = model_latest(&session->model, REPLY_STANDINGS);
    const bool rated = model_mode(&session->model)->battle;
    const struct rect area = scene_panel(scene, box, rated ? "Standings" : "Personal bests");
    int row = 0;
    for (; reply && rated && row < reply->standings.player_count; row++) {
        const struct standing *player = &reply->standings.players[row];
        char rating[12];
        json_format_int(player->rating, rating);
        draw_entry(scene, area, row, player->name, rating);
    }
    for (int i = 0; reply && !rated && i < reply->standings.best_count; i++) {
        const struct best *best = &reply->standings.bests[i];
        if (is_for_game(best, room_info_game(model_room(&session->model)))) {
            draw_entry(scene, area, row++, best->name, figure_best(best).text);
        }
    }
    const char *trouble = session->standings_trouble.text;
    if (row == 0 && (reply || *trouble)) {
        scene_paragraph(scene, area, INK_QUIET, *trouble ? trouble : "No round has counted yet.");
    }
}

static struct menu_row *add_record(struct menu *menu, const char *label)
{
    struct menu_row *row = menu_add(menu, label, NULL, 0);
    row->scrolls = true;
    return row;
}

static void add_ratings(struct menu *menu, const struct reply *reply)
{
    row_set_value(menu_add(menu, "    BATTLES", NULL, 0), "RATING  ROUNDS  WINS   PPS    APM");
    for (int i = 0; i < reply->standings.player_count; i++) {
        const struct standing *player = &reply->standings.players[i];
        char label[MENU_TEXT_SIZE];
        snprintf(label, sizeof label, "%3d %s", i + 1, player->name);
        row_set_value(add_record(menu, label), "%6d  %6d  %4d  %4.2f  %5.1f", player->rating,
                      player->rounds, player->wins, player->pps_x100 / 100.0,
                      player->apm_x10 / 10.0);
    }
}

static void add_bests(struct menu *menu, const struct reply *reply)
{
    menu_add(menu, "    PERSONAL BESTS", NULL, 0);
    for (int i = 0; i < reply->standings.best_count; i++) {
        const struct best *best = &reply->standings.bests[i];
        const struct game_names game = game_names_of(best->rules, best->mode, best->newer);
        char label[MENU_TEXT_SIZE];
        snprintf(label, sizeof label, "    %s", best->name);
        row_set_value(add_record(menu, label), "%s %-8s  %11s", game.rules, game.mode,
                      figure_best(best).text);
    }
}

static void fill_standings(struct app *app, struct menu *menu)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_STANDINGS);
    menu_set_title(menu, "Standings");
    if (reply && reply->standings.player_count > 0) {
        add_ratings(menu, reply);
    }
    if (reply && reply->standings.best_count > 0) {
        if (menu->count > 0) {
            menu_add(menu, "", NULL, 0);
        }
        add_bests(menu, reply);
    }
    if (menu->count == 0) {
        const char *trouble = app_foreground(app)->standings_trouble.text;
        const char *waiting = trouble[0] ? trouble : "Asking the server...";
        menu_add(menu, reply ? "No round has counted yet." : waiting, NULL, 0);
    }
}

const struct page standings_page = {.fill = fill_standings,
                                    .width = 64,
                                    .poll = REQUEST_LIST_STANDINGS,
                                    .poll_ms = RECORDS_POLL_MS};

static void fetch_replay(struct app *app, int32_t index, enum press press)
{
    const char *name = model_latest(app_model(app), REPLY_REPLAYS)->replays.replays[index].name;
    if (press == PRESS_OTHER) {
        app_save_replay(app, name);
    } else {
        app_watch_replay(app, name);
    }
}

/* POSIX has no way to read a time as UTC, so it is read as local and the zone's offset undone. */
static time_t from_utc(struct tm parts)
{
    const time_t misread = mktime(&parts);
    return gmtime_r(&misread, &parts) ? misread + (misread - mktime(&parts)) : misread;
}

static struct figure local_time(const char *utc)
{
    struct figure figure = {"?"};
    struct tm parts = {0};
    if (strptime(utc, "%Y-%m-%dT%H:%M:%SZ", &parts)) {
        const time_t time = from_utc(parts);
        if (localtime_r(&time, &parts)) {
            strftime(figure.text, sizeof figure.text, "%b %d %H:%M", &parts);
        }
    }
    return figure;
}

static void add_replay(struct menu *menu, const struct replay_summary *replay, int index)
{
    char label[MENU_TEXT_SIZE];
    snprintf(label, sizeof label, "%s  %s%s", local_time(replay->started).text,
             replay->winner ? replay->winner : replay->room, replay->winner ? " won" : "");
    struct menu_row *row = menu_add(menu, label, fetch_replay, index);
    const struct game_names game = game_names_of(replay->rules, replay->mode, replay->newer);
    row->other = "save";
    row_set_value(row, "%s %-8s %11s %6s", game.rules, game.mode,
                  figure_of(replay->players, "player").text, figure_clock(replay->ticks).text);
}

static void fill_replays(struct app *app, struct menu *menu)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_REPLAYS);
    menu_set_title(menu, "Recent rounds");
    menu->other_key = 's';
    for (int i = 0; reply && i < reply->replays.count; i++) {
        add_replay(menu, &reply->replays.replays[i], i);
    }
    if (menu->count == 0) {
        menu_add(menu, reply ? "No round has been recorded yet." : "Asking the server...", NULL, 0);
    }
}

const struct page replays_page = {
    .fill = fill_replays, .width = 78, .poll = REQUEST_LIST_REPLAYS, .poll_ms = RECORDS_POLL_MS};
