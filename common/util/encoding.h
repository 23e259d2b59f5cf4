/* The encodings in which editors save text. */
#ifndef COMMON_UTIL_ENCODING_H
#define COMMON_UTIL_ENCODING_H

#include "common/util/base.h"
#include "common/util/buffer.h"

/* Appends the next run of a file to `out` as plain UTF-8, whichever way an editor saved it: UTF-8
 * or UTF-16 of either byte order, with or without a byte-order mark. Fails only on broken UTF-16.
 *
 * `encoding` starts as NULL, and the first run must be the whole file or at least three bytes. What
 * has been used is taken out of `raw`: all of the `last` run, and else all but half a character. */
bool encoding_convert(const char **encoding, struct buffer *raw, bool last, struct buffer *out,
                      struct failure *why);

#endif
