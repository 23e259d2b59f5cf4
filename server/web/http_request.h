/* Reading the head of an HTTP/1 request. Each function takes text that starts with a method and a
 * space, and holds a whole head. */
#ifndef SERVER_WEB_HTTP_REQUEST_H
#define SERVER_WEB_HTTP_REQUEST_H

#include "common/util/base.h"
#include "common/util/buffer.h"

enum {
    HTTP_VALUE_SIZE = 512
};

struct http_value {
    char text[HTTP_VALUE_SIZE];
};

/* Without its query. */
struct http_value http_request_path(const char *request);

/* With its question mark, or "". */
struct http_value http_request_query(const char *request);

/* The last header of that name, or "". With `last_item` it is only what follows the last comma.
 * One that is too long is cut. */
struct http_value http_request_header(const char *request, const char *name, bool last_item);

/* Appends a request for a WebSocket as libwebsockets is to see it: with only the headers of the
 * handshake, and with a query of ours. */
void http_request_reduce(const struct buffer *request, const char *query, struct buffer *out);

#endif
