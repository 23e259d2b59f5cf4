#include "common/os/url.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/name.h"

enum {
    HTTP_PORT = 80,
    HTTPS_PORT = 443,
};

#define FOLDER_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._~-"

static bool read_authority(const char *text, size_t length, struct url *url, struct failure *why)
{
    char authority[ADDRESS_TEXT_SIZE];
    snprintf(authority, sizeof authority, "%.*s", (int)length, text);
    const char *colon = strrchr(authority, ':');
    url->has_port = colon && !strchr(colon, ']');
    if (!address_parse(authority, &url->address, why)) {
        return false;
    }
    if (!url->has_port) {
        url->address.port = url->is_https ? HTTPS_PORT : HTTP_PORT;
    }
    return true;
}

static bool read_folder(const char *path, size_t length, struct url *url, struct failure *why)
{
    static const char *const pages[] = {"/", "/watch", "/index.html", NULL};
    if (strspn(path, FOLDER_CHARACTERS) < length || length + 2 > sizeof url->folder) {
        return FAIL(why, "its path is too long, or has more than letters, digits and / . _ ~ -");
    }
    memcpy(url->folder, path, length);
    const char *last = strrchr(url->folder, '/');
    length = last && names_find(pages, last) >= 0 ? (size_t)(last - url->folder) : length;
    memcpy(url->folder + length, "/", sizeof "/");
    return true;
}

static void read_room(const char *query, struct url *url)
{
    const char *at = strstr(query, "?room=");
    at = at ? at : strstr(query, "&room=");
    at = at ? at + strlen("?room=") : "";
    for (size_t length = 0; *at && !strchr("&#", *at) && length < NAME_BYTES_MAX; at++) {
        char byte = (char)(*at == '+' ? ' ' : *at);
        if (*at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        url->room[length++] = byte;
    }
}

bool url_parse(const char *text, struct url *url, struct failure *why)
{
    *url = (struct url){.is_https = strncasecmp(text, "https://", strlen("https://")) == 0};
    if (!url->is_https && strncasecmp(text, "http://", strlen("http://")) != 0) {
        return FAIL(why, "'%.80s' must start with http:// or https://", text);
    }
    const char *authority = strchr(text, '/') + 2;
    const char *path = authority + strcspn(authority, "/?#");
    const char *query = path + strcspn(path, "?#");
    read_room(query, url);
    return read_authority(authority, (size_t)(path - authority), url, why) &&
           read_folder(path, (size_t)(query - path), url, why);
}

bool url_read_invitation(const char *text, struct address *address, char room[NAME_BYTES_MAX + 1],
                         struct failure *why)
{
    if (!strstr(text, "://")) {
        return address_parse(text, address, why);
    }
    struct url url;
    if (!url_parse(text, &url, why)) {
        return false;
    }
    if (url.room[0] && !name_check(url.room, ROOM_NAME_COLUMNS_MAX, why)) {
        failure_prefix(why, "the invitation's room: ");
        return false;
    }
    *address = url.address;
    if (url.address.port != DEFAULT_PORT) {
        address->port = url.has_port ? url.address.port : DEFAULT_PORT;
        address->spare_port = url.has_port ? DEFAULT_PORT : url.address.port;
    }
    if (url.room[0]) {
        memcpy(room, url.room, sizeof url.room);
    }
    return true;
}

void url_format(const struct url *url, char out[NAME_BYTES_MAX + 1])
{
    char authority[ADDRESS_TEXT_SIZE];
    address_format(&url->address, authority);
    if (url->address.port == (url->is_https ? HTTPS_PORT : HTTP_PORT)) {
        *strrchr(authority, ':') = '\0';
    }
    const int length = snprintf(out, NAME_BYTES_MAX + 1, "http%s://%s%s", url->is_https ? "s" : "",
                                authority, url->folder[1] ? url->folder : "");
    if (length > NAME_BYTES_MAX) {
        out[0] = '\0';
    }
}
