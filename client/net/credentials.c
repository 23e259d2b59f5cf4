#include "client/net/credentials.h"

#include <string.h>
#include <uv.h>

#include "client/system/home.h"
#include "common/os/digest.h"
#include "common/os/identity_file.h"
#include "common/os/secret_file.h"
#include "common/os/tls.h"

enum {
    IDENTITY_RANDOM_BYTES = 16
};

/* Leaves "" if the system has no randomness to give. */
static void make_identity(char out[TOKEN_BYTES_MAX + 1])
{
    unsigned char bytes[IDENTITY_RANDOM_BYTES];
    out[0] = '\0';
    if (uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL) == 0) {
        digest_write_hex(bytes, sizeof bytes, out);
    }
}

static bool read_identity(const char *path, char out[TOKEN_BYTES_MAX + 1], struct failure *why)
{
    char secret[TOKEN_BYTES_MAX + 1];
    if (!secret_file_read(path, secret, why)) {
        return false;
    }
    if (strlen(secret) < IDENTITY_CHARACTERS_MIN || strlen(secret) > IDENTITY_CHARACTERS_MAX) {
        return FAIL(why, "it must have %d to %d characters", IDENTITY_CHARACTERS_MIN,
                    IDENTITY_CHARACTERS_MAX);
    }
    memcpy(out, secret, sizeof secret);
    return true;
}

bool credentials_identity(char out[TOKEN_BYTES_MAX + 1], struct failure *why)
{
    char path[PATH_SIZE];
    bool was_empty = false;
    make_identity(out);
    if (!out[0] || !identity_file_locate(path)) {
        return true;
    }
    if (!secret_file_create(path, out, &was_empty, why)) {
        failure_prefix(why, "Servers will not know you next time: ");
        return !home_can_keep(HOME_SEATS, &(struct failure){0}); /* which is told at the start */
    }
    if (!read_identity(path, out, why)) {
        failure_prefix(why, "Servers will not know you, as %s cannot be used: ", path);
        return false;
    }
    return !was_empty ||
           FAIL(why, "Your identity file was empty. Ask organisers to release your name.");
}

bool credentials_own_key(const char *folder, const char *server_key, char out[TOKEN_BYTES_MAX + 1])
{
    char home[PATH_SIZE];
    char path[PATH_SIZE];
    char own[TLS_FINGERPRINT_SIZE] = "";
    struct failure ignored;
    if (!folder && path_home(PATH_DATA, home, &ignored)) {
        folder = home;
    }
    EVP_PKEY *key = folder && path_join(path, folder, TLS_KEY_FILE, &ignored)
                        ? tls_read_key(path, &ignored)
                        : NULL;
    if (key) {
        tls_fingerprint(key, own);
        EVP_PKEY_free(key);
    }
    return key && strcmp(own, server_key) == 0 &&
           path_join(path, folder, ORGANISER_KEY_FILE, &ignored) &&
           secret_file_read(path, out, &ignored);
}
