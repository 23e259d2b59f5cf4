/* What libwebsockets is shown of a request. It refuses, in words of its own, a query that it cannot
 * decode and an upgrade that it does not know, so it gets only the parts that we use. */
#ifndef SERVER_WEB_HTTP_REQUEST_H
#define SERVER_WEB_HTTP_REQUEST_H

#include <stdbool.h>

#include "common/util/buffer.h"

/* `request` starts with a method and a space, and holds a whole HTTP/1 head. Appends it without its
 * query and its unused headers. Returns false if its path has a character that none of ours has. */
bool http_request_reduce(const struct buffer *request, struct buffer *out);

#endif
