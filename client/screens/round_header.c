#include "client/screens/round_header.h"

#include <stdio.h>

#include "client/model/labels.h"
#include "client/ui/points_race.h"
#include "client/widgets/bars.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    TEAM_COUNT_WIDTH = sizeof "Team 1: 10 of 10 "
};

static const struct board_state *board_of_rank(const struct app *app, int rank)
{
    return &app_model(app)->boards.all[app->view.lineup.seats[rank]];
}

static int32_t wins_of(const struct app *app, int rank)
{
    const struct player_info *player = model_player(app_model(app), board_of_rank(app, rank)->id);
    return player ? player->wins : 0;
}

/* Moves the pen on to where `width` columns would be in the middle of the screen, if it can. */
static void centre(struct pen *pen, int width)
{
    const int middle = (pen->scene->canvas->width - width) / 2;
    pen->x = max_int(pen->x + 2, min_int(middle, pen->end - width));
}

static void draw_series_score(const struct app *app, struct pen pen)
{
    const char *left = board_of_rank(app, 0)->name;
    const char *right = board_of_rank(app, 1)->name;
    const struct words score = words_of("  %d : %d  ", wins_of(app, 0), wins_of(app, 1));
    centre(&pen, text_width(left) + text_width(score.text) + text_width(right));
    const int room = max_int((pen.end - pen.x - text_width(score.text)) / 2, 0);
    pen_write(&pen, INK_PLAIN, scene_fit_name(pen.scene, left, room + 1).text);
    pen_write(&pen, INK_WARNING, score.text);
    pen_name(&pen, INK_PLAIN, right);
}

static void draw_survivors(const struct boards *boards, struct pen pen)
{
    const struct words text =
        tr_words("{0} of {1} left", NUMBER(boards_alive(boards)), NUMBER(boards->count));
    centre(&pen, text_width(text.text));
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, INK_STRONG, text.text);
}

/* How many of each team are left, in the team's colour. */
static void draw_teams(const struct boards *boards, struct pen pen)
{
    int members[1 + TEAMS_MAX] = {0};
    int left[1 + TEAMS_MAX] = {0};
    int teams = 0;
    for (int seat = 0; seat < boards->count; seat++) {
        const struct board_state *board = &boards->all[seat];
        teams += members[board->team]++ == 0;
        left[board->team] += board->view.alive;
    }
    const bool roomy = pen.end - pen.x >= teams * TEAM_COUNT_WIDTH;
    centre(&pen, roomy ? teams * TEAM_COUNT_WIDTH : pen.end - pen.x);
    for (int team = 1; team <= TEAMS_MAX; team++) {
        if (members[team] > 0) {
            pen_print(&pen, ink_of_team(team, INK_STRONG), "%s ",
                      roomy ? FORMAT("%s ", TR("Team {0}: {1} of {2}", NUMBER(team),
                                               NUMBER(left[team]), NUMBER(members[team])))
                            : FORMAT("T%d %d/%d", team, left[team], members[team]));
        }
    }
}

void round_header_draw(const struct app *app, struct scene *scene, bool with_clock)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    const struct settings *settings = &room->settings;
    const int32_t ticks = model_clock(model, scene->now);
    const int32_t sudden_death_tick = settings_sudden_death_tick(settings);
    const bool overtime = sudden_death_tick > 0 && ticks >= sudden_death_tick;
    struct pen pen = bars_draw_room(app, scene);
    if (with_clock) {
        pen_write_last(&pen, overtime ? INK_DANGER : INK_STRONG,
                       figure_round_clock(settings_goal_ticks(settings), ticks).text);
    }
    pen.end -= 2;
    if (model_mode(model)->party) {
        /* The race matters more than the room's details. */
        if (pen.end - pen.x < POINTS_RACE_LINE_WIDTH) {
            const int name_end = 1 + text_width(label_room(room->stage, room->name).text);
            pen.x = clamp_int(pen.end - POINTS_RACE_LINE_WIDTH, 0, name_end);
            scene_clear(scene, (struct rect){pen.x, pen.y, pen.end - pen.x, 1});
        }
        pen.x += 2;
        points_race_draw_line(pen, model);
    } else if (model->boards.count > 2 && model->boards.all[0].team) {
        draw_teams(&model->boards, pen);
    } else if (model->boards.count > 2) {
        draw_survivors(&model->boards, pen);
    } else if (model->boards.count == 2 && settings->first_to > 1) {
        draw_series_score(app, pen);
    }
}
