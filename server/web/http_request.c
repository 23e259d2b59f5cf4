#include "server/web/http_request.h"

#include <string.h>
#include <strings.h>

#include "common/util/base.h"

#define PATH_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._-"

/* How the line of each header that we use begins. */
static const char *const used_headers[] = {
    "Host:", "Origin:", "Accept-Encoding:", "Connection:", "Sec-WebSocket-",
};

/* What follows `start` and any blanks, or NULL if `text` does not begin with it in either case. */
static const char *after(const char *text, const char *start)
{
    const size_t length = strlen(start);
    return strncasecmp(text, start, length) == 0 ? text + length + strspn(text + length, " \t")
                                                 : NULL;
}

/* An upgrade to anything but a WebSocket is an offer that we may ignore. */
static bool is_used(const char *line)
{
    for (int i = 0; i < COUNT_OF(used_headers); i++) {
        if (after(line, used_headers[i])) {
            return true;
        }
    }
    const char *upgrade = after(line, "Upgrade:");
    return upgrade && after(upgrade, "websocket\r");
}

/* Appends the line that starts at `text`. */
static void append_line(struct buffer *out, const char *text)
{
    buffer_append(out, text, strcspn(text, "\r\n"));
    buffer_append_text(out, "\r\n");
}

bool http_request_reduce(const struct buffer *request, struct buffer *out)
{
    const char *start = request->bytes;
    const char *path = strchr(start, ' ') + 1;
    const char *path_end = path + strspn(path, PATH_CHARACTERS);
    if (*path != '/' || (*path_end != '?' && *path_end != ' ')) {
        return false;
    }
    buffer_append(out, start, (size_t)(path_end - start));
    append_line(out, strstr(path_end, " HTTP/1."));

    const char *blank = strstr(start, "\r\n\r\n") + 2;
    for (const char *line = strchr(start, '\n') + 1; line < blank; line = strchr(line, '\n') + 1) {
        if (is_used(line)) {
            append_line(out, line);
        }
    }
    buffer_append(out, blank, request->length - (size_t)(blank - start));
    return true;
}
