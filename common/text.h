/* People's text: what may be a name or a chat line, how wide it is, and how to show it safely.
 * All text is UTF-8. A character is *unsafe* if it is a control, a line or paragraph separator,
 * or changes the writing direction. */
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include "common/base.h"
#include "common/buffer.h"
#include "common/limits.h"

/* Enough for any valid name after text_fold(). */
enum {
    FOLDED_NAME_SIZE = 3 * NAME_BYTES_MAX + 1
};

bool text_is_utf8(const char *bytes, size_t length);

/* Decodes the character at `*text` and steps past it. Returns 0, without stepping, at the end.
 * A byte that is not UTF-8 reads as U+FFFD. */
int32_t text_next(const char **text);

/* Writes a character and a NUL, and returns the character's length in bytes. */
size_t text_encode(int32_t character, char out[5]);

bool text_character_is_safe(int32_t character);

/* Terminal columns: 0 for a combining mark, 2 for a wide character. */
int text_character_width(int32_t character);
int text_width(const char *text);

/* The length in bytes of the longest run of whole characters at the start of `text` that fits
 * both limits. */
size_t text_fit(const char *text, int columns, size_t bytes);

/* Copies whole characters while they fit, with '?' for each unsafe one. */
void text_copy_safe(char *out, size_t size, const char *text);

bool text_check_name(const char *name, int columns_max, struct failure *why);
bool text_check_chat(const char *text, struct failure *why);

/* The form in which names are compared: case-folded and composed. */
void text_fold(const char *name, char out[FOLDED_NAME_SIZE]);

/* A digest under which names that fold alike are equal. */
uint64_t text_key(const char *name);

/* Appends a file's contents to `out` as plain UTF-8, whichever way an editor saved it: UTF-8 or
 * UTF-16 of either byte order, with or without a byte-order mark. Fails only on broken UTF-16. */
bool text_from_file(const char *bytes, size_t length, struct buffer *out, struct failure *why);

#endif
