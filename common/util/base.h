/* Small helpers that every layer uses: arrays, numbers, text, name tables, memory and failures. */
#ifndef COMMON_UTIL_BASE_H
#define COMMON_UTIL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* Steps up or down as far as an end, and from there round to the other. */
static inline int step_around(int value, int step, int low, int high)
{
    if (step < 0) {
        return value <= low ? high : max_int(value + step, low);
    }
    return value >= high ? low : min_int(value + step, high);
}

/* Short text that is passed by value, and cut if it is too long. Where a call returns it, `.text`
 * lasts only to the end of that statement: `puts(figure_clock(ticks).text)`. */
struct words {
    char text[1024];
};

struct words words_of(const char *format, ...) PRINTF_LIKE(1, 2);
#define FORMAT(...) words_of(__VA_ARGS__).text

void copy_text(char *out, size_t size, const char *text); /* cut to fit */
#define COPY_TEXT(array, text) copy_text(array, sizeof(array), text)

/* A name table spells an enum's values in order and ends with NULL. Returns the value that `name`
 * spells, or -1. */
int names_find(const char *const *names, const char *name);

/* "a, b or c" */
struct words names_join(const char *const *names);

/* Reads plain decimal digits that fit 64 bits: no sign, no spaces. */
bool decimal_parse(const char *text, uint64_t *value);

/* Every allocation has a stated bound, so running out of memory is not worth recovering from:
 * these say so and exit instead of returning NULL. Release with free(). */
__attribute__((returns_nonnull)) void *must_alloc(size_t count, size_t size); /* zeroed */
__attribute__((returns_nonnull)) void *must_resize(void *memory, size_t count, size_t size);
/* For an array that starts as NULL and is only ever grown by this: makes room after `count` items.
 */
__attribute__((returns_nonnull)) void *must_grow(void *memory, int32_t count, size_t size);
__attribute__((returns_nonnull)) char *must_copy(const char *text);

/* Why something was refused, in words for a person. A caller that does not care passes NULL. */
struct failure {
    char text[512];
};

void failure_put(struct failure *why, const char *text);
#define failure_set(why, ...) failure_put(why, FORMAT(__VA_ARGS__))

/* Puts context, such as a file and line, in front of the words already there. */
#define failure_prefix(why, ...) failure_set(why, "%s%s", FORMAT(__VA_ARGS__), failure_text(why))

static inline const char *failure_text(const struct failure *why)
{
    return why ? why->text : "";
}

/* For `return FAIL(why, "...")`, or `return read(why) || FAIL_IN(why, "line %d: ", line)`. */
#define FAIL(why, ...) (failure_set(why, __VA_ARGS__), false)
#define FAIL_IN(why, ...) (failure_prefix(why, __VA_ARGS__), false)

#endif
