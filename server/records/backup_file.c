#include "server/records/backup_file.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/evp.h>
#include <string.h>
#include <unistd.h>

#include "common/os/digest.h"
#include "common/os/disk.h"
#include "common/os/tls.h"
#include "server/archive/data_files.h"
#include "server/database/database.h"

enum {
    APPLICATION_ID = 0x4C6E426B, /* "LnBk" */
    FORMAT_VERSION = 1,
};

const char *const backup_top_files[] = {
    JOURNAL_FILE, DATABASE_FILE,      TLS_KEY_FILE, ORGANISER_KEY_FILE,
    SSH_KEY_FILE, REPLAY_BUDGET_FILE, NULL};

bool backup_takes(const char *name)
{
    const size_t folder = strlen(REPLAYS_FOLDER "/");
    if (strncmp(name, REPLAYS_FOLDER "/", folder) != 0) {
        return names_find(backup_top_files, name) >= 0;
    }
    const char *ending = strrchr(name, '.');
    return name[folder] && name[folder] != '.' && !strchr(name + folder, '/') &&
           (!ending || strcmp(ending, ".part") != 0);
}

/* SQLite does not notice a changed byte in a value. */
static struct words digest_of(const char *name, const void *bytes, size_t size)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned length = 0;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_DigestInit(context, EVP_sha256());
    EVP_DigestUpdate(context, name, strlen(name) + 1);
    EVP_DigestUpdate(context, bytes, size);
    EVP_DigestFinal(context, digest, &length);
    EVP_MD_CTX_free(context);
    return digest_in_hex(digest, length);
}

static bool execute(sqlite3 *handle, const char *sql, struct failure *why)
{
    return sqlite3_exec(handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           FAIL(why, "%s", sqlite3_errmsg(handle));
}

bool backup_file_create(const char *path, sqlite3 **handle, struct failure *why)
{
    unlink(path);
    if (!disk_write_file(path, O_CREAT | O_EXCL, 0600, &(struct buffer){0})) {
        return FAIL(why, "%s", strerror(errno));
    }
    sqlite3_open(path, handle);
    return execute(*handle,
                   FORMAT("PRAGMA journal_mode = OFF; BEGIN; PRAGMA application_id = %d;"
                          " PRAGMA user_version = %d; CREATE TABLE files ("
                          " name TEXT PRIMARY KEY, digest TEXT NOT NULL, bytes BLOB NOT NULL)",
                          APPLICATION_ID, FORMAT_VERSION),
                   why);
}

bool backup_file_add(sqlite3 *handle, const char *name, const void *bytes, size_t size,
                     struct failure *why)
{
    const struct words digest = digest_of(name, bytes, size);
    sqlite3_stmt *insert = NULL;
    sqlite3_prepare_v2(handle, "INSERT INTO files VALUES (?, ?, ?)", -1, &insert, NULL);
    sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 2, digest.text, -1, SQLITE_STATIC);
    sqlite3_bind_blob64(insert, 3, size > 0 ? bytes : "", size, SQLITE_STATIC);
    const bool is_added =
        sqlite3_step(insert) == SQLITE_DONE || FAIL(why, "%s", sqlite3_errmsg(handle));
    sqlite3_finalize(insert);
    return is_added;
}

bool backup_file_finish(sqlite3 *handle, struct failure *why)
{
    return execute(handle, "COMMIT", why);
}

/* -1 if there is no answer. */
static int ask_number(sqlite3 *handle, const char *sql)
{
    sqlite3_stmt *row = NULL;
    sqlite3_prepare_v2(handle, sql, -1, &row, NULL);
    const int number = sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_int(row, 0) : -1;
    sqlite3_finalize(row);
    return number;
}

static bool open_to_read(const char *path, sqlite3 **handle, struct failure *why)
{
    if (access(path, R_OK) != 0) {
        return FAIL(why, "%s", strerror(errno));
    }
    sqlite3_open_v2(path, handle, SQLITE_OPEN_READONLY, NULL);
    if (ask_number(*handle, "PRAGMA application_id") == APPLICATION_ID) {
        return true;
    }
    const bool is_damaged = sqlite3_errcode(*handle) == SQLITE_CORRUPT;
    return FAIL(why, "it is %s", is_damaged ? "damaged, or cut short" : "not a Linefall backup");
}

bool backup_file_is_ours(const char *path)
{
    sqlite3 *handle = NULL;
    const bool is_ours = open_to_read(path, &handle, NULL);
    sqlite3_close(handle);
    return is_ours;
}

static bool unpack_row(sqlite3_stmt *row, const char *folder, struct failure *why)
{
    const char *name = database_text(row, 0);
    struct buffer file = {0};
    const void *bytes = sqlite3_column_blob(row, 2);
    buffer_append(&file, bytes ? bytes : "", (size_t)sqlite3_column_bytes(row, 2));
    const struct path path = path_of("%s/%s", folder ? folder : "", name);
    const bool is_unpacked =
        (backup_takes(name) || FAIL(why, "it has a file that is not a club's: %s", name)) &&
        (strcmp(database_text(row, 1), digest_of(name, file.bytes, file.length).text) == 0 ||
         FAIL(why, "it is damaged, in %s", name)) &&
        (!folder || (disk_make_parents(path.text, why) &&
                     (disk_write_file(path.text, O_CREAT | O_EXCL, 0600, &file) ||
                      FAIL(why, "cannot write %s: %s", path.text, strerror(errno)))));
    buffer_free(&file);
    return is_unpacked;
}

static bool unpack_rows(sqlite3 *handle, const char *folder, struct failure *why)
{
    sqlite3_stmt *row = NULL;
    sqlite3_prepare_v2(handle, "SELECT name, digest, bytes FROM files", -1, &row, NULL);
    int status = SQLITE_ROW;
    int count = 0;
    while ((status = sqlite3_step(row)) == SQLITE_ROW && unpack_row(row, folder, why)) {
        count++;
    }
    sqlite3_finalize(row);
    return status != SQLITE_ROW &&
           ((status == SQLITE_DONE && count > 0) || FAIL(why, "it is damaged"));
}

bool backup_file_unpack(const char *path, const char *folder, struct failure *why)
{
    sqlite3 *handle = NULL;
    const bool is_unpacked =
        open_to_read(path, &handle, why) &&
        (ask_number(handle, "PRAGMA user_version") <= FORMAT_VERSION ||
         FAIL(why, "it is from a newer release")) &&
        (ask_number(handle,
                    "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'") ==
             0 ||
         FAIL(why, "it is damaged")) &&
        unpack_rows(handle, folder, why);
    sqlite3_close(handle);
    return is_unpacked;
}
