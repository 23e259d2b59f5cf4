/* FNV-1a: a quick 64-bit digest. It spots accidents and edits, and is no defence against someone
 * who wants a collision. Stored files depend on its values. */
#ifndef COMMON_UTIL_HASH_H
#define COMMON_UTIL_HASH_H

#include <stdint.h>

#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t hash_byte(uint64_t hash, uint8_t byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    while (*text) {
        hash = hash_byte(hash, (uint8_t)*text++);
    }
    return hash;
}

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    for (int shift = 0; shift < 64; shift += 8) {
        hash = hash_byte(hash, (uint8_t)(number >> shift));
    }
    return hash;
}

#endif
