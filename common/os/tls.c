#include "common/os/tls.h"

#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/os/disk.h"

enum {
    PLAIN_BYTES_MAX = 16 * 1024, /* in one record */
    KEY_FILE_BYTES_MAX = 1024 * 1024,
};

/* What the call under way reads and writes. So a session needs no buffers of ours. */
static _Thread_local struct {
    const char *unread;
    size_t unread_length;
    struct buffer *sealed;
} call;

static BIO_METHOD *carrier;
static SSL_CTX *client_context;

static int read_for_call(BIO *bio, char *out, int size)
{
    const int count = min_int(size, (int)call.unread_length);
    BIO_clear_retry_flags(bio);
    if (count == 0) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(out, call.unread, (size_t)count);
    call.unread += count;
    call.unread_length -= (size_t)count;
    return count;
}

static int write_for_call(BIO *bio, const char *bytes, int length)
{
    (void)bio;
    buffer_append(call.sealed, bytes, (size_t)length);
    return length;
}

static long control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

SSL_CTX *tls_create_context(void)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    if (!context) {
        fprintf(stderr, "OpenSSL cannot start: %s\n", tls_trouble());
        exit(EXIT_FAILURE);
    }
    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_num_tickets(context, 0); /* every link proves the key afresh */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    return context;
}

static void make_carrier(void)
{
    carrier = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "linefall");
    BIO_meth_set_read(carrier, read_for_call);
    BIO_meth_set_write(carrier, write_for_call);
    BIO_meth_set_ctrl(carrier, control);
}

static SSL *create_session(SSL_CTX *context)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, make_carrier);
    SSL *session = SSL_new(context);
    BIO *bio = BIO_new(carrier);
    if (!session || !bio) {
        abort(); /* it is out of memory */
    }
    BIO_set_init(bio, 1);
    SSL_set_bio(session, bio, bio);
    return session;
}

static void make_client_context(void)
{
    client_context = tls_create_context();
    SSL_CTX_set_alpn_protos(client_context, (const uint8_t *)TLS_GAME_PROTOCOL,
                            sizeof TLS_GAME_PROTOCOL - 1);
}

SSL *tls_connect(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, make_client_context);
    SSL *session = create_session(client_context);
    SSL_set_connect_state(session);
    return session;
}

SSL *tls_accept(SSL_CTX *context)
{
    SSL *session = create_session(context);
    SSL_set_accept_state(session);
    return session;
}

enum tls_status tls_receive(SSL *session, const char *bytes, size_t length, struct buffer *plain,
                            struct buffer *sealed)
{
    char record[PLAIN_BYTES_MAX];
    int count = 0;
    call.unread = bytes;
    call.unread_length = length;
    call.sealed = sealed;
    do {
        count = SSL_read(session, record, sizeof record);
        buffer_append(plain, record, (size_t)max_int(count, 0));
    } while (count > 0 && call.unread_length > 0);
    call.unread_length = 0;
    if (count > 0 || SSL_want_read(session)) {
        return TLS_GOING;
    }
    return SSL_get_shutdown(session) & SSL_RECEIVED_SHUTDOWN && !ERR_peek_error() ? TLS_ENDED
                                                                                  : TLS_BROKEN;
}

/* These fail only on a session that tls_receive() has found broken. */

void tls_send(SSL *session, const struct buffer *plain, struct buffer *sealed)
{
    call.sealed = sealed;
    if (SSL_write(session, plain->bytes, (int)plain->length) <= 0) {
        ERR_clear_error();
    }
}

void tls_say_goodbye(SSL *session, struct buffer *sealed)
{
    call.sealed = sealed;
    SSL_shutdown(session);
    ERR_clear_error();
}

const char *tls_trouble(void)
{
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason ? reason : "no reason given";
}

bool tls_is_for_game(const SSL *session)
{
    const uint8_t *name = NULL;
    unsigned length = 0;
    SSL_get0_alpn_selected(session, &name, &length);
    return length > 0; /* neither side offers any other */
}

struct words tls_fingerprint(const EVP_PKEY *key)
{
    struct words out;
    uint8_t *public_part = NULL;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    const int length = i2d_PUBKEY(key, &public_part);
    if (length <= 0 || !SHA256(public_part, (size_t)length, digest)) {
        abort(); /* going on would give every server one key */
    }
    OPENSSL_free(public_part);
    EVP_EncodeBlock((uint8_t *)stpcpy(out.text, "SHA256:"), digest, sizeof digest);
    out.text[strcspn(out.text, "=")] = '\0';
    return out;
}

EVP_PKEY *tls_read_key(const char *path, struct failure *why)
{
    struct buffer text = {0};
    EVP_PKEY *key = NULL;
    if (disk_read_text(path, KEY_FILE_BYTES_MAX, &text, why)) {
        BIO *source = BIO_new_mem_buf(text.bytes, (int)text.length);
        key =
            PEM_read_bio_PrivateKey(source, NULL, NULL, (char[]){""}); /* never ask for a phrase */
        BIO_free(source);
        ERR_clear_error();
        failure_set(why, "it holds no private key in PEM, or one that needs a pass phrase");
    }
    buffer_free(&text);
    return key;
}
