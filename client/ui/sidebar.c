#include "client/ui/sidebar.h"

#include <stdio.h>

#include "client/model/race.h"
#include "client/ui/lettering.h"
#include "common/figures.h"
#include "common/language.h"

enum {
    CALLOUT_MS = 1800,
    STOPWATCH_MS = 70,     /* between redraws of a clock that shows hundredths */
    MARGIN_WIDTH_MIN = 14, /* for two large digits, in any terminal */
    MARGIN_WIDTH_MAX = 22, /* for three */
    FLAT_ROWS = 2,         /* of a piece as most rules deal it */
};

/* A column of lines that is filled from the top down, or from the bottom up. */
struct column {
    struct scene *scene;
    const struct sidebar *sidebar;
    struct rect area;
    enum align align;
    int top, bottom; /* the rows that are still free */
};

static const struct mode_traits *mode_of(const struct column *column)
{
    return model_mode(column->sidebar->model);
}

static int32_t ticks_of(const struct column *column)
{
    return model_board_clock(column->sidebar->model, column->sidebar->board, column->scene->now);
}

static void add_line(struct column *column, enum ink ink, const char *text)
{
    if (column->top <= column->bottom) {
        scene_line(column->scene, column->area, column->top++, column->align, ink, "%s", text);
    }
}

static void add_shape(struct column *column, struct shape shape, enum tile tile)
{
    const struct offset *cells = shape_cells(shape);
    int left = 0;
    int right = 0;
    int top = cells[0].y;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        left = min_int(left, cells[i].x);
        right = max_int(right, cells[i].x);
        top = max_int(top, cells[i].y);
    }
    const int scale = column->sidebar->scale;
    const int origin = column->align == ALIGN_LEFT ? -left : SIDEBAR_WIDTH / 2 - (right + 1);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        scene_tile(column->scene, column->area.x + 2 * scale * (origin + cells[i].x),
                   column->area.y + column->top + scale * (top - cells[i].y), tile, scale);
    }
}

static enum tile tile_of(const struct column *column, struct shape shape)
{
    return column->sidebar->board->view.alive ? (enum tile)(TILE_FALLING + shape.kind) : TILE_SPENT;
}

static void add_hold(struct column *column)
{
    const struct view *view = &column->sidebar->board->view;
    if (model_has_hold(column->sidebar->model)) {
        add_line(column, INK_QUIET, tr("HOLD"));
        if (view->has_hold) {
            add_shape(column, view->hold,
                      view->hold_used ? TILE_SPENT : tile_of(column, view->hold));
        }
        column->top += FLAT_ROWS * column->sidebar->scale + 1;
    }
}

static void add_previews(struct column *column, int limit)
{
    const struct room_info *room = model_room(column->sidebar->model);
    const struct view *view = &column->sidebar->board->view;
    const bool early = room->state == ROOM_COUNTDOWN;
    const struct shape *shapes = early ? room->first_shapes : view->next;
    const int count = early ? room->first_shape_count : view->next_count;
    /* A piece that is dealt upright is four rows tall, so fewer of those fit. */
    const bool upright = rules_table[room->settings.rules].deals_any_turn;
    limit =
        min_int(upright ? (limit + 1) / 2 : limit, settings_get(&room->settings, SETTING_PREVIEWS));
    add_line(column, INK_QUIET, limit > 0 ? tr("NEXT") : "");
    for (int i = 0; i < limit; i++) {
        if (i < count) {
            add_shape(column, shapes[i], tile_of(column, shapes[i]));
        }
        column->top += (upright ? SHAPE_CELLS : FLAT_ROWS) * column->sidebar->scale + 1;
    }
}

