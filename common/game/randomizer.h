/* The sequence of pieces. It depends on the seed alone, so every player in a round gets the same.
 */
#ifndef COMMON_GAME_RANDOMIZER_H
#define COMMON_GAME_RANDOMIZER_H

#include "common/game/rng.h"
#include "common/shape.h"

struct randomizer {
    struct rng rng;
    uint8_t bag; /* bit k: kind k can be dealt next. Never empty. */
};

struct randomizer randomizer_start(uint64_t seed);

/* Deals all seven kinds in a random order, again and again. */
struct shape randomizer_deal_bag(struct randomizer *randomizer);

/* Deals any of the classic shapes, whatever came before. */
struct shape randomizer_deal_classic(struct randomizer *randomizer);

#endif
