#include "common/game/garbage.h"

#include <string.h>

#include "common/game/rng.h"
#include "common/util/base.h"

int garbage_add(struct garbage *garbage, struct garbage_row row, int count)
{
    count = min_int(count, GARBAGE_PENDING_MAX - garbage->pending);
    for (int i = 0; i < count; i++) {
        garbage->rows[garbage->pending++] = row;
    }
    return count;
}

int garbage_remove(struct garbage *garbage, int count)
{
    count = min_int(count, garbage->pending);
    garbage->pending -= count;
    garbage->ripe = max_int(garbage->ripe - count, 0);
    memmove(garbage->rows, garbage->rows + count, (size_t)garbage->pending * sizeof *garbage->rows);
    return count;
}

bool garbage_step(struct garbage *garbage, int32_t tick)
{
    const int32_t before = garbage->ripe;
    garbage->waited += before > 0;
    while (garbage->ripe < garbage->pending && garbage->rows[garbage->ripe].ripe_at <= tick) {
        garbage->ripe++;
    }
    return garbage->ripe > before;
}

uint64_t garbage_digest(const struct garbage *garbage, uint64_t digest)
{
    digest = DIGEST(digest, garbage->pending, garbage->waited);
    for (int i = 0; i < garbage->pending; i++) {
        const struct garbage_row row = garbage->rows[i];
        digest = DIGEST(digest, row.ripe_at, row.sender, row.hole);
    }
    return digest;
}
