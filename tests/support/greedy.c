#include "tests/support/greedy.h"

#include <limits.h>
#include <stdlib.h>

#include "common/util/base.h"

enum {
    SAFE_HEIGHT = 5,
    MOVES_MAX = 9, /* after which the way must be blocked */
};

static int cost_of(const int tops[FIELD_WIDTH], bool is_safe, struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    int after[FIELD_WIDTH];
    int lift = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        lift = max_int(lift, tops[piece.x + cells[i].x] - cells[i].y);
    }
    for (int x = 0; x < FIELD_WIDTH; x++) {
        after[x] = tops[x];
    }
    int cost = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const int x = piece.x + cells[i].x;
        after[x] = max_int(after[x], lift + cells[i].y + 1);
        cost += 2 * (lift + cells[i].y);
    }
    const int columns = is_safe ? FIELD_WIDTH - 1 : FIELD_WIDTH;
    int holes = -SHAPE_CELLS;
    int lowest = FIELD_HEIGHT;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        holes += after[x] - tops[x];
        cost += x > 0 && x < columns ? 2 * abs(after[x] - after[x - 1]) : 0;
        lowest = x < columns ? min_int(lowest, after[x]) : lowest;
    }
    const int well = FIELD_WIDTH - 1;
    const bool wastes_well = columns == well && after[well] > tops[well] && after[well] > lowest;
    return cost + 30 * holes + (wastes_well ? 25 : 0);
}

static struct piece choose(const struct view *view, int daring)
{
    const int height = view_height(view);
    int tops[FIELD_WIDTH];
    for (int x = 0; x < FIELD_WIDTH; x++) {
        tops[x] = height;
        while (tops[x] > 0 && view->cells[tops[x] - 1][x] == CELL_EMPTY) {
            tops[x]--;
        }
    }
    struct piece best = view->piece;
    int best_cost = INT_MAX;
    for (int i = 0; i < SHAPE_TURNS * FIELD_WIDTH; i++) {
        const struct piece piece = {{view->piece.shape.kind, (uint8_t)(i / FIELD_WIDTH)},
                                    (int16_t)(i % FIELD_WIDTH),
                                    FIELD_VISIBLE};
        const int cost =
            piece_in_field(piece) ? cost_of(tops, height < SAFE_HEIGHT + daring, piece) : INT_MAX;
        if (cost < best_cost) {
            best = piece;
            best_cost = cost;
        }
    }
    return best;
}

enum action greedy_next(struct greedy *greedy, const struct view *view)
{
    static const enum action turns[SHAPE_TURNS] = {[1] = ACTION_CW, ACTION_FLIP, ACTION_CCW};
    if (!greedy->planned || greedy->pieces != view->pieces) {
        *greedy =
            (struct greedy){greedy->daring, true, view->pieces, 0, choose(view, greedy->daring)};
    }
    const int turn = (greedy->goal.shape.turn - view->piece.shape.turn + SHAPE_TURNS) % SHAPE_TURNS;
    if (greedy->moves++ == MOVES_MAX || (turn == 0 && greedy->goal.x == view->piece.x)) {
        greedy->planned = false;
        return ACTION_DROP;
    }
    if (turn != 0) {
        return turns[turn];
    }
    return greedy->goal.x < view->piece.x ? ACTION_LEFT : ACTION_RIGHT;
}
