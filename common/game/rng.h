/* Seeded random streams and a running digest, both built on the SplitMix64 mixer. Recorded rounds
 * depend on every bit of them. */
#ifndef COMMON_GAME_RNG_H
#define COMMON_GAME_RNG_H

#include <stdint.h>

/* One seed feeds several streams, so that drawing from one never shifts another. */
enum rng_stream {
    RNG_PIECES,
    RNG_HOLES,
    RNG_TARGETS,
    RNG_BOTS,
    RNG_DIG,
    RNG_SURPRISES,
};

struct rng {
    uint64_t state;
};

#define RNG_STRIDE UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t rng_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* The digest with one more value folded in. Order matters. */
static inline uint64_t digest_add(uint64_t digest, uint64_t value)
{
    return rng_mix(digest + RNG_STRIDE) ^ value;
}

static inline uint64_t digest_add_all(uint64_t digest, const int64_t *values, int count)
{
    for (int i = 0; i < count; i++) {
        digest = digest_add(digest, (uint64_t)values[i]);
    }
    return digest;
}

/* Folds in integers one by one, so that padding and byte order play no part. */
#define DIGEST(digest, ...)                                                                        \
    digest_add_all(digest, (const int64_t[]){__VA_ARGS__},                                         \
                   (int)(sizeof(const int64_t[]){__VA_ARGS__} / sizeof(int64_t)))

static inline struct rng rng_start(uint64_t seed, enum rng_stream stream)
{
    return (struct rng){rng_mix(digest_add(seed, stream))};
}

static inline uint64_t rng_next(struct rng *rng)
{
    rng->state += RNG_STRIDE;
    return rng_mix(rng->state);
}

/* From 0 to bound - 1. The bound is positive. */
static inline int rng_below(struct rng *rng, int bound)
{
    return (int)((rng_next(rng) >> 32) * (uint64_t)bound >> 32);
}

#endif
