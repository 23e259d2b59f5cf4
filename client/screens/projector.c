#include "client/screens/projector.h"

#include <stdio.h>

#include "client/model/bracket.h"
#include "client/screens/bars.h"
#include "client/screens/chat.h"
#include "client/screens/duel_stage.h"
#include "client/screens/game.h"
#include "client/screens/invitation.h"
#include "client/screens/records.h"
#include "client/screens/result.h"
#include "client/screens/room_menu.h"
#include "client/ui/bracket_widget.h"
#include "client/ui/lettering.h"
#include "client/ui/match_cards.h"
#include "client/ui/podium.h"
#include "client/ui/qr_widget.h"

enum {
    LARGE_LINE_ROWS = LETTERING_SMALL_HEIGHT + 1,
    LARGE_LETTER_COLUMNS = 5, /* which few letters exceed */
    LARGE_FROM_ROWS = 32,
    LARGE_NEXT_FROM_COLUMNS = 56,
    SIDE_WIDTH_MIN = 18,
    JOIN_WIDTH_MIN = 34,
    NEXT_ROWS_MIN = 5,
    HINTS_WIDTH = 15,
    HINTS_FROM_COLUMNS = 120,
    CHAT_WIDTH = 39,
    CHAT_HEIGHT = 10,
    ANNOUNCEMENT_MS = 15 * 1000,
    ANNOUNCEMENT_LINES_MAX = 4,
};

static bool is_in_play(const struct room_glance *glance)
{
    return glance->board_count > 0 || glance->room.state != ROOM_WAITING;
}

static struct match_cards other_games(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_OVERVIEW);
    const char *own = model_room(model) ? model_room(model)->name : NULL;
    struct match_cards cards = {.unlisted =
                                    reply->overview.room_total - reply->overview.room_count};
    for (int i = 0; i < reply->overview.room_count; i++) {
        const struct room_glance *glance = &reply->overview.rooms[i];
        if (is_in_play(glance) && !bracket_same_name(glance->room.name, own)) {
            cards.rooms[cards.count++] = glance;
        }
    }
    return cards;
}

static bool has_own_round(const struct app *app)
{
    const struct model *model = app_model(app);
    return model->boards.count > 0 &&
           (model_room(model)->state != ROOM_WAITING || result_is_up(app));
}

bool projector_is_wanted(const struct app *app)
{
    const struct model *model = app_model(app);
    if (!model_latest(model, REPLY_OVERVIEW) || model_player(model, model->self)) {
        return false;
    }
    const struct tournament_info *tournament = model_tournament(model);
    const bool duel = model->boards.count == 2 && model_mode(model)->battle;
    if (other_games(model).count > 0 || (tournament && tournament->state != TOURNAMENT_FINISHED)) {
        return true;
    }
    return has_own_round(app) ? duel && (tournament || model_room(model)->state != ROOM_WAITING)
                              : tournament != NULL;
}

/* Whether the match has yet to begin, and both of its players are known or, failing that, one. */
static bool is_up_next(const struct model *model, const struct match_info *match, int known)
{
    const struct reply *reply = model_latest(model, REPLY_OVERVIEW);
    bool begun = match->winner || match->wins[0] > 0 || match->wins[1] > 0;
    bool listed = false;
    for (int i = 0; i < reply->overview.room_count; i++) {
        const struct room_glance *glance = &reply->overview.rooms[i];
        listed |= glance->room.match == match->id;
        begun |= glance->room.match == match->id && is_in_play(glance);
    }
    return !begun && (listed || !match->room) &&
           (match->players[0] != NULL) + (match->players[1] != NULL) == known;
}

static void draw_up_next(struct scene *scene, struct rect box, const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    struct rect area = scene_panel(scene, box, "Up next");
    const int rows = area.width >= LARGE_NEXT_FROM_COLUMNS ? LARGE_LINE_ROWS : 1;
    for (int known = 2; known > 0; known--) {
        for (int i = 0; i < tournament->match_count && area.height >= rows; i++) {
            const struct match_info *match = &tournament->matches[i];
            if (is_up_next(model, match, known)) {
                char text[2 * NAME_BYTES_MAX + sizeof " - "];
                snprintf(text, sizeof text, "%s - %s", match->players[0] ? match->players[0] : "?",
                         match->players[1] ? match->players[1] : "?");
                lettering_write(scene, rect_take_top(&area, rows), ALIGN_CENTRE,
                                match->room ? INK_WARNING : INK_PLAIN, text);
            }
        }
    }
}

/* Takes its rows off the bottom of `area`, if it fits with `rows_kept` left over. */
static void draw_qr_code(const struct app *app, struct scene *scene, struct rect *area,
                         int rows_kept)
{
    const struct qr_code code = invitation_qr_code(app);
    const struct rect size =
        qr_widget_size(scene, &code, (struct rect){0, 0, area->width, area->height - rows_kept});
    qr_widget_draw(scene, &code, rect_take_bottom(area, size.height));
}

/* The bracket or the standings, and in a column beside them who is up next and the QR code. */
static void draw_story(const struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const bool running = tournament && tournament->state == TOURNAMENT_RUNNING;
    if (area.height < NEXT_ROWS_MIN) {
        return;
    }
    const bool both = area.width >= 2 * JOIN_WIDTH_MIN;
    struct rect column =
        both ? rect_take_right(&area, max_int(area.width / 3, JOIN_WIDTH_MIN)) : area;
    draw_qr_code(app, scene, &column, running ? max_int(NEXT_ROWS_MIN, column.height / 4) : 0);
    if (running) {
        draw_up_next(scene, column, model);
    }
    if (both && tournament) {
        bracket_widget_draw(scene, rect_inset(area, 1, 0),
                            &(struct bracket_widget){.tournament = tournament});
    } else if (both && model_room(model)) {
        records_draw_panel(scene, rect_inset(area, 1, 0), app_foreground(app));
    }
}

