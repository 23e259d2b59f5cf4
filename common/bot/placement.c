#include "common/bot/placement.h"

#include <limits.h>
#include <stdlib.h>

#include "common/util/base.h"

/* For kinds that look the same after a turn: how many turns back the first such look is, and how
 * the centre must move to cover the same cells with it. */
static const struct twin {
    uint8_t turns_back;
    struct offset shift;
} twins[KIND_COUNT][SHAPE_TURNS] = {
    [KIND_I] = {[2] = {2, {-1, 0}}, [3] = {2, {0, 1}}},
    [KIND_O] = {[1] = {1, {0, -1}}, [2] = {2, {-1, -1}}, [3] = {3, {-1, 0}}},
    [KIND_S] = {[2] = {2, {0, -1}}, [3] = {2, {-1, 0}}},
    [KIND_Z] = {[2] = {2, {0, -1}}, [3] = {2, {-1, 0}}},
};

struct piece placement_canonical(struct piece piece)
{
    const struct twin twin = twins[piece.shape.kind][piece.shape.turn];
    return (struct piece){
        .shape = {piece.shape.kind, (uint8_t)(piece.shape.turn - twin.turns_back)},
        .x = (int16_t)(piece.x + twin.shift.x),
        .y = (int16_t)(piece.y + twin.shift.y),
    };
}

bool placement_covers_same(struct placement a, struct placement b)
{
    return piece_equal(placement_canonical(a.piece), placement_canonical(b.piece));
}

bool placement_equal(struct placement a, struct placement b)
{
    return a.spin == b.spin && placement_covers_same(a, b);
}

int placement_distance(struct placement a, struct placement b)
{
    const struct offset *from = shape_cells(a.piece.shape);
    const struct offset *to = shape_cells(b.piece.shape);
    int steps = 0; /* from each of a's cells to the nearest of b's */
    for (int i = 0; i < SHAPE_CELLS; i++) {
        int least = INT_MAX;
        for (int j = 0; j < SHAPE_CELLS; j++) {
            least = min_int(least, abs(a.piece.x + from[i].x - b.piece.x - to[j].x) +
                                       abs(a.piece.y + from[i].y - b.piece.y - to[j].y));
        }
        steps += least;
    }
    return steps * (SPIN_FULL + 1) + abs((int)a.spin - (int)b.spin);
}

void placement_set_add(struct placement_set *set, struct placement placement)
{
    const struct piece piece = placement_canonical(placement.piece);
    const int sheet =
        ((int)placement.spin * SHAPE_TURNS + piece.shape.turn) * SHEET_BANDS + piece.y / BAND_ROWS;
    struct plane *centres = &set->sheets[sheet];
    if (!(set->used >> sheet & 1)) {
        *centres = (struct plane){0};
        set->used |= 1U << sheet;
    }
    plane_add(centres, piece.x, placement_row_bit(piece.y));
}

int placement_set_count(const struct placement_set *set)
{
    lanes counts = {0};
    for (uint32_t used = set->used; used; used &= used - 1) {
        counts += plane_counts(set->sheets[__builtin_ctz(used)]);
    }
    return (int)lanes_sum(counts);
}

int placement_set_list(const struct placement_set *set, struct placement list[PLACEMENTS_MAX])
{
    int count = 0;
    for (uint32_t used = set->used; used; used &= used - 1) {
        const int sheet = __builtin_ctz(used);
        const struct shape shape = {set->kind, (uint8_t)(sheet / SHEET_BANDS % SHAPE_TURNS)};
        const enum spin spin = (enum spin)(sheet / SHEET_BANDS / SHAPE_TURNS);
        const int band = sheet % SHEET_BANDS * BAND_ROWS;
#pragma GCC unroll 10
        for (int x = 0; x < FIELD_WIDTH; x++) {
            for (uint32_t rows = plane_column(&set->sheets[sheet], x);
                 rows && count < PLACEMENTS_MAX; rows &= rows - 1) {
                list[count++] = (struct placement){
                    {shape, (int16_t)x, (int16_t)(band + placement_row(rows))}, spin};
            }
        }
    }
    return count;
}
