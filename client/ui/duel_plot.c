#include "client/ui/duel_plot.h"

#include "common/language.h"

enum {
    SIDES = 2,
    TALL_ROWS = 3, /* for each side */
    NAME_WIDTH = 9,
    EIGHTHS = 8,
    ATTACK_TOP_MIN = 4, /* so that a lone row does not fill its chart */
};

int duel_plot_rows(const struct result *result, bool tall)
{
    const bool is_duel = result->ranking_count == SIDES && result->ranking[0].height_count > 1;
    return is_duel ? SIDES * (tall ? TALL_ROWS : 1) : 0;
}

/* The largest of the values that fall in one of `width` columns. */
static int32_t value_at(const int32_t *values, int count, int column, int width)
{
    int32_t value = 0;
    const int first = column * count / width;
    for (int i = first; i < count && (i == first || i < (column + 1) * count / width); i++) {
        value = max_int(value, values[i]);
    }
    return value;
}

static void draw_chart(struct scene *scene, struct rect area, const char *label, enum ink ink,
                       const int32_t *values, int count, int32_t top)
{
    static const int32_t bars[2][EIGHTHS + 1] = {
        {' ', '_', '.', '.', ':', ':', 'o', 'o', '#'},
        {' ', U'▁', U'▂', U'▃', U'▄', U'▅', U'▆', U'▇', U'█'}};
    const struct style style = {scene->theme->inks[ink].foreground, COLOR_DEFAULT, 0};
    struct pen pen = scene_pen(scene, area, area.height - 1);
    pen_print(&pen, INK_QUIET, " %s ", label);
    rect_take_left(&area, pen.x - area.x);
    for (int x = 0; x < area.width; x++) {
        const int64_t value = min_int(value_at(values, count, x, area.width), top);
        const int eighths = (int)((value * EIGHTHS * area.height + top - 1) / top);
        for (int row = 0; row < area.height; row++) {
            const int fill = clamp_int(eighths - row * EIGHTHS, 0, EIGHTHS);
            canvas_put(scene->canvas, area.x + x, area.y + area.height - 1 - row,
                       bars[scene->theme->blocks][fill], style);
        }
    }
}

void duel_plot_draw(struct scene *scene, struct rect area, const struct result *result)
{
    const struct placing *sides = result->ranking;
    const int rows = area.height / SIDES;
    int32_t attack_top = ATTACK_TOP_MIN;
    for (int i = 0; i < SIDES; i++) {
        attack_top = max_int(attack_top, value_at(sides[i].attacks, sides[i].attack_count, 0, 1));
    }
    for (const struct placing *side = sides; side < sides + SIDES; side++) {
        struct rect line = rect_take_top(&area, rows);
        struct pen pen = scene_pen(scene, rect_take_left(&line, NAME_WIDTH), rows - 1);
        pen_name(&pen, INK_PLAIN, side->name);
        draw_chart(scene, rect_take_left(&line, line.width / 2), tr("stack"), INK_ACCENT,
                   side->heights, side->height_count, FIELD_VISIBLE);
        draw_chart(scene, line, tr("attack"), INK_DANGER, side->attacks, side->attack_count,
                   attack_top);
    }
}
