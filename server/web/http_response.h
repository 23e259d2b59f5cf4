/* Our HTTP responses. Each is the last on its connection. */
#ifndef SERVER_WEB_HTTP_RESPONSE_H
#define SERVER_WEB_HTTP_RESPONSE_H

#include <stdbool.h>

#include "common/util/buffer.h"

enum http_code {
    HTTP_OK = 200,
    HTTP_MOVED = 302,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TIMEOUT = 408,
    HTTP_TOO_LARGE = 431,
};

struct http_response {
    enum http_code status;
    const char *path; /* its ending gives the body's type */
    const void *body;
    size_t size;
    bool gzipped;
    const char *cookie;   /* to set, or NULL */
    const char *location; /* to send the browser to, or NULL */
};

/* Each appends a response. One to a HEAD request is `head_only`. A refusal says why in plain
 * text. */
void http_response_write(const struct http_response *response, bool head_only, struct buffer *out);
void http_response_refusal(enum http_code status, const char *why, bool head_only,
                           struct buffer *out);

#endif
