/* A club's data directory to one file, and back. These calls block, and print what they did. */
#ifndef SERVER_EXPORT_BACKUP_H
#define SERVER_EXPORT_BACKUP_H

#include "common/util/base.h"

/* A server may be running. It replaces an earlier backup, and no other file. */
bool backup_write(const char *data_directory, const char *path, struct failure *why);

/* No server may be running. A club that is there is refused unless `replaces`, and is then moved
 * into a folder of its own. */
bool backup_restore(const char *data_directory, const char *path, bool replaces,
                    struct failure *why);

#endif
