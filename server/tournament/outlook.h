/* What lies ahead in a tournament: who plays next, and what it holds for each person. */
#ifndef SERVER_TOURNAMENT_OUTLOOK_H
#define SERVER_TOURNAMENT_OUTLOOK_H

#include "server/tournament/contest.h"

/* Worked out once, in one pass over the matches. It is good until the contest next changes. */
struct outlook {
    const struct contest *contest;
    const struct person *champion;            /* or NULL */
    const struct pairing *next[ENTRANTS_MAX]; /* by entrant, or NULL */
    const struct pairing
        *feeders[2 * ENTRANTS_MAX]; /* by id, going round: an undecided match that leads there */
};

void outlook_init(struct outlook *outlook, const struct contest *contest);

/* Who may take one side of a match. Returns how many: one, two, or none while even that is unknown.
 */
int outlook_contenders(const struct outlook *outlook, const struct pairing *match, int side,
                       const char *names[2]);

/* Where somebody stands, and what comes next for them. NO_ENTRANT is whoever has not entered. */
struct phrase outlook_of(const struct outlook *outlook, int32_t entrant);

#endif
