/* The encodings in which editors save text, and base64. */
#ifndef COMMON_UTIL_ENCODING_H
#define COMMON_UTIL_ENCODING_H

#include "common/util/base.h"
#include "common/util/buffer.h"

enum encoding {
    ENCODING_UNKNOWN, /* nothing has been read yet */
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
};

/* Converts the next run of a file, as encoding_to_utf8() does the whole. It takes what it has used
 * out of `raw`, which leaves only half a character, and nothing of the `last` run. The first run
 * must be the whole file or at least three bytes. */
bool encoding_convert(enum encoding *encoding, struct buffer *raw, bool last, struct buffer *out,
                      struct failure *why);

/* Appends a file's contents to `out` as plain UTF-8, whichever way an editor saved it: UTF-8 or
 * UTF-16 of either byte order, with or without a byte-order mark. Fails only on broken UTF-16. */
bool encoding_to_utf8(const char *bytes, size_t length, struct buffer *out, struct failure *why);

void encoding_append_base64(struct buffer *out, const char *text);

#endif
