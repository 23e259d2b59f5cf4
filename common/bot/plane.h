/* Thirty-two bits for each column of the field, in three vectors, so that one instruction works on
 * four columns. Column x is lane x / 3 of part x % 3. A step sideways then mostly renames parts,
 * which is cheap on any processor. */
#ifndef COMMON_BOT_PLANE_H
#define COMMON_BOT_PLANE_H

#include "common/shape.h"

enum {
    PLANE_PARTS = 3,
    PLANE_MARGIN = 2, /* columns that a wide plane can be moved by */
};

typedef uint32_t lanes __attribute__((vector_size(16)));
typedef int32_t signed_lanes __attribute__((vector_size(16)));

/* The last lanes of the last two parts are outside the field. */
struct plane {
    lanes parts[PLANE_PARTS];
};

/* A plane with the parts that come into view when it is moved sideways. */
struct wide_plane {
    lanes parts[PLANE_MARGIN + PLANE_PARTS + PLANE_MARGIN];
};

/* A plane stays in registers only where calls are inlined and loops are unrolled. */
#define INLINE static inline __attribute__((always_inline))
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`
#define EACH_PART(i) _Pragma("GCC unroll 3") for (int i = 0; (i) < PLANE_PARTS; (i)++)

/* Picks four of the eight lanes of two vectors. */
#ifdef __clang__
#define LANES_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_PICK(a, b, ...) __builtin_shuffle(a, b, (lanes){__VA_ARGS__})
#endif

/* Each lane gets that of the column three to its left, or to its right. */
INLINE lanes lanes_from_left(lanes v)
{
    return LANES_PICK((lanes){0}, v, 3, 4, 5, 6);
}

INLINE lanes lanes_from_right(lanes v)
{
    return LANES_PICK(v, (lanes){0}, 1, 2, 3, 4);
}

/* These four bring all lanes together. */
INLINE bool lanes_any(lanes v)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    return ((halves)(v | LANES_PICK(v, v, 2, 3, 0, 1)))[0] != 0;
}

INLINE uint32_t lanes_or(lanes v)
{
    v |= LANES_PICK(v, v, 2, 3, 0, 1);
    return (v | LANES_PICK(v, v, 1, 0, 3, 2))[0];
}

INLINE uint32_t lanes_and(lanes v)
{
    v &= LANES_PICK(v, v, 2, 3, 0, 1);
    return (v & LANES_PICK(v, v, 1, 0, 3, 2))[0];
}

INLINE uint32_t lanes_sum(lanes v)
{
    v += LANES_PICK(v, v, 2, 3, 0, 1);
    return (v + LANES_PICK(v, v, 1, 0, 3, 2))[0];
}

/* The number of the column in each lane of a part. */
INLINE lanes lanes_x(int part)
{
    return (lanes){0, 3, 6, 9} + (uint32_t)part;
}

/* Every bit of those lanes of a part that are column x, or are outside the field. */
INLINE lanes lanes_at(int part, int x)
{
    return (lanes)(lanes_x(part) == (uint32_t)x);
}

INLINE lanes lanes_outside(int part)
{
    return (lanes){0, 0, 0, part > 0 ? UINT32_MAX : 0};
}

INLINE uint32_t plane_column(const struct plane *plane, int x)
{
    return plane->parts[x % PLANE_PARTS][x / PLANE_PARTS];
}

INLINE void plane_add(struct plane *plane, int x, uint32_t bits)
{
    EACH_PART (i) {
        plane->parts[i] |= lanes_at(i, x) & bits;
    }
}

INLINE bool plane_any(struct plane plane)
{
    return lanes_any(plane.parts[0] | plane.parts[1] | plane.parts[2]);
}

/* The bits that any column has, and that all have. */
INLINE uint32_t plane_or(struct plane plane)
{
    return lanes_or(plane.parts[0] | plane.parts[1] | plane.parts[2]);
}

INLINE uint32_t plane_and(struct plane plane)
{
    return lanes_and(plane.parts[0] & plane.parts[1] & plane.parts[2]);
}

/* Bit x is set if column x has any of `bits`. */
INLINE uint32_t plane_columns_with(struct plane plane, uint32_t bits)
{
    EACH_PART (i) {
        plane.parts[i] = ~(lanes)((plane.parts[i] & bits) == 0) & (lanes){1, 8, 64, 512} << i;
    }
    return plane_or(plane);
}

/* How many bits each lane has, over all parts. */
INLINE lanes plane_counts(struct plane plane)
{
    lanes sum = {0};
    EACH_PART (i) {
        const lanes pairs = plane.parts[i] - (plane.parts[i] >> 1 & 0x55555555);
        sum += (pairs & 0x33333333) + (pairs >> 2 & 0x33333333);
    }
    sum = (sum & 0x0f0f0f0f) + (sum >> 4 & 0x0f0f0f0f);
    sum += sum >> 8;
    return (sum + (sum >> 16)) & 0xff;
}

INLINE int plane_count(struct plane plane)
{
    return (int)lanes_sum(plane_counts(plane));
}

/* The columns that come into view have the bits of `beyond`. */
INLINE struct wide_plane plane_widen(struct plane plane, uint32_t beyond)
{
    const lanes *parts = plane.parts;
    const lanes left = {beyond, 0, 0, 0};
    const lanes right = {0, 0, 0, beyond};
    return (struct wide_plane){{lanes_from_left(parts[1]) | left, lanes_from_left(parts[2]) | left,
                                parts[0], parts[1], parts[2], lanes_from_right(parts[0]) | right,
                                lanes_from_right(parts[1]) | right}};
}

/* The parts in which each column has what is `dx` to its right. */
INLINE const lanes *plane_at(const struct wide_plane *wide, int dx)
{
    return wide->parts + PLANE_MARGIN + dx;
}

#endif
