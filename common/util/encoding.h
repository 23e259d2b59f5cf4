/* The encodings in which editors save text. */
#ifndef COMMON_UTIL_ENCODING_H
#define COMMON_UTIL_ENCODING_H

#include "common/util/base.h"
#include "common/util/buffer.h"

/* Appends a file's contents to `out` as plain UTF-8, whichever way an editor saved it: UTF-8 or
 * UTF-16 of either byte order, with or without a byte-order mark. Fails only on broken UTF-16. */
bool encoding_to_utf8(const char *bytes, size_t length, struct buffer *out, struct failure *why);

#endif
