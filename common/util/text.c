#include "common/util/text.h"

#include <string.h>
#include <utf8proc.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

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

int text_character_width(int32_t character)
{
    return utf8proc_charwidth(character);
}

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        width += text_character_width(text_next(&text));
    }
    return width;
}

size_t text_fit(const char *text, int columns, size_t bytes)
{
    size_t fitting = 0;
    for (const char *at = text; *at; fitting = (size_t)(at - text)) {
        columns -= text_character_width(text_next(&at));
        if (columns < 0 || (size_t)(at - text) > bytes) {
            break;
        }
    }
    return fitting;
}

void text_copy_safe(char *out, size_t size, const char *text)
{
    size_t used = 0;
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
