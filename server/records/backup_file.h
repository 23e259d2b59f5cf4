/* A backup as a file: an SQLite database with a row for each file of the club. These calls block.
 */
#ifndef SERVER_RECORDS_BACKUP_FILE_H
#define SERVER_RECORDS_BACKUP_FILE_H

#include <sqlite3.h>

#include "common/util/buffer.h"

/* The files that are at the top of a data directory. A name table. */
extern const char *const backup_top_files[];

/* Whether a backup may hold a file of that name: one of those, or a finished replay. */
bool backup_takes(const char *name);

/* Making one. Whatever the outcome, close the handle. It is whole only after the last. */
bool backup_file_create(const char *path, sqlite3 **handle, struct failure *why);
bool backup_file_add(sqlite3 *handle, const char *name, const void *bytes, size_t size,
                     struct failure *why);
bool backup_file_finish(sqlite3 *handle, struct failure *why);

/* Whether it says that it is one, of whatever release. */
bool backup_file_is_ours(const char *path);

/* Checks each file, and writes it under `folder` unless that is NULL. */
bool backup_file_unpack(const char *path, const char *folder, struct failure *why);

#endif
