#include "server/web/http_request.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *line)
{
    return strchr(line, '\n') + 1;
}

/* Where the blank line is. */
static const char *end_of_headers(const char *request)
{
    return strstr(request, "\r\n\r\n") + 2;
}

static struct http_value value_between(const char *start, const char *end)
{
    struct http_value value;
    start += strspn(start, " \t");
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    snprintf(value.text, sizeof value.text, "%.*s", max_int((int)(end - start), 0), start);
    return value;
}

struct http_value http_request_path(const char *request)
{
    const char *path = strchr(request, ' ') + 1;
    return value_between(path, path + strcspn(path, "? \r\n"));
}

struct http_value http_request_query(const char *request)
{
    const char *path = strchr(request, ' ') + 1;
    return value_between(path + strcspn(path, "? \r\n"), path + strcspn(path, " \r\n"));
}

struct http_value http_request_header(const char *request, const char *name, bool last_item)
{
    const char *start = "";
    const char *blank = end_of_headers(request);
    for (const char *line = next_line(request); line < blank; line = next_line(line)) {
        if (starts_with(line, name) && line[strlen(name)] == ':') {
            start = line + strlen(name) + 1;
        }
    }
    const char *end = start + strcspn(start, "\r\n");
    for (const char *at = start; last_item && at < end; at++) {
        start = *at == ',' ? at + 1 : start;
    }
    return value_between(start, end);
}

void http_request_reduce(const struct buffer *request, const char *query, struct buffer *out)
{
    buffer_print(out, "GET /ws?%s HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n", query);
    const char *blank = end_of_headers(request->bytes);
    for (const char *line = next_line(request->bytes); line < blank; line = next_line(line)) {
        if (starts_with(line, "Connection:") || starts_with(line, "Sec-WebSocket-")) {
            buffer_append(out, line, strcspn(line, "\r\n"));
            buffer_append_text(out, "\r\n");
        }
    }
    buffer_append(out, blank, request->length - (size_t)(blank - request->bytes));
}
