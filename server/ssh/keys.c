#include "server/ssh/keys.h"
#include "common/os/secret_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool keys_make_temporary(ssh_key *key, struct failure *why)
{
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 12, 0)
    const int status = ssh_pki_generate_key(SSH_KEYTYPE_ED25519, NULL, key);
#else
    const int status = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, key);
#endif
    return status == SSH_OK || FAIL(why, "cannot make a host key");
}

bool keys_keep_host(const char *path, struct failure *why)
{
    if (!*path) {
        return FAIL(why, "there is no data directory");
    }
    ssh_key key = NULL;
    char *text = NULL;
    const bool kept = access(path, F_OK) == 0 ||
                      (keys_make_temporary(&key, why) &&
                       (ssh_pki_export_privkey_base64(key, NULL, NULL, NULL, &text) == SSH_OK ||
                        FAIL(why, "cannot write out a host key")) &&
                       (secret_file_create(path, text, &(bool){0}, why) ||
                        FAIL_IN(why, "cannot make the host key ")));
    ssh_string_free_char(text);
    ssh_key_free(key);
    return kept;
}

bool keys_load_host(const char *path, ssh_key *key, struct failure *why)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        return FAIL(why, "cannot read the host key %s: %s", path, strerror(errno));
    }
    /* With no passphrase at all, the library would ask for one. */
    if (!S_ISREG(status.st_mode) ||
        ssh_pki_import_privkey_file(path, "", NULL, NULL, key) != SSH_OK) {
        return FAIL(why, "the host key %s is damaged; remove it to have a new one made", path);
    }
    if ((status.st_mode & (S_IRWXG | S_IRWXO)) && chmod(path, S_IRUSR | S_IWUSR) != 0) {
        failure_set(why, "cannot make the host key %s private: %s", path, strerror(errno));
        ssh_key_free(*key);
        return false;
    }
    return true;
}

void keys_fingerprint(ssh_key key, char out[FINGERPRINT_BYTES_MAX + 1])
{
    unsigned char *hash = NULL;
    size_t length = 0;
    char *text = NULL;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) == SSH_OK) {
        text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length);
    }
    snprintf(out, FINGERPRINT_BYTES_MAX + 1, "%s", text ? text : "");
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
}
