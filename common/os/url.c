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
    INVITATION_BYTES_MAX = 1024,
};

#define ROOM_FLAG " --room "
#define BLANKS " \t\r\n"
#define FOLDER_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._~-"

static bool read_authority(const char *text, size_t length, struct url *url, struct failure *why)
{
    const struct words authority = words_of("%.*s", (int)length, text);
    const char *colon = strrchr(authority.text, ':');
    url->has_port = colon && !strchr(colon, ']');
    if (!address_parse(authority.text, &url->address, why)) {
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

struct words url_read_room(const char *query)
{
    struct words room = {""};
    const char *at = strstr(query, "?room=");
    at = at ? at : strstr(query, "&room=");
    at = at ? at + strlen("?room=") : "";
    for (size_t length = 0; *at && !strchr("&#", *at) && length < NAME_BYTES_MAX; at++) {
        char byte = (char)(*at == '+' ? ' ' : *at);
        if (*at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        room.text[length++] = byte;
    }
    return room;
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
    COPY_TEXT(url->room, url_read_room(query).text);
    return read_authority(authority, (size_t)(path - authority), url, why) &&
           read_folder(path, (size_t)(query - path), url, why);
}

/* Leaves the address alone, as it would be typed after the command. */
static void trim(const char *pasted, char *out, size_t size)
{
    static const char command[] = "linefall join ";
    pasted += strspn(pasted, BLANKS);
    pasted += strncmp(pasted, command, strlen(command)) == 0 ? strlen(command) : 0;
    size_t length = strlen(pasted);
    while (length > 0 && strchr(BLANKS, pasted[length - 1])) {
        length--;
    }
    snprintf(out, size, "%.*s", (int)length, pasted);
}

bool url_read_invitation(const char *pasted, struct address *address, char room[NAME_BYTES_MAX + 1],
                         struct failure *why)
{
    char whole[INVITATION_BYTES_MAX] = "http://";
    char *text = whole + strlen(whole);
    trim(pasted, text, sizeof whole - strlen(whole));
    struct url url = {0};
    char *flag = strstr(text, ROOM_FLAG);
    if (flag) { /* which a shell would have taken off */
        *flag = '\0';
        const char *name = flag + strlen(ROOM_FLAG);
        const int quotes = *name == '\'' && strlen(name) > 1;
        snprintf(url.room, sizeof url.room, "%.*s", (int)strlen(name) - 2 * quotes, name + quotes);
    }
    const bool is_url = strchr(text, '/');
    if (!(is_url ? url_parse(strstr(text, "://") ? text : whole, &url, why)
                 : address_parse(text, &url.address, why))) {
        return false;
    }
    if (url.room[0] && !name_check(url.room, ROOM_NAME_COLUMNS_MAX, why)) {
        return FAIL_IN(why, "the invitation's room: ");
    }
    *address = url.address;
    if (is_url && url.address.port != DEFAULT_PORT) {
        address->port = url.has_port ? url.address.port : DEFAULT_PORT;
        address->spare_port = url.has_port ? DEFAULT_PORT : url.address.port;
    }
    if (url.room[0]) {
        memcpy(room, url.room, sizeof url.room);
    }
    return true;
}

struct words url_format(const struct url *url)
{
    struct words authority = address_format(&url->address);
    if (url->address.port == (url->is_https ? HTTPS_PORT : HTTP_PORT)) {
        *strrchr(authority.text, ':') = '\0';
    }
    const struct words whole = words_of("http%s://%s%s", url->is_https ? "s" : "", authority.text,
                                        url->folder[1] ? url->folder : "");
    return strlen(whole.text) > NAME_BYTES_MAX ? (struct words){""} : whole;
}
