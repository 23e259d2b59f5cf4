#include "tests/support/http.h"

struct client *http_ask(struct client *client, const char *request)
{
    client->stalled = true;
    client_send_bytes(client, request, strlen(request));
    return client;
}

const char *http_answer(struct client *client)
{
    static struct buffer answer;
    buffer_reserve(&answer, 0);
    buffer_truncate(&answer, 0);
    WAIT_UNTIL(
        (client_read(client, &answer), client->closed || strstr(answer.bytes, "HTTP/1.1 101")));
    return answer.bytes;
}

const char *http_fetch(int port, const char *request)
{
    return http_answer(http_ask(client_connect(port), request));
}

const char *http_body(const char *response)
{
    assert_contains(response, "HTTP/1.1 200 OK\r\n");
    return strstr(response, "\r\n\r\n") + 4;
}