static void add_callout(struct column *column)
{
    static const char *const names[] = {"", N_("SINGLE"), N_("DOUBLE"), N_("TRIPLE"), N_("QUAD")};
    const struct timed_event *last = &column->sidebar->board->last[EVENT_CLEAR];
    const struct event *clear = &last->event;
    if (!column->sidebar->effects || scene_age(column->scene, last->at, CALLOUT_MS, 1) < 0) {
        return;
    }
    if (clear->spin != SPIN_NONE) {
        const bool is_lesser = clear->spin == SPIN_MINI && clear->piece == 0; /* than a T's best */
        add_line(column, INK_SPECIAL,
                 FORMAT("%s-%s", spun_names[clear->piece], is_lesser ? "MINI" : "SPIN"));
    }
    if (clear->rows > 0) {
        add_line(column, clear->rows == SHAPE_CELLS ? INK_ACCENT : INK_STRONG,
                 tr(names[clear->rows]));
    }
    if (clear->b2b) {
        add_line(column, INK_WARNING, FORMAT("B2B x%d", max_int(clear->b2b_count, 1)));
    }
    if (clear->combo > 0) {
        add_line(column, INK_GOOD, TR("COMBO {0}", NUMBER(clear->combo)));
    }
    if (clear->all_clear) {
        add_line(column, INK_WARNING, tr("PERFECT"));
    }
    const struct timed_event *attack = &column->sidebar->board->last[EVENT_ATTACK];
    if (attack->at >= last->at && attack->event.rows >= SIDEBAR_BIG_ATTACK) {
        add_line(column, INK_DANGER, TR("SENT {0}", NUMBER(attack->event.rows)));
    }
}

static void stack_inked(struct column *column, const char *label, enum ink ink, const char *value)
{
    column->bottom -= 3;
    scene_line(column->scene, column->area, column->bottom + 1, column->align, INK_QUIET, "%s",
               label);
    scene_line(column->scene, column->area, column->bottom + 2, column->align, ink, "%s", value);
}

static void stack_figure(struct column *column, const char *label, const char *value)
{
    stack_inked(column, label, INK_STRONG, value);
}

static void stack_rate(struct column *column, const char *value, const char *unit)
{
    struct pen pen = scene_pen(column->scene, column->area, --column->bottom);
    if (column->align == ALIGN_RIGHT) {
        pen.x = pen.end - SIDEBAR_WIDTH;
    }
    pen_column(&pen, 4, ALIGN_RIGHT, INK_STRONG, value);
    pen_print(&pen, INK_QUIET, " %s", unit);
}

static void stack_pace(struct column *column)
{
    const struct view *view = &column->sidebar->board->view;
    const int32_t ticks = ticks_of(column);
    if (view->help > 0) {
        stack_inked(column, tr("HELP"), INK_GOOD, figure_worth(view->help).text);
    } else if (mode_of(column)->battle && !mode_of(column)->party) {
        stack_rate(column, figure_apm(view->attack, ticks).text, "apm");
    }
    if (!mode_of(column)->party) {
        stack_rate(column, figure_pps(view->pieces, ticks).text, "pps");
    }
    if (view->knockouts > 0) {
        stack_rate(column, figure_count(view->knockouts).text, "KO");
    }
    if (view->charge > 0) {
        scene_line(column->scene, column->area, --column->bottom, column->align, INK_WARNING,
                   "%s%2d", tr("CHARGE"), min_int(view->charge, 99));
    }
    column->bottom--;
}

static void stack_lines(struct column *column)
{
    const int32_t lines = column->sidebar->board->view.lines;
    const int goal = settings_goal_lines(&model_room(column->sidebar->model)->settings);
    struct words figure = figure_count(lines);
    if (goal && !mode_of(column)->digs) {
        figure = words_of("%d/%d", lines, goal);
    }
    stack_figure(column, tr("LINES"), figure.text);
}

static void stack_score(struct column *column)
{
    const int32_t score = column->sidebar->board->view.score;
    struct words figure = figure_count(score);
    if (score >= 1000 * 1000) {
        figure = words_of("%d", score); /* the commas would not fit */
    }
    stack_figure(column, tr("SCORE"), figure.text);
}

static void stack_time(struct column *column)
{
    const int32_t ticks = ticks_of(column);
    if (!mode_of(column)->ranked_by_time) {
        const int32_t goal = settings_goal_ticks(&model_room(column->sidebar->model)->settings);
        stack_figure(column, tr("TIME"), figure_round_clock(goal, ticks).text);
        return;
    }
    stack_figure(column, tr("TIME"), figure_stopwatch(ticks).text);
    if (model_is_running(column->sidebar->model) && board_in_play(column->sidebar->board)) {
        scene_wake_at(column->scene, column->scene->now + STOPWATCH_MS);
    }
}

