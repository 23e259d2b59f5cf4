/* Watches a tournament's matches, and says which step comes of what happens in one: a round's win,
 * a no-show, or the end of a match that nobody can win. */
#ifndef SERVER_TOURNAMENT_REFEREE_H
#define SERVER_TOURNAMENT_REFEREE_H

#include "server/tournament/match_rooms.h"

/* Each returns whether it has filled in a step, which points into the match's players. */
bool referee_hear_result(struct match_room *match, const struct result *result, struct step *step);

/* Call it only while the match waits for no earlier step. It may call off a round. */
bool referee_pass_time(struct match_room *match, const struct contest_terms *terms,
                       int32_t elapsed_ms, struct step *step);

#endif
