#include "server/web/http_response.h"

#include <string.h>
#include <time.h>

#include "common/util/base.h"

/* The page may load only our own files, and may neither make markup from text nor be framed. */
#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "                 \
    "frame-ancestors 'none'; require-trusted-types-for 'script'"

static const char *reason_of(enum http_code status)
{
    switch (status) {
    case HTTP_OK:
        return "OK";
    case HTTP_BAD_REQUEST:
        return "Bad Request";
    case HTTP_FORBIDDEN:
        return "Forbidden";
    case HTTP_NOT_FOUND:
        return "Not Found";
    case HTTP_BAD_METHOD:
        return "Method Not Allowed";
    case HTTP_MOVED:
        return "Found";
    case HTTP_TIMEOUT:
        return "Request Timeout";
    case HTTP_TOO_LARGE:
        return "Request Header Fields Too Large";
    }
    return "";
}

static const char *type_of(const char *path)
{
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && i < COUNT_OF(types); i++) {
        if (strcmp(ending, types[i].ending) == 0) {
            return types[i].type;
        }
    }
    return "text/plain; charset=utf-8";
}

void http_response_write(const struct http_response *response, bool head_only, struct buffer *out)
{
    const time_t now = time(NULL);
    struct tm utc = {0};
    char date[64];
    gmtime_r(&now, &utc);
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT", &utc); /* LC_TIME is never set */
    buffer_print(out,
                 "HTTP/1.1 %d %s\r\n"
                 "Date: %s\r\n"
                 "Content-Type: %s\r\n"
                 "Content-Length: %zu\r\n"
                 "%s"
                 "Vary: Accept-Encoding\r\n"
                 "Content-Security-Policy: " POLICY "\r\n"
                 "X-Content-Type-Options: nosniff\r\n"
                 "Cache-Control: no-cache\r\n"
                 "Allow: GET, HEAD\r\n"
                 "Connection: close\r\n",
                 (int)response->status, reason_of(response->status), date, type_of(response->path),
                 response->size, response->gzipped ? "Content-Encoding: gzip\r\n" : "");
    if (response->cookie) {
        buffer_print(out, "Set-Cookie: %s\r\nCache-Control: no-store\r\n", response->cookie);
    }
    if (response->location) {
        buffer_print(out, "Location: %s\r\n", response->location);
    }
    buffer_append_text(out, "\r\n");
    if (!head_only) {
        buffer_append(out, response->body, response->size);
    }
}

void http_response_refusal(enum http_code status, const char *why, bool head_only,
                           struct buffer *out)
{
    const struct words line = words_of("%s\n", why);
    const struct http_response refusal = {
        .status = status, .path = "", .body = line.text, .size = strlen(line.text)};
    http_response_write(&refusal, head_only, out);
}
