/* Tells entrants what a step has done to them, why, and what comes next. */
#ifndef SERVER_TOURNAMENT_NOTICES_H
#define SERVER_TOURNAMENT_NOTICES_H

#include "server/tournament/contest.h"

/* Does contest_take(), and sends the notices. `asker` is who wanted the step, or NULL. */
void notices_take_step(struct contest *contest, const struct step *step, struct person *entrant,
                       const struct person *asker);

/* For a contest that has just been taken up from an earlier run. */
void notices_tell_of_restart(const struct contest *contest);

#endif
