/* Gets finished rounds into the standings, reports what came of them, and keeps track of whose
 * names are whose. With a NULL archive no round counts, and no name has standings. */
#ifndef SERVER_RECORDS_STANDINGS_H
#define SERVER_RECORDS_STANDINGS_H

#include "server/archive/archive.h"

/* The runs of a round go into histories even if it is not ranked. `room_key` comes back with the
 * news of it. */
void standings_add(struct archive *archive, const struct setup *setup, const struct result *result,
                   uint64_t room_key);

/* NULL for a name without standings. */
struct roll_entry *standings_find(const struct archive *archive, uint64_t skeleton);

int32_t standings_rating(const struct archive *archive, uint64_t skeleton);

/* Gives a name that has standings to a firm identity, unless it has an owner already. */
void standings_claim(struct archive *archive, const char *name, const struct identity *identity);

/* The same for a name that is about to get standings. */
void standings_enrol(struct archive *archive, const char *name, const struct identity *identity);

/* Takes a name's owner away. Returns false for a name without standings. */
bool standings_release(struct archive *archive, const char *name);

/* Gives all that one name has to another, and its owner too unless that has one. */
void standings_move(struct archive *archive, const char *from, const char *to);

/* For a name that the database no longer has, nor any like it. */
void standings_forget(struct archive *archive, const char *name);

#endif
