/* The server's own key, by which game clients know it. */
#ifndef SERVER_NET_SERVER_KEY_H
#define SERVER_NET_SERVER_KEY_H

#include "common/os/tls.h"

struct server_key {
    SSL_CTX *context;
    char fingerprint[TLS_FINGERPRINT_SIZE];
    SSL_CTX *for_browsers; /* the owner's, for handshakes that are not a game client's; or NULL */
    SSL_CTX *for_sign_in;  /* with this key, for a browser that is to organise */
};

enum key_keeping {
    KEY_KEPT,
    KEY_RENEWED,  /* its file had been cut to nothing */
    KEY_NOT_KEPT, /* it lasts for this run alone */
    KEY_UNUSABLE, /* its file is there and cannot be read, and nothing has been opened */
};

/* Reads it from the directory, or makes it there. With NULL, it is for this run alone. It blocks.
 * Anything but KEY_KEPT comes with words for the host. */
enum key_keeping server_key_open(struct server_key *key, const char *directory,
                                 struct failure *why);

/* Begins a handshake. Without a certificate, only a browser that `may_sign_in` can finish one. */
SSL *server_key_accept(const struct server_key *key, bool may_sign_in);

/* Harmless to a zeroed one. */
void server_key_close(struct server_key *key);

#endif
