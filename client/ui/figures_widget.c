#include "client/ui/figures_widget.h"

#include "common/language.h"
#include "common/util/text.h"

enum {
    TOTALS_ROWS = 3,
    SPLITS_A_ROW = 5,
    SPLIT_WIDTH = sizeof "10:00.00",
};

int figures_widget_rows(const struct placing *placing, bool is_battle)
{
    const struct figures *figures = &placing->figures;
    const int split_rows = (figures->split_count + SPLITS_A_ROW - 1) / SPLITS_A_ROW;
    return figures->keys > 0 ? TOTALS_ROWS + split_rows + is_battle : 0;
}

static void add_figure(struct pen *pen, const char *label, struct words value)
{
    pen_print(pen, INK_QUIET, "%s ", label);
    pen_print(pen, INK_STRONG, "%s  ", value.text);
}

void figures_widget_draw(struct scene *scene, struct rect area, const struct placing *placing,
                         bool is_battle)
{
    const struct figures *figures = &placing->figures;
    struct pen pen = scene_pen(scene, area, 1);
    add_figure(&pen, tr("Keys a piece"), figure_a_piece(figures->keys, placing->pieces));
    add_figure(&pen, tr("Finesse faults"), figure_count(figures->finesse_faults));
    pen = scene_pen(scene, area, 2);
    add_figure(&pen, tr("Quads"), figure_count(figures->quads));
    add_figure(&pen, tr("T-spins"), figure_count(figures->t_spins));
    add_figure(&pen, tr("Longest combo"), figure_count(figures->longest_combo));
    if (is_battle) {
        pen = scene_pen(scene, area, TOTALS_ROWS);
        add_figure(&pen, tr("Attack a piece"), figure_a_piece(placing->attack, placing->pieces));
        add_figure(&pen, tr("VS"), figure_vs(placing->attack, placing->dug, placing->ticks));
        add_figure(&pen, tr("Received"), figure_count(placing->received));
        add_figure(&pen, tr("Dug"), figure_count(placing->dug));
    }
    for (int i = 0; i < figures->split_count; i++) {
        if (i % SPLITS_A_ROW == 0) {
            pen = scene_pen(scene, area, TOTALS_ROWS + i / SPLITS_A_ROW);
            pen_column(&pen, text_width(tr("Splits")), ALIGN_LEFT, INK_QUIET,
                       i == 0 ? tr("Splits") : "");
        }
        pen_column(&pen, SPLIT_WIDTH, ALIGN_RIGHT, INK_PLAIN,
                   figure_stopwatch(figures->splits[i]).text);
    }
}
