#include "client/ui/history_table.h"

#include <stdio.h>

#include "client/model/labels.h"
#include "common/language.h"

enum {
    COLUMNS = 10
};

struct cells {
    struct words all[COLUMNS];
};

static const int widths[COLUMNS] = {7, 13, 10, 5, 5, 7, 7, 6, 8, 6};
static const char *const headings[COLUMNS] = {
    N_("RUN"),    N_("ENDED"), N_("RESULT"),  "",         "PPS", N_("KEYS/P"),
    N_("FAULTS"), N_("QUADS"), N_("T-SPINS"), N_("COMBO")};

static struct words keys_a_piece(const struct history_run *run)
{
    return words_of("%.2f", (double)run->figures.keys / run->pieces);
}

/* A best from before histories has nothing but its result. */
static struct cells cells_of(const struct history_game *game, const struct history_run *run)
{
    const struct figures *figures = &run->figures;
    struct cells cells = {{figure_count(run->run), label_time(run->ended),
                           label_result(game->measure, run->result),
                           words_of("%s", run->best ? tr("best") : "")}};
    if (run->pieces > 0) {
        const struct words rest[] = {
            figure_pps(run->pieces, run->ticks),   keys_a_piece(run),
            figure_count(figures->finesse_faults), figure_count(figures->quads),
            figure_count(figures->t_spins),        figure_count(figures->longest_combo)};
        for (int i = 0; i < COUNT_OF(rest); i++) {
            cells.all[COLUMNS - COUNT_OF(rest) + i] = rest[i];
        }
    }
    return cells;
}

static void draw_row(struct pen pen, const struct cells *cells, enum ink ink)
{
    for (int i = 0; i < COLUMNS && pen.x + widths[i] <= pen.end; i++) {
        pen_column(&pen, widths[i], ALIGN_RIGHT, ink, cells->all[i].text);
    }
}

void history_table_draw(struct scene *scene, struct rect area, const struct history_game *game)
{
    struct cells heading;
    for (int i = 0; i < COLUMNS; i++) {
        heading.all[i] = words_of("%s", tr(headings[i]));
    }
    draw_row(scene_pen(scene, area, 0), &heading, INK_QUIET);
    for (int i = 0; i < game->recent_count; i++) {
        const struct history_run *run = &game->recent[i];
        const struct cells cells = cells_of(game, run);
        draw_row(scene_pen(scene, area, 1 + i), &cells, run->best ? INK_WARNING : INK_PLAIN);
    }
}
