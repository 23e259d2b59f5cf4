/* Writes a club's results as a folder that a browser opens with no server. It blocks. Any thread
 * may call it, and a server may be running. docs/formats.md describes the files. */
#ifndef SERVER_EXPORT_EXPORT_H
#define SERVER_EXPORT_EXPORT_H

#include "common/util/base.h"

/* Refuses a folder that has anything in it, unless that is an earlier export. */
bool export_write(const char *data_directory, const char *folder, struct failure *why);

#endif
