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
        char encoded[5];
        buffer_append(out, encoded, text_encode(character, encoded));
    }
    return length % 2 == 0;
}

/* Takes any byte-order mark out of `raw`. */
static enum encoding detect(struct buffer *raw)
{
    /* Our files start with ASCII, so UTF-16 without a mark shows itself by a zero byte. */
    for (int big_endian = 0; raw->length >= 2 && big_endian <= 1; big_endian++) {
        const int32_t first = utf16_unit((const uint8_t *)raw->bytes, big_endian);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
            buffer_consume(raw, first == BYTE_ORDER_MARK ? 2 : 0);
            return big_endian ? ENCODING_UTF16_BIG : ENCODING_UTF16_LITTLE;
        }
    }
    if (raw->length >= 3 && memcmp(raw->bytes, "\xEF\xBB\xBF", 3) == 0) {
        buffer_consume(raw, 3);
    }
    return ENCODING_UTF8;
}

/* The length without a character that is cut off at the end. */
static size_t whole_utf16(const uint8_t *bytes, size_t length, bool big_endian)
{
    length -= length % 2;
    const bool cut = length > 0 && (utf16_unit(bytes + length - 2, big_endian) & SURROGATE_MASK) ==
                                       HIGH_SURROGATE;
    return cut ? length - 2 : length;
}

bool encoding_convert(enum encoding *encoding, struct buffer *raw, bool last, struct buffer *out,
                      struct failure *why)
{
    if (*encoding == ENCODING_UNKNOWN) {
        *encoding = detect(raw);
    }
    const uint8_t *bytes = (const uint8_t *)raw->bytes;
    const bool big_endian = *encoding == ENCODING_UTF16_BIG;
    size_t used = raw->length;
    buffer_reserve(out, used);
    if (*encoding == ENCODING_UTF8) {
        buffer_append(out, bytes, used);
    } else {
        used = last ? used : whole_utf16(bytes, used, big_endian);
        if (!from_utf16(bytes, used, big_endian, out)) {
            return FAIL(why, "its UTF-16 is broken");
        }
    }
    buffer_consume(raw, used);
    return true;
}

bool encoding_to_utf8(const char *bytes, size_t length, struct buffer *out, struct failure *why)
{
    enum encoding encoding = ENCODING_UNKNOWN;
    struct buffer raw = {0};
    buffer_append(&raw, bytes, length);
    const bool converted = encoding_convert(&encoding, &raw, true, out, why);
    buffer_free(&raw);
    return converted;
}

void encoding_append_base64(struct buffer *out, const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    while (*text) {
        uint32_t group = 0;
        int bytes = 0;
        for (; bytes < 3 && *text; bytes++) {
            group |= (uint32_t)(uint8_t)*text++ << (16 - 8 * bytes);
        }
        for (int i = 0; i < 4; i++) {
            buffer_append(out, i <= bytes ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
}
