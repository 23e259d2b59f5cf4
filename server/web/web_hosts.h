/* Which Host and Origin a request may name.
 *
 * Any site that a guest has open can make their browser call us. It gives itself away by its
 * Origin, unless it has pointed its own name at our address. So the Host must also be one that no
 * stranger controls. */
#ifndef SERVER_WEB_WEB_HOSTS_H
#define SERVER_WEB_WEB_HOSTS_H

#include <stdbool.h>

#include "common/os/address.h"
#include "common/os/flags.h"

struct web_hosts {
    char machine[HOST_SIZE];        /* this machine's name */
    const struct flag_words *extra; /* from --web-host */
};

void web_hosts_init(struct web_hosts *hosts, const struct flag_words *extra);

/* `host` is the header, with any port. It may be an IP address, localhost, an extra name, or the
 * machine's name: whole, short, or short with ".local". */
bool web_hosts_allow(const struct web_hosts *hosts, const char *host);

/* A program that is not a browser sends no Origin, which is given here as "". */
bool web_origin_matches(const char *origin, const char *host);

#endif
