/* The order in which a tournament's entrants are seeded. */
#ifndef SERVER_TOURNAMENT_SEEDING_H
#define SERVER_TOURNAMENT_SEEDING_H

#include "server/archive/archive.h"
#include "server/tournament/contest.h"

/* Those who are named come first, and the rest follow by `seeding`. */
struct seed_order {
    const char *const *names;
    int32_t count;
    enum seeding seeding;
};

/* Fills in every entrant, the best first. Fails if a name is not an entrant's, or comes twice.
 * `archive` has the ratings, and may be NULL. */
bool seeding_order(const struct contest *contest, const struct archive *archive,
                   struct seed_order order, const struct person *seeds[ENTRANTS_MAX],
                   struct phrase *why);

#endif
