/* Which replays hold a personal best, and so are never trimmed. The database knows, but replays
 * must not wait for it, so it writes their names to a file beside itself. These calls block. */
#ifndef SERVER_ARCHIVE_BEST_REPLAYS_H
#define SERVER_ARCHIVE_BEST_REPLAYS_H

#include "common/util/buffer.h"
#include "server/archive/database.h"

/* A zeroed one has no names. */
struct best_replays {
    struct buffer text;
    const char **names; /* sorted; they point into `text` */
    int count;
};

/* Writes the file afresh. Call it in the transaction that changed the bests, which keeps other
 * servers out meanwhile, and which fails if this does. */
void best_replays_publish(struct database *database);

/* Reads the file beside the replays folder. One that is missing or unreadable has no names. */
struct best_replays best_replays_read(const char *folder);
bool best_replays_include(const struct best_replays *bests, const char *name);
void best_replays_free(struct best_replays *bests);

#endif
