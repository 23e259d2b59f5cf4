#include "server/export/backup.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "server/archive/data_files.h"
#include "server/database/database.h"
#include "server/records/backup_file.h"

static bool has(const char *directory, const char *name)
{
    return access(PATH_IN(directory, name), F_OK) == 0;
}

/* Keys alone, as a server that has only been started leaves them, are none. */
static bool has_club(const char *directory)
{
    return has(directory, DATABASE_FILE) || has(directory, JOURNAL_FILE) ||
           has(directory, REPLAYS_FOLDER);
}

/* It is read in one transaction, and so is as some write left it. */
static bool add_database(sqlite3 *backup, const char *directory, struct failure *why)
{
    struct database database = {0};
    sqlite3_int64 size = 0;
    COPY_TEXT(database.path, PATH_IN(directory, DATABASE_FILE));
    database_begin(&database, false);
    void *bytes = database.failed ? NULL : sqlite3_serialize(database.handle, "main", &size, 0);
    const bool is_added = database_end(&database, why) &&
                          (bytes || FAIL(why, "%s does not fit in memory", database.path)) &&
                          backup_file_add(backup, DATABASE_FILE, bytes, (size_t)size, why);
    sqlite3_free(bytes);
    return is_added;
}

/* A file may go at any moment, as old replays do. A journal may be in the middle of a line. */
static bool add_file(sqlite3 *backup, const char *directory, const char *name, struct failure *why)
{
    const struct path path = path_of("%s/%s", directory, name);
    struct stat status;
    if (stat(path.text, &status) != 0 ? errno == ENOENT : !S_ISREG(status.st_mode)) {
        return true;
    }
    if (strcmp(name, DATABASE_FILE) == 0) {
        return add_database(backup, directory, why);
    }
    FILE *file = fopen(path.text, "rb");
    if (!file) {
        return errno == ENOENT || FAIL(why, "cannot read %s: %s", path.text, strerror(errno));
    }
    struct buffer bytes = {0};
    while (!feof(file) && !ferror(file)) {
        buffer_commit(&bytes, fread(buffer_reserve(&bytes, BUFSIZ), 1, BUFSIZ, file));
    }
    while (strcmp(name, JOURNAL_FILE) == 0 && bytes.length > 0 &&
           !strchr("}\r\n", bytes.bytes[bytes.length - 1])) {
        buffer_truncate(&bytes, bytes.length - 1);
    }
    const bool is_added =
        (!ferror(file) || FAIL(why, "cannot read %s: %s", path.text, strerror(errno))) &&
        backup_file_add(backup, name, bytes.bytes, bytes.length, why);
    fclose(file);
    buffer_free(&bytes);
    return is_added;
}

/* Replays come last, so that all which the rest name are among them. */
static bool add_files(sqlite3 *backup, const char *directory, struct failure *why)
{
    bool is_added = true;
    for (const char *const *name = backup_top_files; is_added && *name; name++) {
        is_added = add_file(backup, directory, *name, why);
    }
    DIR *replays = opendir(PATH_IN(directory, REPLAYS_FOLDER));
    if (!replays) {
        return is_added &&
               (errno == ENOENT || FAIL(why, "cannot read the replays: %s", strerror(errno)));
    }
    for (const struct dirent *found = NULL; is_added && (found = readdir(replays));) {
        const struct path name = path_of(REPLAYS_FOLDER "/%s", found->d_name);
        is_added = !backup_takes(name.text) || add_file(backup, directory, name.text, why);
    }
    closedir(replays);
    return is_added;
}

bool backup_write(const char *data_directory, const char *path, struct failure *why)
{
    struct stat status;
    if (!has_club(data_directory)) {
        return FAIL(why, "there is no club in %s", data_directory);
    }
    if (stat(path, &status) == 0 &&
        !(S_ISREG(status.st_mode) && (status.st_size == 0 || backup_file_is_ours(path)))) {
        return FAIL(why, "%s is there already, and is not an earlier backup", path);
    }
    const struct path draft = path_of("%s.%d.part", path, (int)getpid());
    sqlite3 *backup = NULL;
    const bool is_made = backup_file_create(draft.text, &backup, why) &&
                         add_files(backup, data_directory, why) && backup_file_finish(backup, why);
    sqlite3_close(backup);
    if (!is_made || (rename(draft.text, path) != 0 && !FAIL(why, "%s", strerror(errno)))) {
        unlink(draft.text);
        return FAIL_IN(why, "cannot back up to %s: ", path);
    }
    printf("Backed up %s to %s. It holds the club's keys, so keep it private.\n", data_directory,
           path);
    return true;
}

/* Moves all that makes a club. */
static bool move_club(const char *from, const char *to, struct failure *why)
{
    static const char *const others[] = {REPLAYS_FOLDER, ROOMS_FOLDER, DATABASE_FILE "-journal",
                                         NULL};
    const char *const *lists[] = {backup_top_files, others};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *name = lists[i]; *name; name++) {
            if (rename(PATH_IN(from, *name), PATH_IN(to, *name)) != 0 && errno != ENOENT) {
                return FAIL(why, "cannot move %s from %s to %s: %s", *name, from, to,
                            strerror(errno));
            }
        }
    }
    return true;
}

static bool make_folder(struct path *pattern, struct failure *why)
{
    return mkdtemp(pattern->text) ||
           FAIL(why, "cannot create %s: %s", pattern->text, strerror(errno));
}

/* What was there is touched only once the whole backup is beside it. */
static bool swap_in(const char *directory, const char *path, struct failure *why)
{
    struct path fresh = path_of("%s/restoring-XXXXXX", directory);
    struct path aside = path_of("%s/replaced-XXXXXX", directory);
    if (!make_folder(&fresh, why) || !backup_file_unpack(path, fresh.text, why)) {
        return false;
    }
    if (!make_folder(&aside, why) || !move_club(directory, aside.text, why) ||
        !move_club(fresh.text, directory, why)) {
        return false;
    }
    rmdir(fresh.text);
    printf("Restored %s from %s.\n", directory, path);
    if (rmdir(aside.text) != 0) {
        printf("What was there is now in %s.\n", aside.text);
    }
    return true;
}

bool backup_restore(const char *data_directory, const char *path, bool replaces,
                    struct failure *why)
{
    if (!backup_file_unpack(path, NULL, why)) {
        return FAIL_IN(why, "cannot restore %s: ", path);
    }
    if (!disk_make_parents(PATH_IN(data_directory, ""), why)) {
        return false;
    }
    const int lock =
        open(data_directory, O_RDONLY | O_CLOEXEC); /* as a server's journal takes it */
    const bool is_in_use = flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    const bool is_restored =
        (!is_in_use || FAIL(why, "a server is running in %s; stop it first", data_directory)) &&
        (replaces || !has_club(data_directory) ||
         FAIL(
             why,
             "there is a club in %s already; give --replace to set it aside, or another --data-dir",
             data_directory)) &&
        swap_in(data_directory, path, why);
    if (lock >= 0) {
        close(lock);
    }
    return is_restored;
}
