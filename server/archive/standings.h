/* Gets finished rounds into the database, and reports personal bests. Rounds wait in a backlog
 * while the database is locked or the disk is full, and go in when it next works. Every function
 * does nothing with a NULL archive. */
#ifndef SERVER_ARCHIVE_STANDINGS_H
#define SERVER_ARCHIVE_STANDINGS_H

#include "server/archive/archive.h"

/* Ignores a round that does not count. */
void standings_add(struct archive *archive, const struct setup *setup, const struct result *result);

/* Tries the backlog again if that is due. */
void standings_sweep(struct archive *archive);

/* Gives the backlog one last try. */
void standings_close(struct archive *archive);

#endif
