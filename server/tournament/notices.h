/* Tells entrants what a step has done to them, why, and what comes next. */
#ifndef SERVER_TOURNAMENT_NOTICES_H
#define SERVER_TOURNAMENT_NOTICES_H

#include "server/tournament/contest.h"

/* Does contest_take(), and sends the notices. `asker` is who wanted the step, or NULL. */
void notices_take_step(struct contest *contest, const struct step *step, struct person *entrant,
                       const struct person *asker);

#endif
