/* Where a piece locks, which is all that a bot decides. */
#ifndef COMMON_BOT_PLACEMENT_H
#define COMMON_BOT_PLACEMENT_H

#include "common/round.h"
#include "common/shape.h"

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

/* Distinct placements of one kind. Start with `{.kind = kind}`. */
struct placement_set {
    uint8_t kind;
    uint64_t slots[SPIN_FULL + 1]; /* bit turn * FIELD_WIDTH + x: in use */
    uint64_t rows[SPIN_FULL + 1][SHAPE_TURNS * FIELD_WIDTH]; /* bit y */
};

/* The piece must be inside the field. */
void placement_set_add(struct placement_set *set, struct placement placement);

/* Removes one placement, or returns false. */
bool placement_set_pop(struct placement_set *set, struct placement *placement);

#endif
