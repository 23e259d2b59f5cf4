#include "server/ssh/keys.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"

static bool generate(ssh_key *key)
{
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 12, 0)
    return ssh_pki_generate_key(SSH_KEYTYPE_ED25519, NULL, key) == SSH_OK;
#else
    return ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, key) == SSH_OK;
#endif
}

/* The key is written to a private file and then given its name, so that nobody sees half of it.
 * If another server got there first, its key stands. */
static bool make_host_key(const char *path, struct failure *why)
{
    char draft[PATH_SIZE + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    if (!disk_make_parents(path, why)) {
        return false;
    }
    const int file = mkstemp(draft);
    ssh_key key = NULL;
    const bool made = file >= 0 && generate(&key) &&
                      ssh_pki_export_privkey_file(key, NULL, NULL, NULL, draft) == SSH_OK &&
                      fsync(file) == 0 && (link(draft, path) == 0 || errno == EEXIST);
    if (!made) {
        failure_set(why, "cannot make the host key %s: %s", path, strerror(errno));
    }
    ssh_key_free(key);
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    return made;
}

bool keys_keep_host(const char *path, struct failure *why)
{
    if (!*path) {
        return FAIL(why, "there is no data directory");
    }
    return access(path, F_OK) == 0 || make_host_key(path, why);
}

bool keys_make_temporary(ssh_key *key, struct failure *why)
{
    return generate(key) || FAIL(why, "cannot make a host key");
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
