/* Which replays hold a personal best or are a past tournament's, and so are never trimmed. These
 * calls block. */
#ifndef SERVER_DATABASE_BEST_REPLAYS_H
#define SERVER_DATABASE_BEST_REPLAYS_H

#include "common/util/base.h"

struct best_replays {
    char **names; /* sorted */
    int count;
    bool are_known; /* false if the database could not be read */
};

/* It uses a connection of its own, so any thread may call it. */
struct best_replays best_replays_read(const char *database_path, bool with_tournaments);
bool best_replays_include(const struct best_replays *bests, const char *name);
void best_replays_free(struct best_replays *bests);

#endif
