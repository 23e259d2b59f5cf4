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
    const struct path path = identity_file_locate();
    bool was_empty = false;
    uint8_t bytes[IDENTITY_RANDOM_BYTES];
    const bool is_random = uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL) == 0;
    copy_text(out, TOKEN_BYTES_MAX + 1, is_random ? digest_in_hex(bytes, sizeof bytes).text : "");
    if (!is_random || !path.text[0]) {
        return true;
    }
    if (!secret_file_create(path.text, out, &was_empty, why)) {
        failure_prefix(why, "Servers will not know you next time: ");
        return !home_can_keep(HOME_SEATS, NULL); /* which is told at the start */
    }
    if (!read_identity(path.text, out, why)) {
        return FAIL_IN(why, "Servers will not know you, as %s cannot be used: ", path.text);
    }
    return !was_empty ||
           FAIL(why, "Your identity file was empty. Ask organisers to release your name.");
}

bool credentials_own_key(const char *folder, const char *server_key, char out[TOKEN_BYTES_MAX + 1])
{
    const struct path home = folder ? path_of("%s", folder) : path_home(PATH_DATA, "", NULL);
    EVP_PKEY *key = home.text[0] ? tls_read_key(PATH_IN(home.text, TLS_KEY_FILE), NULL) : NULL;
    const bool is_ours = key && strcmp(tls_fingerprint(key).text, server_key) == 0;
    EVP_PKEY_free(key);
    return is_ours && secret_file_read(PATH_IN(home.text, ORGANISER_KEY_FILE), out, NULL);
}
