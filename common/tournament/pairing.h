/* The life of one match. Every change of state goes through here, which keeps the players' totals
 * and due matches in step with it. */
#ifndef COMMON_TOURNAMENT_PAIRING_H
#define COMMON_TOURNAMENT_PAIRING_H

#include "common/tournament/state.h"

/* Appends a match with no players yet. Earlier matches may move in memory. */
struct pairing *pairing_add(struct tournament *tournament, enum bracket bracket, int32_t round,
                            int32_t number);

struct pairing *pairing_at(struct tournament *tournament, int32_t id);

/* 0 or 1, for one of its players. */
int pairing_side(const struct pairing *match, int32_t entrant);

/* Who goes on from it, and who does not: NO_ENTRANT until it is decided. */
int32_t pairing_survivor(const struct pairing *match);
int32_t pairing_loser(const struct pairing *match);

/* Takes back any result and rounds, and leaves the match for later between these two. */
void pairing_reset(struct tournament *tournament, struct pairing *match, int32_t one,
                   int32_t other);

void pairing_make_due(struct tournament *tournament, struct pairing *match);

/* For a match that is not decided. */
void pairing_decide(struct tournament *tournament, struct pairing *match, int32_t winner,
                    enum match_award awarded);

/* Gives a decided match to somebody who has lost it, along with the higher score. */
void pairing_correct(struct tournament *tournament, struct pairing *match, int32_t winner);

/* Decides a match against a player who has withdrawn, or against the first to do so if both have.
 * Returns false, and does nothing, if neither has. */
bool pairing_forfeit(struct tournament *tournament, struct pairing *match);

#endif
