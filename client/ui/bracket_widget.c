#include "client/ui/bracket_widget.h"

#include <stdio.h>

#include "client/model/bracket.h"
#include "common/figures.h"

enum {
    PAGE_MS = 8000,
    CELL_GAP = 2,
    MATCH_WIDTH = 19,
    MATCH_WIDTH_MAX = 30,
    MATCH_HEIGHT = 3,
    NAME_WIDTH = 23,
    STANDING_WIDTH = 38,
    TABLE_COLUMN_WIDTH_MAX = 48,
    MATCHES_FROM_WIDTH = STANDING_WIDTH + MATCH_WIDTH,
};

/* Equal cells, column by column, a page at a time. */
struct grid {
    struct rect area;
    int count;
    int cell_width, cell_height; /* with the gaps */
    int rows, first, end;        /* `first` and `end` bound the cells on this page */
};

/* Takes the page with cell `kept_in_view`; or if that is -1, each page in turn. The top row of
 * the area is left for a heading, and gets the page's number. */
static void lay_out(struct scene *scene, struct grid *grid, int kept_in_view, int cell_width_max)
{
    const struct rect heading = rect_take_top(&grid->area, 1);
    const int room = max_int((grid->area.width + CELL_GAP) / grid->cell_width, 1);
    grid->rows = max_int((grid->area.height + (grid->cell_height > 1)) / grid->cell_height, 1);
    const int per_page = room * grid->rows;
    const int pages = max_int((grid->count + per_page - 1) / per_page, 1);
    const int page =
        kept_in_view >= 0 ? kept_in_view / per_page : (int)(scene->now / PAGE_MS % pages);
    grid->first = page * per_page;
    grid->end = min_int(grid->first + per_page, grid->count);
    const int columns = clamp_int((grid->count + grid->rows - 1) / grid->rows, 1, room);
    grid->cell_width = min_int((grid->area.width + CELL_GAP) / columns, cell_width_max);
    if (pages == 1) {
        grid->rows = max_int((grid->count + columns - 1) / columns, 1);
        return;
    }
    scene_line(scene, heading, 0, ALIGN_RIGHT, INK_QUIET, "%d-%d of %d", grid->first + 1, grid->end,
               grid->count);
    if (kept_in_view < 0) {
        scene_wake_at(scene, (scene->now / PAGE_MS + 1) * PAGE_MS);
    }
}

static struct rect cell_of(const struct grid *grid, int index)
{
    const int place = index - grid->first;
    return (struct rect){grid->area.x + place / grid->rows * grid->cell_width,
                         grid->area.y + place % grid->rows * grid->cell_height,
                         grid->cell_width - CELL_GAP, grid->cell_height};
}

static void draw_entrant(struct pen pen, const struct bracket_widget *widget, int index)
{
    const struct entrant_info *entrant = &widget->tournament->entrants[index];
    const bool ours = bracket_same_name(entrant->name, widget->self);
    const enum ink plain = entrant->withdrawn ? INK_QUIET : INK_PLAIN;
    if (entrant->points.given) {
        pen_write_last(&pen, INK_STRONG, FORMAT(" %3d pt", entrant->points.value));
    }
    if (widget->tournament->state != TOURNAMENT_OPEN) {
        pen_write_last(&pen, INK_QUIET,
                       entrant->withdrawn ? " left"
                                          : FORMAT(" %d-%d", entrant->wins, entrant->losses));
    }
    pen_print(&pen, entrant->place == 1 ? INK_WARNING : INK_QUIET, "%3d ",
              entrant->place ? entrant->place : index + 1);
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, ours ? INK_ACCENT : plain, entrant->name);
}

void bracket_widget_draw_table(struct scene *scene, struct rect area,
                               const struct bracket_widget *widget)
{
    const struct tournament_info *tournament = widget->tournament;
    const struct entrant_info *own = bracket_entrant(tournament, widget->self);
    const bool open = tournament->state == TOURNAMENT_OPEN;
    struct grid grid = {.area = area,
                        .count = tournament->entrant_count,
                        .cell_width = open ? NAME_WIDTH : STANDING_WIDTH,
                        .cell_height = 1};
    if (area.height < 2) {
        return;
    }
    scene_line(scene, area, 0, ALIGN_LEFT, INK_SPECIAL, " %s",
               open ? figure_of(grid.count, "entrant").text : "Table");
    lay_out(scene, &grid, own && !open ? (int)(own - tournament->entrants) : -1,
            TABLE_COLUMN_WIDTH_MAX);
    for (int i = grid.first; i < grid.end; i++) {
        draw_entrant(scene_pen(scene, cell_of(&grid, i), 0), widget, i);
    }
}

/* The matches of one round. An arena has no rounds, so there it is all of them. */
static void draw_round(struct scene *scene, struct rect area, const struct bracket_widget *widget,
                       const struct match_info *focus)
{
    const struct match_info *listed[LISTED_MATCHES_MAX] = {0};
    const bool is_arena = focus->bracket == BRACKET_ARENA;
    struct grid grid = {.area = area, .cell_width = MATCH_WIDTH, .cell_height = MATCH_HEIGHT};
    int kept_in_view = -1;
    if (area.height < MATCH_HEIGHT || area.width < MATCH_WIDTH - CELL_GAP) {
        return;
    }
    for (int i = 0; i < widget->tournament->match_count; i++) {
        const struct match_info *match = &widget->tournament->matches[i];
        if (match == focus && (is_arena || widget->self || widget->chosen)) {
            kept_in_view = grid.count;
        }
        if (match->bracket == focus->bracket && (is_arena || match->round == focus->round)) {
            listed[grid.count++] = match;
        }
    }
    scene_line(scene, area, 0, ALIGN_LEFT, INK_SPECIAL, " %s", focus->stage);
    lay_out(scene, &grid, kept_in_view, MATCH_WIDTH_MAX);
    for (int i = grid.first; i < grid.end; i++) {
        const struct rect cell = cell_of(&grid, i);
        bracket_tree_draw_match(scene_pen(scene, cell, 0), scene_pen(scene, cell, 1), widget,
                                listed[i]);
    }
}

void bracket_widget_draw(struct scene *scene, struct rect area, const struct bracket_widget *widget)
{
    const struct tournament_info *tournament = widget->tournament;
    const struct match_info *chosen = bracket_match(tournament, widget->chosen);
    const struct match_info *focus = chosen ? chosen : bracket_focus(tournament, widget->self);
    if (!focus) {
        bracket_widget_draw_table(scene, area, widget);
    } else if (!focus->column) {
        if (area.width >= MATCHES_FROM_WIDTH) {
            const int table_width = max_int(STANDING_WIDTH, area.width / 2);
            draw_round(scene, rect_take_right(&area, area.width - table_width), widget, focus);
            area.width -= CELL_GAP;
        }
        bracket_widget_draw_table(scene, area, widget);
    } else if (!bracket_tree_draw(scene, area, widget, focus)) {
        draw_round(scene, area, widget, focus);
    }
}
