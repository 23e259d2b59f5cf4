/* Points, help and the boss. Points are counted in every battle, as they measure a player's form,
 * and they decide a party. */
#ifndef COMMON_GAME_PARTY_H
#define COMMON_GAME_PARTY_H

#include "common/game/roster.h"

/* Gives each player their help, and any boss its health. The engines must have started. */
void party_begin(struct roster *roster, const struct setup *setup);

void party_score_lock(struct roster *roster, int seat, const struct engine_report *report);

/* `seat` has buried somebody. */
void party_score_burial(struct roster *roster, int seat);

/* For each line that a player has cleared, takes a row of garbage from under the team-mate whose
 * stack is highest. */
void party_dig_out(struct roster *roster, int seat, int lines);

/* Call once a second. Help follows how each has played so far. */
void party_pass_second(struct roster *roster, const struct setup *setup);

/* Works out each team's points, and the standing that a comeback is measured from. */
void party_tally(struct roster *roster);

/* What a player is placed by: their team's points, or their own. */
int32_t party_standing(const struct player *player);

/* The opponent who has most points and is there to be attacked, or NO_SEAT. */
int party_leading_rival(const struct roster *roster, int seat);

/* Their unhelped points a minute; or 0 if they played too little to tell. */
int32_t party_rate(const struct player *player);

#endif
