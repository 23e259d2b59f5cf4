/* Requests for the page, whose answers are read as text. */
#ifndef TESTS_SUPPORT_HTTP_H
#define TESTS_SUPPORT_HTTP_H

#include "tests/support/client.h"

#define HOST "Host: 127.0.0.1:7719\r\n"
#define GET(path, headers) "GET " path " HTTP/1.1\r\n" headers "\r\n"

/* Sends it, and returns the client, which from now on only http_answer() reads. */
struct client *http_ask(struct client *client, const char *request);

/* All that comes until the server hangs up, or agrees to a WebSocket. Valid until the next call. */
const char *http_answer(struct client *client);

/* Both, on a new connection in clear. */
const char *http_fetch(int port, const char *request);

/* Fails the test unless the status is 200. */
const char *http_body(const char *response);

#endif
