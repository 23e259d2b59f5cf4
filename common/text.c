#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/hash.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00,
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

static bool check_characters(const char *text, struct failure *why)
{
    if (!text_is_utf8(text, strlen(text))) {
        return FAIL(why, "is not valid UTF-8");
    }
    bool visible = false;
    while (*text) {
        const int32_t character = text_next(&text);
        if (!text_character_is_safe(character)) {
            return FAIL(why, "holds a control or direction character (U+%04X)",
                        (unsigned)character);
        }
        visible |= text_character_width(character) > 0 &&
                   utf8proc_category(character) != UTF8PROC_CATEGORY_ZS;
    }
    return visible || FAIL(why, "is empty");
}

bool text_check_name(const char *name, int columns_max, struct failure *why)
{
    if (strlen(name) > NAME_BYTES_MAX) {
        return FAIL(why, "the name is longer than %d bytes", NAME_BYTES_MAX);
    }
    if (!check_characters(name, why)) {
        failure_prefix(why, "the name ");
        return false;
    }
    if (text_width(name) > columns_max) {
        return FAIL(why, "the name is wider than %d columns", columns_max);
    }
    return true;
}

bool text_check_chat(const char *text, struct failure *why)
{
    if (!check_characters(text, why)) {
        failure_prefix(why, "the text ");
        return false;
    }
    for (int count = 1; text_next(&text); count++) {
        if (count > CHAT_CHARACTERS_MAX) {
            return FAIL(why, "the text is longer than %d characters", CHAT_CHARACTERS_MAX);
        }
    }
    return true;
}

void text_fold(const char *name, char out[FOLDED_NAME_SIZE])
{
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_IGNORE);
    text_copy_safe(out, FOLDED_NAME_SIZE, folded ? (const char *)folded : name);
    free(folded);
}

uint64_t text_key(const char *name)
{
    char folded[FOLDED_NAME_SIZE];
    text_fold(name, folded);
    return hash_text(HASH_START, folded);
}

static int32_t utf16_unit(const uint8_t *at, bool big_endian)
{
    return big_endian ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
}

static bool from_utf16(const uint8_t *bytes, size_t length, bool big_endian, struct buffer *out)
{
    for (size_t at = 0; at + 1 < length; at += 2) {
        int32_t character = utf16_unit(bytes + at, big_endian);
        if ((character & SURROGATE_MASK) == HIGH_SURROGATE && at + 3 < length) {
            at += 2;
            const int32_t low = utf16_unit(bytes + at, big_endian);
            if ((low & SURROGATE_MASK) != LOW_SURROGATE) {
                return false;
            }
            character = 0x10000 + ((character - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
        }
        if (!utf8proc_codepoint_valid(character)) {
            return false;
        }
        if (at > 0 || character != BYTE_ORDER_MARK) {
            char encoded[5];
            buffer_append(out, encoded, text_encode(character, encoded));
        }
    }
    return length % 2 == 0;
}

bool text_from_file(const char *bytes, size_t length, struct buffer *out, struct failure *why)
{
    const uint8_t *raw = (const uint8_t *)bytes;
    buffer_reserve(out, length);
    /* Our files start with ASCII, so UTF-16 without a mark shows itself by a zero byte. */
    for (int big_endian = 0; length >= 2 && big_endian <= 1; big_endian++) {
        const int32_t first = utf16_unit(raw, big_endian);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
            return from_utf16(raw, length, big_endian, out) || FAIL(why, "its UTF-16 is broken");
        }
    }
    if (length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) {
        buffer_append(out, bytes + 3, length - 3);
    } else {
        buffer_append(out, bytes, length);
    }
    return true;
}
