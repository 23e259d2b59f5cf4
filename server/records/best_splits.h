/* Finds the bests that the players of a race are about to run against. */
#ifndef SERVER_RECORDS_BEST_SPLITS_H
#define SERVER_RECORDS_BEST_SPLITS_H

#include "server/archive/archive.h"

struct racer {
    int32_t id;
    const char *name;
};

/* Each `pace` comes through the archive's `stored` hook, with `room_key`. Nothing comes for a NULL
 * archive or a game without bests, nor while the database is busy or in trouble. */
void best_splits_look_up(struct archive *archive, const struct settings *settings,
                         const struct racer *runners, int count, uint64_t room_key);

#endif
