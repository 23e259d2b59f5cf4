#include "server/net/server_key.h"

#include <string.h>

#include "common/os/paths.h"
#include "common/os/secret_file.h"
#include "server/support/secret.h"

/* TLS wants the key inside a certificate, though nobody trusts the rest. Firefox
 * refuses two that have one issuer and one serial number, whatever its user says. */
static X509 *wrap(EVP_PKEY *key)
{
    X509 *certificate = X509_new();
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Linefall", -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_set_version(certificate, X509_VERSION_3);
    ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), secret_number());
    ASN1_TIME_set_string(X509_getm_notBefore(certificate), "700101000000Z");
    ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z"); /* "for ever" */
    X509_set_pubkey(certificate, key);
    X509_sign(certificate, key, EVP_sha256());
    return certificate;
}

static int choose_game(SSL *session, const uint8_t **chosen, uint8_t *chosen_length,
                       const uint8_t *offers, unsigned length, void *unused)
{
    (void)session, (void)offers, (void)length, (void)unused;
    *chosen = (const uint8_t *)&TLS_GAME_PROTOCOL[1];
    *chosen_length = (uint8_t)TLS_GAME_PROTOCOL[0];
    return SSL_TLSEXT_ERR_OK;
}

static bool offers_game(SSL *session)
{
    const size_t wanted = sizeof TLS_GAME_PROTOCOL - 1;
    const uint8_t *list = NULL;
    size_t length = 0;
    SSL_client_hello_get0_ext(session, TLSEXT_TYPE_application_layer_protocol_negotiation, &list,
                              &length);
    for (size_t at = 2; at + wanted <= length; at += 1 + list[at]) { /* after the list's length */
        if (memcmp(list + at, TLS_GAME_PROTOCOL, wanted) == 0) {
            return true;
        }
    }
    return false;
}

/* A browser that tries https first goes on to http at this alert, and not at a strange key. */
static int choose_key(SSL *session, int *alert, void *context)
{
    const struct server_key *key = context;
    SSL_CTX *for_browser = key->for_browsers ? key->for_browsers : SSL_get_app_data(session);
    *alert = SSL_AD_HANDSHAKE_FAILURE;
    return offers_game(session) || (for_browser && SSL_set_SSL_CTX(session, for_browser));
}

static bool store(EVP_PKEY *fresh, const char *path, bool *was_empty, struct failure *why)
{
    char *text = NULL;
    BIO *sink = BIO_new(BIO_s_mem());
    PEM_write_bio_PrivateKey(sink, fresh, NULL, NULL, 0, NULL, NULL);
    const long length = BIO_get_mem_data(sink, &text);
    text[length - 1] = '\0'; /* in place of the last line's ending */
    const bool stored = secret_file_create(path, text, was_empty, why);
    BIO_free(sink);
    return stored;
}

/* Replaces `key` with the one in the file, if that is there or can be made from it. */
static enum key_keeping keep(EVP_PKEY **key, const char *directory, struct failure *why)
{
    const struct path path = path_of("%s/" TLS_KEY_FILE, directory);
    bool was_empty = false;
    if (!store(*key, path.text, &was_empty, why)) {
        failure_prefix(why, "the server's key is for this run alone: ");
        return KEY_NOT_KEPT;
    }
    EVP_PKEY_free(*key);
    *key = tls_read_key(path.text, why);
    if (!*key) {
        failure_prefix(why, "cannot use %s, by which members know this server: ", path.text);
        return KEY_UNUSABLE;
    }
    failure_set(why, "%s was empty, and has a new key; terminal players need their names released",
                path.text);
    return was_empty ? KEY_RENEWED : KEY_KEPT;
}

enum key_keeping server_key_open(struct server_key *key, const char *directory, struct failure *why)
{
    EVP_PKEY *pair = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    const enum key_keeping keeping = directory ? keep(&pair, directory, why) : KEY_KEPT;
    if (!pair) {
        return KEY_UNUSABLE;
    }
    X509 *certificate = wrap(pair);
    key->context = tls_create_context();
    key->for_sign_in = tls_create_context();
    const bool works = (SSL_CTX_use_cert_and_key(key->context, certificate, pair, NULL, 1) &&
                        SSL_CTX_use_cert_and_key(key->for_sign_in, certificate, pair, NULL, 1)) ||
                       FAIL(why, "cannot use " TLS_KEY_FILE ": %s", tls_trouble());
    SSL_CTX_set_client_hello_cb(key->context, choose_key, key);
    SSL_CTX_set_alpn_select_cb(key->context, choose_game, NULL);
    COPY_TEXT(key->fingerprint, tls_fingerprint(pair).text);
    X509_free(certificate);
    EVP_PKEY_free(pair);
    return works ? keeping : KEY_UNUSABLE;
}

SSL *server_key_accept(const struct server_key *key, bool may_sign_in)
{
    SSL *session = tls_accept(key->context);
    SSL_set_app_data(session, may_sign_in ? key->for_sign_in : NULL);
    return session;
}

void server_key_close(struct server_key *key)
{
    SSL_CTX_free(key->context);
    SSL_CTX_free(key->for_sign_in);
    key->context = key->for_sign_in = NULL;
}
