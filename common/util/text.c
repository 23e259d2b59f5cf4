#include "common/util/text.h"

#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

typedef int measure(int32_t character);

static bool ambiguous_wide;

bool text_is_utf8(const char *bytes, size_t length)
{
    const uint8_t *at = (const uint8_t *)bytes;
    const uint8_t *const end = at + length;
    while (at < end) {
        int32_t character = 0;
        const ptrdiff_t step = *at < 0x80 ? 1 : utf8proc_iterate(at, end - at, &character);
        if (step < 0) {
            return false;
        }
        at += step;
    }
    return true;
}

int32_t text_next(const char **text)
{
    int32_t character = 0;
    const ptrdiff_t step =
        utf8proc_iterate((const uint8_t *)*text, (ptrdiff_t)strnlen(*text, 4), &character);
    if (step < 0) {
        *text += 1;
        return REPLACEMENT_CHARACTER;
    }
    *text += step;
    return step ? character : 0;
}

size_t text_encode(int32_t character, char out[5])
{
    const size_t length = (size_t)utf8proc_encode_char(character, (uint8_t *)out);
    out[length] = '\0';
    return length;
}

static bool changes_direction(int32_t character)
{
    return character == 0x061C || character == 0x200E || character == 0x200F ||
           (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

bool text_character_is_safe(int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
           category != UTF8PROC_CATEGORY_ZP && !changes_direction(character);
}

int text_nominal_character_width(int32_t character)
{
    return utf8proc_charwidth(character);
}

void text_set_ambiguous_wide(bool wide)
{
    ambiguous_wide = wide;
}

/* The blocks in which Unicode leaves the width of some characters open. */
static bool may_be_ambiguous(int32_t character)
{
    return (character >= 0xA1 && character <= 0x45F) ||
           (character >= 0x2010 && character <= 0x2BFF) ||
           (character >= 0xE000 && character <= 0xF8FF) || character == REPLACEMENT_CHARACTER;
}

/* The vowels and final consonants of Hangul, which join the syllable before them. */
static bool is_joining_jamo(int32_t character)
{
    return (character >= 0x1160 && character <= 0x11FF) ||
           (character >= 0xD7B0 && character <= 0xD7FF);
}

/* Many terminals take all of this range for wide, with the few symbols in it that are not. */
static bool is_among_ideographs(int32_t character)
{
    return character >= 0x2E80 && character <= 0xA4CF;
}

int text_character_width(int32_t character)
{
    const int nominal = text_nominal_character_width(character);
    if (character < 0x80) {
        return nominal;
    }
    if (is_joining_jamo(character)) {
        return 0;
    }
    const bool may_be_wide =
        is_among_ideographs(character) || (ambiguous_wide && may_be_ambiguous(character));
    if (nominal == 1 && may_be_wide) {
        return 2;
    }
    /* Spacing marks, such as Devanagari's vowel signs, take a column of their own. */
    const bool spacing = utf8proc_category(character) == UTF8PROC_CATEGORY_MC;
    const int width = nominal == 0 && spacing ? 1 : nominal;
    const int system_width = wcwidth((wchar_t)character);
    return system_width > width ? system_width : width;
}

static int width_by(measure *width_of, const char *text)
{
    int width = 0;
    while (*text) {
        width += width_of(text_next(&text));
    }
    return width;
}

static size_t fit_by(measure *width_of, const char *text, int columns, size_t bytes)
{
    size_t fitting = 0;
    for (const char *at = text; *at; fitting = (size_t)(at - text)) {
        columns -= width_of(text_next(&at));
        if (columns < 0 || (size_t)(at - text) > bytes) {
            break;
        }
    }
    return fitting;
}

int text_width(const char *text)
{
    return width_by(text_character_width, text);
}

int text_nominal_width(const char *text)
{
    return width_by(text_nominal_character_width, text);
}

size_t text_fit(const char *text, int columns, size_t bytes)
{
    return fit_by(text_character_width, text, columns, bytes);
}

size_t text_nominal_fit(const char *text, int columns, size_t bytes)
{
    return fit_by(text_nominal_character_width, text, columns, bytes);
}

void text_copy_safe(char *out, size_t size, const char *text)
{
    size_t used = 0;
    for (; *text >= ' ' && *text <= '~' && used + 1 < size; text++) { /* most text, quickly */
        out[used++] = *text;
    }
    while (*text) {
        const int32_t character = text_next(&text);
        char encoded[5];
        const size_t length =
            text_encode(text_character_is_safe(character) ? character : '?', encoded);
        if (used + length >= size) {
            break;
        }
        memcpy(out + used, encoded, length);
        used += length;
    }
    out[used] = '\0';
}
