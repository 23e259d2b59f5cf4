#include "client/net/credentials.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "client/system/home.h"
#include "common/os/paths.h"
#include "common/os/secret_file.h"

enum {
    IDENTITY_RANDOM_BYTES = 16
};

static bool data_file(const char *name, char path[PATH_SIZE])
{
    struct failure ignored;
    return path_home(PATH_DATA, path, &ignored) && path_join(path, path, name, &ignored);
}

/* Leaves "" if the system has no randomness to give. */
static void make_identity(char out[TOKEN_BYTES_MAX + 1])
{
    unsigned char bytes[IDENTITY_RANDOM_BYTES];
    out[0] = '\0';
    if (uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL) == 0) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            snprintf(out + 2 * i, 3, "%02x", bytes[i]);
        }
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
    if (!out[0] || !data_file("identity", path)) {
        return true;
    }
    if (!secret_file_create(path, out, &was_empty, why)) {
        failure_prefix(why, "Servers will not know you next time: ");
        return !home_can_keep(HOME_STANDINGS,
                              &(struct failure){0}); /* which is told at the start */
    }
    if (!read_identity(path, out, why)) {
        failure_prefix(why, "Servers will not know you, as %s cannot be used: ", path);
        return false;
    }
    return !was_empty ||
           FAIL(why, "Your identity file was empty. Ask organisers to release your name.");
}

bool credentials_own_key(char out[TOKEN_BYTES_MAX + 1])
{
    char path[PATH_SIZE];
    struct failure ignored;
    return data_file(ORGANISER_KEY_FILE, path) && secret_file_read(path, out, &ignored);
}
