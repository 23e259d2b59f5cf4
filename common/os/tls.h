/* TLS 1.3 over bytes that somebody else carries. A server is known by its public key, and nothing
 * else in its certificate is looked at. Release a session with SSL_free(). */
#ifndef COMMON_OS_TLS_H
#define COMMON_OS_TLS_H

#include <openssl/ssl.h>

#include "common/util/base.h"
#include "common/util/buffer.h"

#define TLS_GAME_PROTOCOL "\x08linefall" /* as ALPN lists it, after its length */
#define TLS_KEY_FILE "server.key"        /* in a server's data directory */

enum {
    TLS_FIRST_BYTE = 0x16,                        /* of any handshake */
    TLS_FINGERPRINT_SIZE = sizeof "SHA256:" + 44, /* of a public key, written as ssh writes one */
};

/* For either side. Release it with SSL_CTX_free(). */
SSL_CTX *tls_create_context(void);

/* A session that is about to say hello to a game server, or to be said hello to. */
SSL *tls_connect(void);
SSL *tls_accept(SSL_CTX *context);

enum tls_status {
    TLS_GOING,
    TLS_ENDED, /* the other side has said goodbye */
    TLS_BROKEN,
};

/* Takes in all of these bytes. Appends what they say to `plain`, and any answer that the handshake
 * needs to `sealed`. A new client's first call, with no bytes, gives its hello. */
enum tls_status tls_receive(SSL *session, const char *bytes, size_t length, struct buffer *plain,
                            struct buffer *sealed);

/* These append to `sealed`, and are for after the handshake. */
void tls_send(SSL *session, const struct buffer *plain, struct buffer *sealed);
void tls_say_goodbye(SSL *session, struct buffer *sealed);

/* OpenSSL's words for what has just failed on this thread. */
const char *tls_trouble(void);

/* Whether both sides have agreed on TLS_GAME_PROTOCOL. */
bool tls_is_for_game(const SSL *session);

struct words tls_fingerprint(const EVP_PKEY *key);

/* Reads a private key in PEM, or returns NULL. It blocks. Release it with EVP_PKEY_free(). */
EVP_PKEY *tls_read_key(const char *path, struct failure *why);

#endif
