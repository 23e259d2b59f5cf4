#include "client/ui/history_plot.h"

#include <stdlib.h>

#include "client/model/labels.h"
#include "common/language.h"

enum {
    LABEL_WIDTH = 9,
    BRAILLE_BLANK = 0x2800,
    DOTS_ACROSS = 2, /* of a braille cell */
    DOTS_DOWN = 4,
};

struct plot {
    struct scene *scene;
    const struct history_game *game;
    struct rect area;
    int32_t low, high; /* the results in the bottom and top rows */
};

/* In braille dots, from the plot's top left. */
struct dot {
    int x, y;
};

/* Where a value lies along `length` places. With nothing to spread out, it is in the middle. */
static int scale(int64_t value, int64_t range, int length)
{
    return range > 0 ? (int)((value * (length - 1) + range / 2) / range) : (length - 1) / 2;
}

/* The dots at the very top and bottom are left out, so that an extreme is mid-row, as a line is. */
static int height_of(const struct plot *plot, int32_t result)
{
    return 1 + scale((int64_t)plot->high - result, (int64_t)plot->high - plot->low,
                     plot->area.height * DOTS_DOWN - 2);
}

static struct dot dot_of(const struct plot *plot, int index)
{
    const struct history_game *game = plot->game;
    return (struct dot){scale(index, game->point_count - 1, plot->area.width * DOTS_ACROSS),
                        height_of(plot, game->points[index].result)};
}

static void put_dot(const struct plot *plot, struct dot dot)
{
    static const int32_t bits[DOTS_DOWN][DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    struct canvas *canvas = plot->scene->canvas;
    const int x = plot->area.x + dot.x / DOTS_ACROSS;
    const int y = plot->area.y + dot.y / DOTS_DOWN;
    const int32_t before = canvas_row(canvas, y)[x].character;
    const int32_t others = (before & ~0xFF) == BRAILLE_BLANK ? before : BRAILLE_BLANK;
    canvas_put(canvas, x, y, others | bits[dot.y % DOTS_DOWN][dot.x % DOTS_ACROSS],
               plot->scene->theme->inks[INK_ACCENT]);
}

static void join_dots(const struct plot *plot, struct dot from, struct dot to)
{
    const int steps = max_int(1, max_int(abs(to.x - from.x), abs(to.y - from.y)));
    for (int step = 0; step <= steps; step++) {
        put_dot(plot, (struct dot){(from.x * (steps - step) + to.x * step + steps / 2) / steps,
                                   (from.y * (steps - step) + to.y * step + steps / 2) / steps});
    }
}

/* A curve joins the points where the terminal can draw one, and marks show them where they have
 * room or there is no curve. A run that set a best is always marked. */
static void draw_results(const struct plot *plot)
{
    const struct history_game *game = plot->game;
    const bool joined = plot->scene->theme->blocks;
    const bool marked = !joined || game->point_count * 2 <= plot->area.width;
    for (int i = 1; joined && i < game->point_count; i++) {
        join_dots(plot, dot_of(plot, i - 1), dot_of(plot, i));
    }
    for (int i = 0; i < game->point_count; i++) {
        const struct dot dot = dot_of(plot, i);
        const bool set_best = game->points[i].result == game->points[i].best;
        if (marked || set_best) {
            scene_glyph(plot->scene, plot->area.x + dot.x / DOTS_ACROSS,
                        plot->area.y + dot.y / DOTS_DOWN, GLYPH_ON,
                        set_best ? INK_WARNING : INK_ACCENT);
        }
    }
}

/* Writes a result beside the axis, and returns its row. */
static int draw_label(const struct plot *plot, int32_t result, enum ink ink)
{
    const int y = plot->area.y + height_of(plot, result) / DOTS_DOWN;
    const struct rect label = {plot->area.x - LABEL_WIDTH - 1, y, LABEL_WIDTH, 1};
    scene_clear(plot->scene, label);
    scene_line(plot->scene, label, 0, ALIGN_RIGHT, ink, "%s",
               label_result(plot->game->measure, result).text);
    return y;
}

/* Draws a line across at that result, in every `spacing` columns. */
static void draw_level(const struct plot *plot, int32_t result, enum ink ink, int spacing)
{
    const int y = draw_label(plot, result, ink);
    for (int x = 0; x < plot->area.width; x += spacing) {
        scene_glyph(plot->scene, plot->area.x + x, y, GLYPH_ACROSS, ink);
    }
}

static void draw_axes(const struct plot *plot)
{
    const struct history_game *game = plot->game;
    const struct rect area = plot->area;
    const int foot = area.y + area.height;
    for (int y = area.y; y < foot; y++) {
        scene_glyph(plot->scene, area.x - 1, y, GLYPH_UPRIGHT, INK_BORDER);
    }
    scene_glyph(plot->scene, area.x - 1, foot, GLYPH_BOTTOM_LEFT, INK_BORDER);
    for (int x = area.x; x < area.x + area.width; x++) {
        scene_glyph(plot->scene, x, foot, GLYPH_ACROSS, INK_BORDER);
    }
    const struct rect caption = {area.x, foot + 1, area.width, 1};
    struct pen pen = scene_pen(plot->scene, caption, 0);
    pen_write_last(&pen, INK_QUIET,
                   label_date(game->recent_count ? game->recent->ended : NULL).text);
    pen_write(&pen, INK_QUIET, label_date(game->since).text);
    scene_line(plot->scene, caption, 0, ALIGN_CENTRE, INK_PLAIN, "%s",
               TRN("{0} run", "{0} runs", figure_count(game->runs).text));
}

static void draw_totals(struct pen pen, const struct history_game *game)
{
    pen_write(&pen, INK_WARNING, TR("Best: {0}", label_result(game->measure, game->best).text));
    pen.x += 3;
    if (game->recent_count > 1) {
        pen_write(&pen, INK_GOOD,
                  TR("Average of last {0}: {1}", NUMBER(game->recent_count),
                     label_result(game->measure, game->average).text));
    } else {
        pen_write(&pen, INK_QUIET, tr("Play again to see a trend"));
    }
}

void history_plot_draw(struct scene *scene, struct rect area, const struct history_game *game)
{
    draw_totals(scene_pen(scene, rect_take_top(&area, 1), 0), game);
    rect_take_bottom(&area, 2);
    rect_take_left(&area, LABEL_WIDTH + 1);
    if (area.width < 1 || area.height < 1) {
        return;
    }
    struct plot plot = {scene, game, area, min_int(game->best, game->average),
                        max_int(game->best, game->average)};
    for (int i = 0; i < game->point_count; i++) {
        plot.low = min_int(plot.low, game->points[i].result);
        plot.high = max_int(plot.high, game->points[i].result);
    }
    draw_axes(&plot);
    draw_label(&plot, plot.low, INK_QUIET);
    draw_label(&plot, plot.high, INK_QUIET);
    draw_level(&plot, game->average, INK_GOOD, 2);
    draw_level(&plot, game->best, INK_WARNING, 1);
    draw_results(&plot);
}
