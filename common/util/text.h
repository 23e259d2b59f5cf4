/* UTF-8 text: its characters, how wide it is, and how to show it safely. A character is *unsafe*
 * if it is a control, a line or paragraph separator, or changes the writing direction. */
#ifndef COMMON_UTIL_TEXT_H
#define COMMON_UTIL_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool text_is_utf8(const char *bytes, size_t length);

/* Decodes the character at `*text` and steps past it. Returns 0, without stepping, at the end.
 * A byte that is not UTF-8 reads as U+FFFD. */
int32_t text_next(const char **text);

/* Writes a character and a NUL, and returns the character's length in bytes. */
size_t text_encode(int32_t character, char out[5]);

bool text_character_is_safe(int32_t character);

/* The columns to leave for a character on a terminal: 0 for a combining mark, 2 for a wide
 * character. Where Unicode's tables and this system's differ, it is the larger. */
int text_character_width(int32_t character);
int text_width(const char *text);

/* The length in bytes of the longest run of whole characters at the start of `text` that fits
 * both limits. */
size_t text_fit(const char *text, int columns, size_t bytes);

/* Some terminals give two columns to many accented, Greek and Cyrillic letters and to symbols.
 * Like the locale, this holds for the whole process. */
void text_set_ambiguous_wide(bool wide);

/* The same three by a measure that no locale or terminal changes. Limits on names use these, as
 * both ends of a connection must agree on them. */
int text_nominal_character_width(int32_t character);
int text_nominal_width(const char *text);
size_t text_nominal_fit(const char *text, int columns, size_t bytes);

/* Copies whole characters while they fit, with '?' for each unsafe one. */
void text_copy_safe(char *out, size_t size, const char *text);

#endif
