/* Which key was last met at each address, as ssh keeps it: one "ADDRESS FINGERPRINT" a line, and
 * the last one for an address counts. These calls block. */
#ifndef CLIENT_NET_KNOWN_SERVERS_H
#define CLIENT_NET_KNOWN_SERVERS_H

#include "common/util/base.h"

enum acquaintance {
    SERVER_IS_NEW,
    SERVER_IS_KNOWN,
    SERVER_HAS_CHANGED, /* or the file is there and cannot be read */
};

/* Each sets `trouble` if the file is there and cannot be used. */
enum acquaintance known_servers_look_up(const char *address, const char *key,
                                        struct failure *trouble);

/* Where there is no home to write to, every server stays new. */
void known_servers_remember(const char *address, const char *key, struct failure *trouble);

#endif
