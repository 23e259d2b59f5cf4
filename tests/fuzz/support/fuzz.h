/* What the fuzz targets share. Each C file directly in tests/fuzz is a libFuzzer target, and its
 * seeds and kept findings are in tests/fuzz/corpus/NAME. */
#ifndef TESTS_FUZZ_SUPPORT_FUZZ_H
#define TESTS_FUZZ_SUPPORT_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/util/base.h"
#include "common/util/framing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the run as a finding unless the condition holds. The rest is a format and its values. */
#define FUZZ_REQUIRE(condition, ...) ((condition) ? (void)0 : fuzz_fail(__VA_ARGS__))
_Noreturn void fuzz_fail(const char *format, ...) PRINTF_LIKE(1, 2);

/* Declares a function that the product calls in place of `name`, or the function that it replaces:
 *     int quiet_puts(const char *text) STANDS_IN_FOR(puts);
 *     int real_puts(const char *text) IS_THE_REAL(puts);
 * The build finds these by their symbols, and tells the linker. */
#define STANDS_IN_FOR(name) __asm__("__wrap_" #name)
#define IS_THE_REAL(name) __asm__("__real_" #name)

/* The input, for framing_next() and then framing_free(). Its last line needs no ending. */
struct framing fuzz_lines(const uint8_t *data, size_t size);

/* One line of a conversation: a verb, a digit and the rest, as in `>2{"type":"leave"}`. */
struct cue {
    char verb;
    int digit;        /* 0 to 9 */
    const char *text; /* a NUL follows it */
    size_t length;
};

bool fuzz_next_cue(struct framing *lines, struct cue *cue);

/* Takes a first cue `o0LETTERS`, and returns the letters, or "" if the input starts otherwise. */
const char *fuzz_take_options(struct framing *lines);

/* Appends the cue's text with each \n, \r and \xNN in it as that byte. */
void fuzz_cue_bytes(const struct cue *cue, struct buffer *out);

/* The cue's text as a number from 0 to `max`. */
int fuzz_cue_number(const struct cue *cue, int max);

/* Requires text that can go to a terminal as it is. */
void fuzz_require_safe(const char *text);

/* Makes a new temporary folder the working directory, HOME, PATH and the XDG folders, so that an
 * input can neither touch the user's files nor start a program. The folder is in memory if the
 * system has such a place. Leaving removes it. */
void fuzz_enter_scratch(void);
void fuzz_leave_scratch(void);

#endif
