#include "client/screens/projector.h"

#include <stdio.h>

#include "client/dialogs/invitation.h"
#include "client/dialogs/room_menu.h"
#include "client/model/bracket.h"
#include "client/model/labels.h"
#include "client/screens/duel_stage.h"
#include "client/screens/event_story.h"
#include "client/screens/game.h"
#include "client/screens/result.h"
#include "client/system/typeface.h"
#include "client/ui/lettering.h"
#include "client/ui/match_cards.h"
#include "client/ui/podium.h"
#include "client/ui/points_race.h"
#include "client/widgets/bars.h"
#include "client/widgets/chat.h"
#include "client/widgets/event_bar.h"
#include "common/language.h"

enum {
    CLOCK_WIDTH = 6,
    LARGE_LETTER_COLUMNS = 5, /* which few letters exceed */
    LARGE_FROM_ROWS = 32,
    SIDE_WIDTH_MIN = 18,
    HINTS_WIDTH = 18,
    HINTS_FROM_COLUMNS = 120,
    CHAT_WIDTH = 39,
    CHAT_HEIGHT = 10,
    ANNOUNCEMENT_WIDTH_MIN = 60,
};

static struct match_cards other_games(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_OVERVIEW);
    const char *own = model_room(model) ? model_room(model)->name : NULL;
    struct match_cards cards = {.unlisted =
                                    reply->overview.room_total - reply->overview.room_count};
    for (int i = 0; i < reply->overview.room_count; i++) {
        const struct room_thumbnail *thumbnail = &reply->overview.rooms[i];
        if (match_cards_in_play(thumbnail) && !bracket_same_name(thumbnail->room.name, own)) {
            cards.rooms[cards.count++] = thumbnail;
        }
    }
    return cards;
}

static enum scene_kind scene_of(const struct app *app)
{
    return model_latest(app_model(app), REPLY_OVERVIEW)->overview.scene;
}

static bool has_own_round(const struct app *app)
{
    const struct model *model = app_model(app);
    const bool is_cut_away = app->session->plan.follows && scene_of(app) != SCENE_ROOM;
    return !is_cut_away && model->boards.count > 0 &&
           (model_room(model)->state != ROOM_WAITING || result_is_up(app));
}

bool projector_is_wanted(const struct app *app)
{
    const struct model *model = app_model(app);
    if (!model_latest(model, REPLY_OVERVIEW) || model_player(model, model->self)) {
        return false;
    }
    const struct tournament_info *tournament = model_tournament(model);
    if (other_games(model).count > 0 || (tournament && tournament->state != TOURNAMENT_FINISHED)) {
        return true;
    }
    if (!has_own_round(app)) {
        return tournament != NULL; /* for its podium */
    }
    const bool duel =
        model->boards.count == 2 && model_mode(model)->battle && !model_mode(model)->party;
    return duel && (tournament || model_room(model)->state != ROOM_WAITING);
}

/* Takes its columns off the left of `area`, or all of them if nothing is to stand beside it. */
static void draw_own_round(struct app *app, struct scene *scene, struct rect *area, bool alone)
{
    const bool duel = app_model(app)->boards.count == 2 && !model_mode(app_model(app))->party;
    struct rect most = *area;
    most.width -= alone ? 0 : SIDE_WIDTH_MIN;
    const int wanted = duel ? duel_stage_width(most)
                            : max_int(area->width * 3 / 5, layout_extent(SIZE_FULL).width);
    const struct rect stage = rect_take_left(area, alone ? area->width : wanted);
    if (duel) {
        duel_stage_draw(app, scene, stage);
    } else {
        game_draw_boards(app, scene, stage);
    }
}

static struct words stage_of(const struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const struct words clock = bars_event_clock(scene, model);
    if (has_own_round(app) && !(model_room(model)->match && clock.text[0])) {
        return label_room(model_room(model)->stage, model_room(model)->name);
    }
    return tournament && tournament->state == TOURNAMENT_OPEN ? words_of("%s", tr("Enter now"))
                                                              : clock;
}

