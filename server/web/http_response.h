/* Our HTTP responses. Each is the last on its connection. */
#ifndef SERVER_WEB_HTTP_RESPONSE_H
#define SERVER_WEB_HTTP_RESPONSE_H

#include <stdbool.h>

#include "common/util/buffer.h"

enum http_code {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TIMEOUT = 408,
    HTTP_TOO_LARGE = 431,
};

/* Appends the head for a body of `size` bytes, whose type follows from the ending of `path`. */
void http_response_head(enum http_code status, const char *path, size_t size, bool gzipped,
                        struct buffer *out);

/* Appends a whole response that says why in plain text. */
void http_response_refusal(enum http_code status, const char *why, struct buffer *out);

#endif
