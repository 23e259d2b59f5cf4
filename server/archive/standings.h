/* Gets finished rounds into the standings, reports what came of them, and keeps track of whose
 * names are whose. With a NULL archive no round counts, and no name has standings. */
#ifndef SERVER_ARCHIVE_STANDINGS_H
#define SERVER_ARCHIVE_STANDINGS_H

#include "server/archive/archive.h"

/* Returns whether the round is ranked; its runs go into histories even if not.
 * `room_key` comes back with the news of it. */
bool standings_add(struct archive *archive, const struct setup *setup, const struct result *result,
                   uint64_t room_key);

/* NULL for a name without standings. */
const struct roll_entry *standings_find(const struct archive *archive, uint64_t likeness);

int32_t standings_rating(const struct archive *archive, uint64_t likeness);

/* Gives a name that has standings to a firm identity, unless it has an owner already. */
void standings_claim(struct archive *archive, const char *name, const struct identity *identity);

/* These return false for a name without standings. The first takes away its owner, and the second
 * its standings and history too. */
bool standings_release(struct archive *archive, const char *name);
bool standings_remove(struct archive *archive, const char *name);

#endif
