#include "client/ui/bracket_widget.h"

#include <stdio.h>

#include "client/model/bracket.h"
#include "client/ui/lettering.h"
#include "common/figures.h"
#include "common/language.h"

enum {
    PAGE_MS = 8000,
    CELL_GAP = 2,
    MATCH_WIDTH = 19,
    MATCH_WIDTH_MAX = 30,
    MATCH_HEIGHT = 3,
    NAME_WIDTH = 23,
    STANDING_WIDTH = 34, /* without tie-breaks */
    LARGE_STANDING_WIDTH = 100,
    LARGE_FIGURE_WIDTH = 16,
    LARGEST_ROWS = LETTERING_HEIGHT + 1,
    TIE_BREAK_WIDTH = 4,
    TABLE_COLUMN_WIDTH_MAX = 52,
};

/* Equal cells, column by column, a page at a time. */
struct grid {
    struct rect area;
    int count;
    int turned;                  /* pages, from the one that it would have */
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
    const int page = kept_in_view >= 0
                         ? ((kept_in_view / per_page + grid->turned) % pages + pages) % pages
                         : (int)(scene->now / PAGE_MS % pages);
    grid->first = page * per_page;
    grid->end = min_int(grid->first + per_page, grid->count);
    const int columns = clamp_int((grid->count + grid->rows - 1) / grid->rows, 1, room);
    grid->cell_width = min_int((grid->area.width + CELL_GAP) / columns, cell_width_max);
    if (pages == 1) {
        grid->rows = max_int((grid->count + columns - 1) / columns, 1);
        return;
    }
    scene_line(
        scene, heading, 0, ALIGN_RIGHT, INK_QUIET, "%s",
        TR("{0}-{1} of {2}", NUMBER(grid->first + 1), NUMBER(grid->end), NUMBER(grid->count)));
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

static struct words record_of(const struct entrant_info *entrant)
{
    if (entrant->withdrawn) {
        return phrase_words(entrant->absent ? PHRASE(entrant_absent) : PHRASE(entrant_left));
    }
    return words_of("%d-%d", entrant->wins, entrant->losses);
}

static enum ink ink_of_entrant(const struct bracket_widget *widget,
                               const struct entrant_info *entrant)
{
    if (bracket_same_name(entrant->name, widget->self)) {
        return INK_ACCENT;
    }
    return entrant->withdrawn ? INK_QUIET : INK_PLAIN;
}

/* Such as "B2", for the second in group B. */
static struct words group_tag(const struct entrant_info *entrant)
{
    return words_of("%s%d", figure_group(entrant->group).text, entrant->group_place);
}

static struct words rank_of(const struct entrant_info *entrant, int index)
{
    if (entrant->group && !entrant->place) {
        return group_tag(entrant);
    }
    return figure_count(entrant->place ? entrant->place : index + 1);
}

/* Before the start there is no order, and so no number. */
static void draw_entrant(struct pen pen, const struct bracket_widget *widget, int index)
{
    const struct entrant_info *entrant = &widget->tournament->entrants[index];
    for (int i = entrant->tie_break_count - 1; i >= 0; i--) {
        pen_write_last(&pen, INK_QUIET, FORMAT("%*d", TIE_BREAK_WIDTH, entrant->tie_breaks[i]));
    }
    if (entrant->points.given) {
        pen_write_last(&pen, INK_STRONG, TR("{0} pt", FORMAT(" %3d", entrant->points.value)));
    }
    if (widget->tournament->state != TOURNAMENT_OPEN) {
        pen_write_last(&pen, INK_QUIET, FORMAT(" %s", record_of(entrant).text));
        pen_print(&pen, entrant->place == 1 ? INK_WARNING : INK_QUIET, "%3s",
                  rank_of(entrant, index).text);
    }
    if (entrant->group && entrant->place) {
        pen_write_last(&pen, INK_QUIET, FORMAT(" %s", group_tag(entrant).text));
    }
    pen.x++;
    pen_name(&pen, ink_of_entrant(widget, entrant), entrant->name);
}

static void draw_large_entrant(struct scene *scene, struct rect row,
                               const struct bracket_widget *widget, int index)
{
    const struct entrant_info *entrant = &widget->tournament->entrants[index];
    row.height--;
    for (int i = entrant->tie_break_count - 1; i >= 0; i--) {
        scene_write(scene, rect_take_right(&row, TIE_BREAK_WIDTH), row.height / 2, ALIGN_RIGHT,
                    INK_QUIET, NUMBER(entrant->tie_breaks[i]));
    }
    lettering_write(scene, rect_take_right(&row, LARGE_FIGURE_WIDTH), ALIGN_RIGHT, INK_STRONG,
                    entrant->points.given ? NUMBER(entrant->points.value)
                                          : record_of(entrant).text);
    lettering_write(scene, rect_take_left(&row, LARGE_FIGURE_WIDTH - CELL_GAP), ALIGN_LEFT,
                    entrant->place == 1 ? INK_WARNING : INK_QUIET, rank_of(entrant, index).text);
    lettering_write(scene, row, ALIGN_LEFT, ink_of_entrant(widget, entrant), entrant->name);
}

/* It says what the columns after the points are, on rows that it takes off the bottom. */
static void draw_legend(struct scene *scene, struct rect *area,
                        const struct tournament_info *tournament)
{
    struct words legend = words_of("%s", tr("After the points:"));
    for (int i = 0; i < tournament->tie_break_count; i++) {
        legend = words_of("%s %s.", legend.text, phrase_words(tournament->tie_breaks[i]).text);
    }
    if (tournament->tie_break_count > 0 && tournament->state != TOURNAMENT_OPEN) {
        const int rows = scene_count_lines(legend.text, area->width - 1);
        struct rect foot = rect_take_bottom(area, area->height > 2 * rows + 1 ? rows : 0);
        rect_take_left(&foot, 1);
        scene_paragraph(scene, foot, INK_QUIET, legend.text);
    }
}

static int standing_width(const struct tournament_info *tournament)
{
    return STANDING_WIDTH + TIE_BREAK_WIDTH * (1 + tournament->tie_break_count);
}

static bool has_large_table(struct rect area, const struct bracket_widget *widget)
{
    return widget->large && widget->tournament->state != TOURNAMENT_OPEN &&
           area.width >= LARGE_STANDING_WIDTH && area.height > 3 * LETTERING_LINE_ROWS;
}

void bracket_widget_draw_table(struct scene *scene, struct rect area,
                               const struct bracket_widget *widget)
{
    const struct tournament_info *tournament = widget->tournament;
    const struct entrant_info *own = bracket_entrant(tournament, widget->self);
    const bool open = tournament->state == TOURNAMENT_OPEN;
    const bool large = has_large_table(area, widget);
    draw_legend(scene, &area, tournament);
    struct grid grid = {.area = area,
                        .count = tournament->entrant_count,
                        .turned = widget->turned,
                        .cell_width = open ? NAME_WIDTH : standing_width(tournament),
                        .cell_height = 1};
    if (large) {
        grid.cell_width = LARGE_STANDING_WIDTH;
        grid.cell_height =
            grid.count * LARGEST_ROWS <= area.height ? LARGEST_ROWS : LETTERING_LINE_ROWS;
    }
    if (area.height < 2) {
        return;
    }
    scene_line(scene, area, 0, ALIGN_LEFT, INK_SPECIAL, " %s",
               open ? phrase_words(PHRASE(entrants, NUMBER(grid.count))).text : tr("Table"));
    const int own_row = own ? (int)(own - tournament->entrants) : 0;
    lay_out(scene, &grid, widget->self ? own_row : -1, large ? area.width : TABLE_COLUMN_WIDTH_MAX);
    for (int i = grid.first; i < grid.end; i++) {
        if (large) {
            draw_large_entrant(scene, cell_of(&grid, i), widget, i);
        } else {
            draw_entrant(scene_pen(scene, cell_of(&grid, i), 0), widget, i);
        }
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
        if (match->bracket == focus->bracket && match->group == focus->group &&
            (is_arena || match->round == focus->round)) {
            listed[grid.count++] = match;
        }
    }
    scene_line(scene, area, 0, ALIGN_LEFT, INK_SPECIAL, " %s", language_reword(focus->stage).text);
    lay_out(scene, &grid, kept_in_view, MATCH_WIDTH_MAX);
    for (int i = grid.first; i < grid.end; i++) {
        const struct rect cell = cell_of(&grid, i);
        bracket_tree_draw_match(scene_pen(scene, cell, 0), scene_pen(scene, cell, 1),
                                &(struct bracket_widget){.tournament = widget->tournament,
                                                         .self = widget->self,
                                                         .chosen = widget->chosen},
                                listed[i]);
    }
}

/* The winners' and the losers' sides may not fit together, so with nobody at the keys, each has its
 * turn. */
static const struct match_info *take_turns(struct scene *scene,
                                           const struct tournament_info *tournament,
                                           const struct match_info *focus)
{
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *other = &tournament->matches[i];
        if (other->tree != focus->tree && !match_is_decided(other) &&
            (other->players[0] || other->players[1])) {
            scene_wake_at(scene, (scene->now / PAGE_MS + 1) * PAGE_MS);
            return scene->now / PAGE_MS % 2 ? other : focus;
        }
    }
    return focus;
}

void bracket_widget_draw(struct scene *scene, struct rect area, const struct bracket_widget *widget)
{
    const struct tournament_info *tournament = widget->tournament;
    const struct match_info *chosen = bracket_match(tournament, widget->chosen);
    const struct match_info *focus = chosen ? chosen : bracket_focus(tournament, widget->self);
    if (focus && focus->column && !widget->self && !chosen) {
        focus = take_turns(scene, tournament, focus);
    }
    if (!focus) {
        bracket_widget_draw_table(scene, area, widget);
    } else if (!focus->column) {
        if (area.width >= standing_width(tournament) + CELL_GAP + MATCH_WIDTH &&
            !has_large_table(area, widget)) {
            const int table_width = max_int(standing_width(tournament) + CELL_GAP, area.width / 2);
            draw_round(scene, rect_take_right(&area, area.width - table_width), widget, focus);
            area.width -= CELL_GAP;
        }
        bracket_widget_draw_table(scene, area, widget);
    } else if (!bracket_tree_draw(scene, area, widget, focus)) {
        draw_round(scene, area, widget, focus);
    }
}
