#include "client/ui/points_race.h"

#include "client/ui/lettering.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    PANEL_WIDTH = 26,
    LARGE_PANEL_WIDTH = 62,
    LARGE_FROM_COLUMNS = 160,
    LARGE_FROM_ROWS = 40,
    BOARDS_WIDTH_MIN = 50,
    NAME_WIDTH = 10, /* on the one line */
};

/* A team, or a player who has none. */
struct side {
    const struct board_state *board; /* one of its own */
    int32_t points;
};

struct race {
    struct side sides[ROOM_PLAYERS_MAX]; /* the leader first */
    int count;
    const struct board_state *boss; /* or NULL */
};

static void add_side(struct race *race, const struct board_state *board)
{
    const struct side side = {board, board->team ? board->view.team_score : board->view.score};
    int at = race->count++;
    for (; at > 0 && race->sides[at - 1].points < side.points; at--) {
        race->sides[at] = race->sides[at - 1];
    }
    race->sides[at] = side;
}

static struct race race_of(const struct boards *boards)
{
    struct race race = {0};
    bool is_listed[1 + TEAMS_MAX] = {0};
    for (const struct board_state *it = boards->all; it < boards->all + boards->count; it++) {
        if (it->view.health_max > 0) {
            race.boss = it;
        } else if (it->view.alive && !is_listed[it->team]) {
            is_listed[it->team] = it->team > 0;
            add_side(&race, it);
        }
    }
    return race;
}

static struct words name_of(struct side side)
{
    if (side.board->view.health_max > 0) {
        return phrase_words(PHRASE(boss_health));
    }
    return side.board->team ? phrase_words(PHRASE(team, NUMBER(side.board->team)))
                            : words_of("%s", side.board->name);
}

/* Sides that are level share one. */
static struct words place_of(const struct race *race, int index)
{
    while (index > 0 && race->sides[index - 1].points == race->sides[index].points) {
        index--;
    }
    return figure_place(index + 1);
}

static void draw_bar(struct pen pen, enum ink ink, int32_t value, int32_t most)
{
    const int width = max_int(pen.end - pen.x, 0);
    const int64_t filled = ((int64_t)value * width + most - 1) / max_int(most, 1);
    for (int i = 0; i < width; i++) {
        pen_glyph(&pen, i < filled ? ink : INK_BORDER, i < filled ? GLYPH_PROGRESS : GLYPH_ACROSS);
    }
}

static void draw_health(struct pen pen, const struct view *boss)
{
    pen_print(&pen, INK_DANGER, "%s ", tr("BOSS"));
    pen_write_last(&pen, INK_STRONG, FORMAT(" %s", figure_count(boss->health).text));
    draw_bar(pen, INK_DANGER, boss->health, boss->health_max);
}

void points_race_draw_line(struct pen pen, const struct model *model)
{
    const struct race race = race_of(&model->boards);
    const struct board_state *own = boards_find(&model->boards, model->self);
    if (model_room(model)->state == ROOM_COUNTDOWN) {
        return;
    }
    if (race.boss) {
        draw_health(pen, &race.boss->view);
        return;
    }
    int second = 1; /* whom it shows beside the leader */
    for (int i = 1; own && i < race.count; i++) {
        const struct board_state *board = race.sides[i].board;
        second = board == own || (own->team && board->team == own->team) ? i : second;
    }
    for (int i = 0; i < race.count && i <= second; i = i ? i + 1 : second) {
        const struct side side = race.sides[i];
        pen_print(&pen, INK_QUIET, "%s ", place_of(&race, i).text);
        pen_write(&pen, ink_of_team(side.board->team, side.board == own ? INK_ACCENT : INK_PLAIN),
                  scene_fit_name(pen.scene, name_of(side).text, NAME_WIDTH).text);
        pen_print(&pen, INK_STRONG, " %s  ", figure_count(side.points).text);
    }
}

/* A name and a number, over a bar. It takes its rows off the top of `area`. */
static void draw_entry(struct scene *scene, struct rect *area, struct side side, int32_t most,
                       enum ink ink)
{
    const bool is_large = area->width > PANEL_WIDTH;
    struct rect line = rect_take_top(area, is_large ? LETTERING_SMALL_HEIGHT : 1);
    const struct words points = figure_count(side.points);
    const int width = is_large ? line.width * 2 / 5 : text_width(points.text) + 1;
    lettering_write(scene, rect_take_right(&line, width), ALIGN_RIGHT, INK_STRONG, points.text);
    lettering_write(scene, line, ALIGN_LEFT, ink,
                    scene_fit_name(scene, name_of(side).text, line.width).text);
    draw_bar(scene_pen(scene, rect_take_top(area, 1 + is_large), 0), ink, side.points, most);
}

void points_race_draw(struct scene *scene, struct rect *area, const struct model *model)
{
    if (area->width < PANEL_WIDTH + BOARDS_WIDTH_MIN) {
        return;
    }
    const struct race race = race_of(&model->boards);
    const bool is_large = area->width >= LARGE_FROM_COLUMNS && area->height >= LARGE_FROM_ROWS;
    const int rows = is_large ? LETTERING_SMALL_HEIGHT + 2 : 2;
    struct rect panel = scene_panel(
        scene, rect_take_right(area, is_large ? LARGE_PANEL_WIDTH : PANEL_WIDTH), tr("Points"));
    if (race.boss) {
        draw_entry(scene, &panel, (struct side){race.boss, race.boss->view.health},
                   race.boss->view.health_max, INK_DANGER);
        rect_take_top(&panel, 1);
    }
    for (int i = 0; i < race.count && panel.height >= rows; i++) {
        draw_entry(scene, &panel, race.sides[i], race.sides[0].points,
                   ink_of_team(race.sides[i].board->team, INK_ACCENT));
    }
}
