/* Which key a server must prove, and what is then shown to it. Nothing secret is sent as it is, but
 * in a form that is good only at the server that gets it. */
#ifndef CLIENT_NET_TRUST_H
#define CLIENT_NET_TRUST_H

#include "common/limits.h"
#include "common/os/digest.h"
#include "common/os/tls.h"

/* Start with the first four members set, and the rest zeroed. */
struct trust {
    const char *data_folder;                 /* NULL for the default one */
    char accepted_key[TLS_FINGERPRINT_SIZE]; /* the only one to trust, whatever was there before; or
                                                "" */
    bool accepts_any_key; /* and remembers it, as we have just started the server */
    bool ignores_new_key; /* as no password will ever be sent */

    char server_key[TLS_FINGERPRINT_SIZE]; /* that has been proved, or "" */
    char own_key[TOKEN_BYTES_MAX + 1];     /* the organiser's, if the server is ours; or "" */
    bool met_new_key;       /* `server_key` is not trusted, and the player must say */
    struct failure trouble; /* with the file of known servers, or "" */
};

/* Takes the key that the server at `where` has just proved, and returns whether to speak to it. The
 * first key at an address is believed. In a later run it must be the same, unless the player says
 * otherwise. Nobody is asked in the middle of a visit, when their own server may yet come back. */
bool trust_key(struct trust *trust, const char *where, const char *key);

/* What to show for a secret. It is "" if that is, or the server has proved no key. */
struct words trust_bind(const struct trust *trust, const char *secret);

#endif
