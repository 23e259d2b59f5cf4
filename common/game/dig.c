#include "common/game/dig.h"

#include "common/game/rng.h"
#include "common/util/base.h"

struct dig dig_start(uint64_t seed, int rows)
{
    struct rng rng = rng_start(seed, RNG_DIG);
    struct dig dig = {.seed = (uint32_t)rng_next(&rng), .left = (int16_t)rows};
    dig.hole = (int8_t)rng_below(&rng, FIELD_WIDTH);
    return dig;
}

void dig_clear(struct dig *dig, uint64_t cleared_rows)
{
    const int rows = rows_count(cleared_rows & rows_below(dig->shown));
    dig->left = (int16_t)(dig->left - rows);
    dig->shown = (int8_t)(dig->shown - rows);
}

/* No more rows rise than were just cleared, so no cell is ever pushed out of the field. */
void dig_refill(struct dig *dig, struct board *board)
{
    for (; dig->shown < min_int(dig->left, DIG_ROWS_SHOWN); dig->shown++) {
        struct rng row = {rng_mix(DIGEST(dig->seed, dig->left - dig->shown))};
        const int shift = 1 + rng_below(&row, FIELD_WIDTH - 1);
        dig->hole = (int8_t)((dig->hole + shift) % FIELD_WIDTH);
        board_raise(board, dig->hole);
    }
}
