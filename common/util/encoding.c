#include "common/util/encoding.h"

#include <string.h>
#include <utf8proc.h>

#include "common/util/text.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00,
};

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

bool encoding_to_utf8(const char *bytes, size_t length, struct buffer *out, struct failure *why)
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
