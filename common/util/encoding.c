#include "common/util/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* Takes any byte-order mark out of `raw`. Our files start with ASCII, so UTF-16 without a mark
 * shows itself by a zero byte. */
static const char *identify(struct buffer *raw)
{
    static const char *const marks[][2] = {
        {"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}};
    for (int i = 0; i < COUNT_OF(marks); i++) {
        const size_t length = strlen(marks[i][0]);
        if (raw->length >= length && memcmp(raw->bytes, marks[i][0], length) == 0) {
            buffer_consume(raw, length);
            return marks[i][1];
        }
    }
    if (raw->length < 2 || !raw->bytes[0] == !raw->bytes[1]) {
        return "UTF-8";
    }
    return raw->bytes[0] ? "UTF-16LE" : "UTF-16BE";
}

bool encoding_convert(const char **encoding, struct buffer *raw, bool last, struct buffer *out,
                      struct failure *why)
{
    *encoding = *encoding ? *encoding : identify(raw);
    buffer_reserve(out, raw->length);
    if (strcmp(*encoding, "UTF-8") == 0 || raw->length == 0) { /* each reader checks that itself */
        buffer_append(out, raw->bytes, raw->length);
        buffer_truncate(raw, 0);
        return true;
    }
    iconv_t converter = iconv_open("UTF-8", *encoding);
    if ((intptr_t)converter == -1) {
        return FAIL(why, "this system cannot read %s", *encoding);
    }
    size_t unread = raw->length;
    size_t space = 2 * raw->length;
    char *text = must_alloc(1, space);
    char *from = raw->bytes;
    char *to = text;
    const bool is_sound =
        iconv(converter, &from, &unread, &to, &space) != (size_t)-1 || (errno == EINVAL && !last);
    iconv_close(converter);
    buffer_append(out, text, (size_t)(to - text));
    buffer_consume(raw, raw->length - unread);
    free(text);
    return is_sound || FAIL(why, "its UTF-16 is broken");
}
