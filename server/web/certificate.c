#include "server/web/certificate.h"

#include <errno.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <unistd.h>

#include "common/util/hash.h"
#include "server/support/limits.h"

static uint64_t stamp_with(uint64_t stamp, const char *path)
{
    uv_fs_t request = {0};
    uv_fs_stat(NULL, &request, path, NULL);
    const uv_stat_t status = request.statbuf;
    uv_fs_req_cleanup(&request);
    stamp = hash_number(hash_number(stamp, status.st_ino), status.st_size);
    stamp = hash_number(stamp, (uint64_t)status.st_ctim.tv_sec);
    return hash_number(stamp, (uint64_t)status.st_ctim.tv_nsec);
}

static bool load_chain(SSL_CTX *context, const char *path, struct failure *why)
{
    if (access(path, R_OK) != 0) {
        return FAIL(why, "cannot read the certificate %s: %s", path, strerror(errno));
    }
    return SSL_CTX_use_certificate_chain_file(context, path) == 1 ||
           FAIL(why, "%s holds no usable certificate in PEM: %s", path, tls_trouble());
}

static bool load_key(SSL_CTX *context, const struct certificate *certificate, struct failure *why)
{
    EVP_PKEY *key = tls_read_key(certificate->key_path, why);
    if (!key) {
        return FAIL_IN(why, "cannot read the certificate's key %s: ", certificate->key_path);
    }
    const bool fits = (X509_check_private_key(SSL_CTX_get0_certificate(context), key) == 1 &&
                       SSL_CTX_use_PrivateKey(context, key) == 1) ||
                      FAIL(why, "the key %s does not match the certificate %s: %s",
                           certificate->key_path, certificate->chain_path, tls_trouble());
    EVP_PKEY_free(key);
    return fits;
}

static void look(uv_work_t *request)
{
    struct certificate *certificate = CONTAINER_OF(request, struct certificate, request);
    const uint64_t stamp =
        stamp_with(stamp_with(HASH_START, certificate->chain_path), certificate->key_path);
    certificate->has_changed = stamp != certificate->stamp;
    certificate->stamp = stamp;
    certificate->renewed = certificate->has_changed ? tls_create_context() : NULL;
    if (certificate->renewed &&
        !(load_chain(certificate->renewed, certificate->chain_path, &certificate->why) &&
          load_key(certificate->renewed, certificate, &certificate->why))) {
        SSL_CTX_free(certificate->renewed);
        certificate->renewed = NULL;
    }
}

static bool has_expired(SSL_CTX *context)
{
    return X509_cmp_current_time(X509_get0_notAfter(SSL_CTX_get0_certificate(context))) < 0;
}

/* Fails if browsers will refuse it. */
static bool check_fitness(const struct certificate *certificate, SSL_CTX *context,
                          struct failure *why)
{
    X509 *leaf = SSL_CTX_get0_certificate(context);
    const char *name = certificate->name;
    if (has_expired(context)) {
        return FAIL(why, "the certificate %s has expired", certificate->chain_path);
    }
    return !name || X509_check_host(leaf, name, 0, 0, NULL) == 1 ||
           X509_check_ip_asc(leaf, name, 0) == 1 ||
           FAIL(why, "the certificate %s is not for %s", certificate->chain_path, name);
}

static void on_looked(uv_work_t *request, int status)
{
    (void)status;
    struct certificate *certificate = CONTAINER_OF(request, struct certificate, request);
    SSL_CTX **in_use = &certificate->server_key->for_browsers;
    struct failure *why = &certificate->why;
    certificate->is_looking = false;
    if (certificate->renewed && (!check_fitness(certificate, *in_use, why) ||
                                 check_fitness(certificate, certificate->renewed, why))) {
        log_note(certificate->log, "browsers now get the certificate %s", certificate->chain_path);
        SSL_CTX_free(*in_use); /* handshakes that are under way keep it */
        *in_use = certificate->renewed;
        certificate->was_unfit = false;
    } else if (certificate->has_changed) {
        SSL_CTX_free(certificate->renewed);
        failure_prefix(why, "the old certificate stays in use: ");
        certificate->troubled(certificate, why->text);
    }
    if (!certificate->was_unfit && !check_fitness(certificate, *in_use, why)) {
        certificate->was_unfit = true;
        failure_prefix(why, "browsers cannot use https: ");
        certificate->troubled(certificate, why->text);
    }
}

bool certificate_open(struct certificate *certificate, struct failure *why)
{
    look(&certificate->request);
    if (!certificate->renewed) {
        *why = certificate->why;
        return false;
    }
    certificate->server_key->for_browsers = certificate->renewed;
    return true;
}

void certificate_sweep(struct certificate *certificate, int64_t now)
{
    if (certificate->chain_path && !certificate->is_looking && now >= certificate->next_look_at) {
        certificate->is_looking = true;
        certificate->next_look_at = now + CERTIFICATE_CHECK_MS;
        uv_queue_work(certificate->loop, &certificate->request, look, on_looked);
    }
}

void certificate_close(struct certificate *certificate)
{
    if (certificate->server_key) {
        SSL_CTX_free(certificate->server_key->for_browsers);
    }
}
