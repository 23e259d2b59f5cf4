#include "protocol/wire/room_link.h"

#include <ctype.h>
#include <string.h>

struct words room_link(const char *page, const char *room)
{
    struct words link = words_of("%s", page);
    if (*room) {
        link = words_of("%s%s?room=", page, page[strlen(page) - 1] == '/' ? "" : "/");
    }
    for (const unsigned char *at = (const unsigned char *)room; *at; at++) {
        const bool is_plain = *at < 0x80 && (isalnum(*at) || strchr("-_.", *at));
        link = is_plain ? words_of("%s%c", link.text, *at) : words_of("%s%%%02X", link.text, *at);
    }
    return link;
}