/* It is large unless that would cost a duel its double size. */
static void draw_title(const struct app *app, struct scene *scene, struct rect *area)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const bool costly = has_own_round(app) && area->height > DUEL_STAGE_ROWS_WANTED &&
                        area->height < DUEL_STAGE_ROWS_WANTED + LETTERING_LINE_ROWS;
    const bool large = area->height >= LARGE_FROM_ROWS && !costly;
    const int rows =
        large ? LETTERING_LINE_ROWS : min_int(area->height - layout_extent(SIZE_BARE).height, 1);
    struct rect line = rect_inset(rect_take_top(area, rows), 1, 0);
    lettering_write(scene, rect_take_right(&line, line.width / 3), ALIGN_RIGHT, INK_QUIET,
                    stage_of(app, scene).text);
    line.width -= 2;
    if (has_own_round(app) && model_mode(model)->party) {
        const struct rect race = rect_take_right(&line, POINTS_RACE_LINE_WIDTH + CLOCK_WIDTH);
        struct pen pen = scene_pen(scene, race, race.height / 2);
        pen_write_last(
            &pen, INK_STRONG,
            FORMAT(" %s", figure_round_clock(settings_goal_ticks(&model_room(model)->settings),
                                             model_clock(model, scene->now))
                              .text));
        points_race_draw_line(pen, model);
    }
    lettering_write(scene, line, ALIGN_LEFT, INK_ACCENT,
                    tournament && (!has_own_round(app) || model_room(model)->match)
                        ? tournament->name
                        : model_latest(model, REPLY_WELCOME)->welcome.server);
}

static void draw_footer(const struct app *app, struct scene *scene, struct rect line)
{
    line = rect_inset(line, 1, 0);
    if (line.width >= HINTS_FROM_COLUMNS) {
        struct pen hints = scene_pen(scene, rect_take_right(&line, HINTS_WIDTH), 0);
        bars_hint(&hints, app, CONTROL_HELP, tr("help"));
        bars_hint(&hints, app, CONTROL_LEAVE, tr("leave"));
        line.width -= 2;
    }
    struct rect rest = line;
    const bool remark = chat_draw_latest(
        scene_pen(scene, rect_take_right(&rest, line.width / 2), 0), app_model(app));
    invitation_draw(app, scene, remark ? rest : line);
}

/* It takes its rows off the top of `area`. */
static void draw_announcement(struct scene *scene, struct rect *area, const struct model *model)
{
    if (scene_age(scene, model_latest_at(model, REPLY_ANNOUNCEMENT), ANNOUNCEMENT_MS, 1) < 0) {
        return;
    }
    const char *text = model_latest(model, REPLY_ANNOUNCEMENT)->announcement.text;
    const struct rect inside = rect_inset(*area, 2, 1);
    const int letters = inside.width / LARGE_LETTER_COLUMNS;
    const bool has_letters =
        font_width(text) > 0 ||
        typeface_width(FORMAT("%.*s", (int)scene_wrap(text, letters), text)) > 0;
    const bool large = has_letters && scene->canvas->height >= LARGE_FROM_ROWS &&
                       scene_count_lines(text, letters) * LETTERING_LINE_ROWS <= inside.height;
    const int columns = large ? letters : inside.width;
    const int rows = large ? LETTERING_LINE_ROWS : 1;
    const int lines = scene_count_lines(text, columns);
    struct rect panel =
        scene_panel(scene, rect_take_top(area, lines * rows + 2), tr("Announcement"));
    for (size_t length = 0; *text; text += length) {
        length = scene_wrap(text, columns);
        lettering_write(scene, rect_take_top(&panel, rows), ALIGN_CENTRE, INK_WARNING,
                        FORMAT("%.*s", (int)length - (text[length - 1] == ' '), text));
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const struct match_cards others = other_games(model);
    const bool alone = others.count == 0 && !tournament;
    struct rect area = canvas_area(scene->canvas);
    if (alone && area.height < LARGE_FROM_ROWS) { /* the usual view then shows more */
        game_page.draw(app, scene);
        return;
    }
    draw_footer(app, scene, rect_take_bottom(&area, 1));
    app->view.chat_area =
        (struct rect){area.width - CHAT_WIDTH, area.height - CHAT_HEIGHT, CHAT_WIDTH, CHAT_HEIGHT};
    draw_title(app, scene, &area);
    if (has_own_round(app)) {
        draw_own_round(app, scene, &area, alone);
        scene_wake_at(scene, model_latest_at(model, REPLY_RESULT) + RESULT_UNATTENDED_MS);
        game_wake_for_clock(scene, model);
    }
    /* An announcement that has no room beside the round lies over it. */
    struct rect whole = canvas_area(scene->canvas);
    const bool covers = area.width < ANNOUNCEMENT_WIDTH_MIN;
    if (!covers) {
        draw_announcement(scene, &area, model);
    }
    if (tournament && scene_of(app) == SCENE_PODIUM && !has_own_round(app)) {
        podium_draw(scene, area, tournament);
    } else if (area.width >= SIDE_WIDTH_MIN) {
        if (!tournament ||
            tournament->state != TOURNAMENT_OPEN) { /* then the way in matters most */
            match_cards_draw(scene, &area, &others);
        }
        event_story_draw(app, scene, area);
    }
    if (covers) {
        draw_announcement(scene, &whole, model);
    }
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

const struct page projector_page = {.update = game_update, .draw = draw, .key = key};