/* Takes its columns off the left of `area`, or all of them if nothing is to stand beside it. */
static void draw_own_round(struct app *app, struct scene *scene, struct rect *area, bool alone)
{
    const bool duel = app_model(app)->boards.count == 2;
    struct rect most = *area;
    most.width -= alone ? 0 : SIDE_WIDTH_MIN;
    const int wanted = duel ? duel_stage_width(most) + 1
                            : max_int(area->width * 3 / 5, layout_extent(SIZE_FULL).width);
    const struct rect stage = rect_take_left(area, alone ? area->width : wanted);
    if (duel) {
        duel_stage_draw(app, scene, stage);
    } else {
        game_draw_boards(app, scene, stage);
    }
}

static const char *stage_of(const struct app *app)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    if (has_own_round(app)) {
        return model_room(model)->stage ? model_room(model)->stage : model_room(model)->name;
    }
    return tournament && tournament->state == TOURNAMENT_OPEN ? "Enter now" : "";
}

/* It is large unless that would cost a duel its double size. */
static void draw_title(const struct app *app, struct scene *scene, struct rect *area)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const bool costly = area->height > DUEL_STAGE_ROWS_WANTED &&
                        area->height < DUEL_STAGE_ROWS_WANTED + LARGE_LINE_ROWS;
    const bool large = area->height >= LARGE_FROM_ROWS && !costly;
    const int rows =
        large ? LARGE_LINE_ROWS : min_int(area->height - layout_extent(SIZE_BARE).height, 1);
    struct rect line = rect_inset(rect_take_top(area, rows), 1, 0);
    lettering_write(scene, rect_take_right(&line, line.width / 3), ALIGN_RIGHT, INK_QUIET,
                    stage_of(app));
    line.width -= 2;
    lettering_write(scene, line, ALIGN_LEFT, INK_ACCENT,
                    tournament ? tournament->name
                               : model_latest(model, REPLY_WELCOME)->welcome.server);
}

static void draw_footer(const struct app *app, struct scene *scene, struct rect line)
{
    line = rect_inset(line, 1, 0);
    if (line.width >= HINTS_FROM_COLUMNS) {
        struct pen hints = scene_pen(scene, rect_take_right(&line, HINTS_WIDTH), 0);
        bars_hint(&hints, app, CONTROL_HELP, "help");
        bars_hint(&hints, app, CONTROL_LEAVE, "leave");
        line.width -= 2;
    }
    struct rect rest = line;
    const bool remark = chat_draw_latest(
        scene_pen(scene, rect_take_right(&rest, line.width / 2), 0), app_model(app));
    invitation_draw(app, scene, remark ? rest : line);
}

static void draw_announcement(struct scene *scene, const struct model *model)
{
    if (scene_age(scene, model_latest_at(model, REPLY_ANNOUNCEMENT), ANNOUNCEMENT_MS, 1) < 0) {
        return;
    }
    const char *text = model_latest(model, REPLY_ANNOUNCEMENT)->announcement.text;
    struct rect area = canvas_area(scene->canvas);
    const int width = rect_inset(area, 2, 0).width;
    const bool large = font_width(text) > 0 && area.height >= LARGE_FROM_ROWS &&
                       font_width(text) <= (ANNOUNCEMENT_LINES_MAX - 1) * width;
    const int columns = large ? width / LARGE_LETTER_COLUMNS : width;
    const int rows = large ? LARGE_LINE_ROWS : 1;
    int lines = 0;
    for (const char *rest = text; *rest; rest += scene_wrap(rest, columns)) {
        lines++;
    }
    area = scene_panel(scene, rect_take_top(&area, lines * rows + 2), "Announcement");
    for (size_t length = 0; *text; text += length) {
        char line[CHAT_BYTES_MAX + 1];
        length = scene_wrap(text, columns);
        snprintf(line, sizeof line, "%.*s", (int)length - (text[length - 1] == ' '), text);
        lettering_write(scene, rect_take_top(&area, rows), ALIGN_CENTRE, INK_WARNING, line);
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const struct match_cards others = other_games(model);
    const bool finished = tournament && tournament->state == TOURNAMENT_FINISHED;
    const bool alone = others.count == 0 && !tournament;
    struct rect area = canvas_area(scene->canvas);
    if (alone && area.height < LARGE_FROM_ROWS) { /* the usual view then shows more */
        game_page.draw(app, scene);
        return;
    }
    draw_footer(app, scene, rect_take_bottom(&area, 1));
    app->chat_area =
        (struct rect){area.width - CHAT_WIDTH, area.height - CHAT_HEIGHT, CHAT_WIDTH, CHAT_HEIGHT};
    draw_title(app, scene, &area);
    if (has_own_round(app)) {
        draw_own_round(app, scene, &area, alone);
        scene_wake_at(scene, model_latest_at(model, REPLY_RESULT) + RESULT_UNATTENDED_MS);
        game_wake_for_clock(scene, model);
    }
    if (finished && others.count == 0 && !has_own_round(app)) {
        podium_draw(scene, area, tournament);
    } else if (area.width >= SIDE_WIDTH_MIN - 1) {
        match_cards_draw(scene, &area, area.height * 3 / 5, &others);
        draw_story(app, scene, area);
    }
    draw_announcement(scene, model);
}

/* Its keys are those of any round that is watched. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (model_room(app_model(app))) {
        game_page.key(app, stroke, control);
    } else {
        room_menu_shortcut(app, stroke, control);
    }
}

const struct page projector_page = {.draw = draw, .key = key};
