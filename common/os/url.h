/* The web addresses by which people are invited, and by which a browser says where it is. */
#ifndef COMMON_OS_URL_H
#define COMMON_OS_URL_H

#include "common/limits.h"
#include "common/os/address.h"

struct url {
    bool is_https;
    struct address address; /* with the scheme's own port, unless it `has_port` */
    bool has_port;
    char folder[HOST_SIZE];        /* the page's: "/", or such as "/games/linefall/" */
    char room[NAME_BYTES_MAX + 1]; /* from its query, or "" */
};

/* Reads an http or https address. A path is a folder, whether or not it ends with a slash, but for
 * a last part that is the name of one of the pages. */
bool url_parse(const char *text, struct url *url, struct failure *why);

/* Reads a server's address, or an invitation to it: a URL or the command that a lobby shows. Where
 * an invitation leads to a proxy, the game is on its usual port, so that becomes the address's
 * first or spare one. `room` is left as it is unless the invitation names one. */
bool url_read_invitation(const char *pasted, struct address *address, char room[NAME_BYTES_MAX + 1],
                         struct failure *why);

/* The address of its folder, or "" if that is longer than a name may be. */
struct words url_format(const struct url *url);

/* The room that a query names, or "". The text may have more before the query. */
struct words url_read_room(const char *query);

#endif
