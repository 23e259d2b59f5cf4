/* Cuts a stream of bytes into lines that end in LF or CRLF. It holds memory only while part of a
 * line is waiting. Start with `(struct framing){.limit = N}`. */
#ifndef COMMON_UTIL_FRAMING_H
#define COMMON_UTIL_FRAMING_H

#include "common/util/buffer.h"

struct framing {
    struct buffer input; /* append what arrives to this */
    size_t taken;        /* bytes of `input` already handed out */
    size_t searched;     /* bytes of `input` known to hold no further LF */
    size_t limit;        /* on a line's length, without its ending */
};

enum framing_status {
    FRAMING_LINE,
    FRAMING_NEED_MORE,
    FRAMING_TOO_LONG, /* reported as soon as it is certain; the stream is then of no further use */
};

/* Takes the next line. It is followed by a NUL and valid until the framing is next used. A blank
 * line has length 0. */
enum framing_status framing_next(struct framing *framing, const char **line, size_t *length);

void framing_free(struct framing *framing);

#endif
