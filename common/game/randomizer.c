#include "common/game/randomizer.h"

#include "common/game/rotation.h"

enum {
    FULL_BAG = (1 << KIND_COUNT) - 1
};

struct randomizer randomizer_start(uint64_t seed)
{
    return (struct randomizer){.rng = rng_start(seed, RNG_PIECES), .bag = FULL_BAG};
}

struct shape randomizer_deal_bag(struct randomizer *randomizer)
{
    unsigned kinds = randomizer->bag;
    for (int skip = rng_below(&randomizer->rng, __builtin_popcount(kinds)); skip > 0; skip--) {
        kinds &= kinds - 1;
    }
    const int kind = __builtin_ctz(kinds);
    const unsigned left = randomizer->bag & ~(1U << kind);
    randomizer->bag = (uint8_t)(left ? left : FULL_BAG);
    return (struct shape){.kind = (uint8_t)kind};
}

struct shape randomizer_deal_classic(struct randomizer *randomizer)
{
    return classic_shapes[rng_below(&randomizer->rng, CLASSIC_SHAPE_COUNT)];
}