/* In type as large as the column allows. */
static void stack_left(struct column *column)
{
    const struct sidebar *sidebar = column->sidebar;
    const struct words left = figure_count(race_left(sidebar->model, &sidebar->board->view));
    const bool wide = column->area.width >= MARGIN_WIDTH_MIN;
    struct rect box = column->area;
    box.height = wide ? LETTERING_HEIGHT : LETTERING_SMALL_HEIGHT;
    column->bottom -= box.height + 2;
    box.y += column->bottom + 2;
    scene_line(column->scene, column->area, column->bottom + 1, column->align, INK_QUIET, "%s",
               tr("LEFT"));
    lettering_write(column->scene, box, column->align, INK_ACCENT, left.text);
}

static bool is_ours(const struct column *column)
{
    return column->sidebar->board->id == column->sidebar->model->self;
}

/* Our best until the first split, and from then on the gap to it. Returns whether there is one. */
static bool stack_best(struct column *column)
{
    const struct maybe best = race_best(column->sidebar->model);
    const struct maybe behind = race_behind(column->sidebar->model);
    if (!best.given || !is_ours(column) || !mode_of(column)->ranked_by_time) {
        return false;
    }
    if (behind.given) {
        stack_inked(column, tr("PACE"), behind.value > 0 ? INK_DANGER : INK_GOOD,
                    figure_gap(behind.value).text);
    } else {
        stack_figure(column, tr("BEST"), figure_stopwatch(best.value).text);
    }
    return true;
}

/* A lone board has the screen to its left for what is left to clear, and for its keys. Returns
 * whether there is room. */
static bool draw_margin(struct scene *scene, const struct sidebar *sidebar, struct rect beside)
{
    const int width = min_int(beside.x - 3, MARGIN_WIDTH_MAX);
    const struct rect area = {beside.x - 2 - width, beside.y, width, beside.height};
    const struct figures *figures = &sidebar->model->figures;
    struct column column = {scene, sidebar, area, ALIGN_RIGHT, 0, area.height};
    if (sidebar->model->boards.count > 1 || width < MARGIN_WIDTH_MIN) {
        return false;
    }
    if (figures->keys > 0) {
        stack_inked(&column, tr("FINESSE FAULTS"),
                    figures->finesse_faults ? INK_WARNING : INK_STRONG,
                    figure_count(figures->finesse_faults).text);
        stack_figure(&column, tr("KEYS A PIECE"),
                     figure_a_piece(figures->keys, sidebar->board->view.pieces).text);
    }
    if (mode_of(&column)->ranked_by_time) {
        column.bottom = area.height / 2 + 2;
        stack_left(&column);
    }
    return true;
}

void sidebar_draw_left(struct scene *scene, const struct sidebar *sidebar, struct rect area)
{
    struct column column = {scene, sidebar, area, ALIGN_RIGHT, 0, area.height};
    const bool has_margin = !mode_of(&column)->battle && draw_margin(scene, sidebar, area);
    add_hold(&column);
    stack_pace(&column);
    if (!mode_of(&column)->battle) {
        stack_time(&column);
    }
    if (mode_of(&column)->ranked_by_time && !has_margin) {
        stack_left(&column);
    } else {
        stack_lines(&column);
        if (!mode_of(&column)->party) {
            stack_figure(&column, tr("LEVEL"),
                         figure_count(max_int(sidebar->board->view.level, 1)).text);
        }
    }
    add_callout(&column);
}

void sidebar_draw_right(struct scene *scene, const struct sidebar *sidebar, struct rect area)
{
    struct column column = {scene, sidebar, area, ALIGN_LEFT, 0, area.height};
    add_previews(&column, PREVIEWS_MAX);
    if (!stack_best(&column)) {
        stack_score(&column);
    }
}

void sidebar_draw_only(struct scene *scene, const struct sidebar *sidebar, struct rect area)
{
    struct column column = {scene, sidebar, area, ALIGN_LEFT, 0, area.height};
    add_previews(&column, 1 + sidebar->scale);
    add_hold(&column);
    stack_pace(&column);
    if (mode_of(&column)->ranked_by_time) {
        stack_best(&column);
        stack_left(&column);
    } else if (mode_of(&column)->party) {
        stack_score(&column);
    } else if (!mode_of(&column)->battle) {
        stack_lines(&column);
    }
    add_callout(&column);
}
