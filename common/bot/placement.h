/* Where a piece locks, which is all that a bot decides. */
#ifndef COMMON_BOT_PLACEMENT_H
#define COMMON_BOT_PLACEMENT_H

#include "common/bot/plane.h"
#include "common/round.h"

/* A kind other than that of the piece in play implies a hold. */
struct placement {
    struct piece piece;
    enum spin spin;
};

/* Whether both fill the same cells with the same spin, as S0 and S2 a row higher do. */
bool placement_equal(struct placement a, struct placement b);

/* How unlike two placements are. Any difference in their cells counts for more than one of spin. */
int placement_distance(struct placement a, struct placement b);

/* Whether both fill the same cells, whatever their spins. */
bool placement_covers_same(struct placement a, struct placement b);

/* The same cells, by the lowest turn that can cover them. */
struct piece placement_canonical(struct piece piece);

enum {
    BAND_ROWS = 28, /* of centres, in one plane. As in stack.h, lower rows have higher bits. */
    SHEET_BANDS = 2,
    SHEET_COUNT = (SPIN_FULL + 1) * SHAPE_TURNS * SHEET_BANDS,
};

INLINE uint32_t placement_row_bit(int y)
{
    return 1U << (BAND_ROWS - 1 - y % BAND_ROWS);
}

/* Of the highest of these centres, within its band. */
INLINE int placement_row(uint32_t bits)
{
    return BAND_ROWS - 1 - __builtin_ctz(bits);
}

/* Distinct placements of one kind. Each sheet has the centres of those with one spin and one
 * canonical turn, in one band of rows. Start with `{.kind = kind}`. */
struct placement_set {
    uint8_t kind;
    uint32_t used; /* bit i: sheet i is in use; the others may hold any bits */
    struct plane sheets[SHEET_COUNT];
};

enum {
    PLACEMENTS_MAX = 256 /* that are listed; no real board has half as many for one kind */
};

/* Replaces the placements of one turn that have no spin and are in the lowest band. */
INLINE void placement_set_put(struct placement_set *set, int turn, struct plane centres)
{
    set->sheets[turn * SHEET_BANDS] = centres;
    set->used |= 1U << turn * SHEET_BANDS;
}

/* The piece must be inside the field. */
void placement_set_add(struct placement_set *set, struct placement placement);

int placement_set_count(const struct placement_set *set);

/* Returns how many there are. */
int placement_set_list(const struct placement_set *set, struct placement list[PLACEMENTS_MAX]);

#endif
