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

static struct piece canonical(struct piece piece)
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
    return piece_equal(canonical(a.piece), canonical(b.piece));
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
    const struct piece piece = canonical(placement.piece);
    const int slot = piece.shape.turn * FIELD_WIDTH + piece.x;
    set->slots[placement.spin] |= UINT64_C(1) << slot;
    set->rows[placement.spin][slot] |= UINT64_C(1) << piece.y;
}

bool placement_set_pop(struct placement_set *set, struct placement *placement)
{
    for (enum spin spin = SPIN_NONE; spin <= SPIN_FULL; spin++) {
        if (set->slots[spin]) {
            const int slot = __builtin_ctzll(set->slots[spin]);
            uint64_t *rows = &set->rows[spin][slot];
            placement->spin = spin;
            placement->piece = (struct piece){{set->kind, (uint8_t)(slot / FIELD_WIDTH)},
                                              (int16_t)(slot % FIELD_WIDTH),
                                              (int16_t)__builtin_ctzll(*rows)};
            *rows &= *rows - 1;
            set->slots[spin] ^= (uint64_t)(*rows == 0) << slot;
            return true;
        }
    }
    return false;
}
