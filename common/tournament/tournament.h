/* Who plays whom in a tournament, and where everyone ends up. It is pure: the same calls give the
 * same tournament, with no clock and no chance. It knows no names. Entrants are numbered from 0 in
 * the order of their seeds, best first.
 *
 * Byes never show: a match exists only between two entrants. Whoever has withdrawn loses each of
 * their matches as soon as its other player is known; if both have, the later to withdraw wins.
 * docs/rules.md has the rules of each format. What a function asks of its caller is asserted. */
#ifndef COMMON_TOURNAMENT_TOURNAMENT_H
#define COMMON_TOURNAMENT_TOURNAMENT_H

#include "common/tournament/types.h"

struct tournament;

/* For ENTRANTS_MIN to ENTRANTS_MAX. Each group must get two, and as many as are to go on from it,
 * and at least two must go on in all. */
struct tournament *tournament_create(struct tournament_rules rules, int32_t entrant_count);
void tournament_destroy(struct tournament *tournament);

/* Whether no match is left to play. Everyone then has a place, and only one has the first. */
bool tournament_is_over(const struct tournament *tournament);

const struct entrant_record *tournament_record(const struct tournament *tournament,
                                               int32_t entrant);

/* NO_ENTRANT until it is over. */
int32_t tournament_champion(const struct tournament *tournament);

/* Fills in every entrant, the best first as things stand. Someone who has withdrawn is first
 * only if everyone has. */
void tournament_rank(const struct tournament *tournament, struct table_row table[ENTRANTS_MAX]);

/* Matches have the ids 1 to this, in the order of play. It goes up as an arena or a Swiss pairs
 * people, and up or down by one as the final of a double elimination does or does not need a second
 * match. */
int32_t tournament_match_count(const struct tournament *tournament);

/* NULL if there is no such match. Valid until the tournament next changes. */
const struct pairing *tournament_find_pairing(const struct tournament *tournament, int32_t id);

/* The entrant's match that is due, or NULL. */
const struct pairing *tournament_due_match(const struct tournament *tournament, int32_t entrant);

/* The match's round in words, such as "Semi-final" or "Losers' stage 3". */
struct words tournament_stage(const struct tournament *tournament, const struct pairing *match);

/* Counts a round for one player of a match that is due, which may decide it. */
void tournament_add_win(struct tournament *tournament, int32_t id, int32_t entrant);

/* Awards a match that is due, or corrects one that is decided, to one of its players. Later
 * matches whose players change start afresh. It can set a finished tournament going again. A
 * correction gives the new winner the higher score; naming the present winner changes nothing.
 * With NO_ENTRANT both lose a match that is due, and if it is a knockout's, both are withdrawn. */
void tournament_report(struct tournament *tournament, int32_t id, int32_t entrant,
                       enum match_award award);

/* Tries such a report on a copy. */
struct consequences tournament_preview(const struct tournament *tournament, int32_t id,
                                       int32_t entrant);

/* The champion if this entrant withdrew, or NO_ENTRANT. The tournament must not be over. */
int32_t tournament_champion_without(const struct tournament *tournament, int32_t entrant);

/* For a tournament that is not over. The results that the entrant has so far stand. Withdrawing
 * again changes nothing. */
void tournament_withdraw(struct tournament *tournament, int32_t entrant);

/* The rest is for an arena that is still open. */

/* Adds a latecomer, whose number is the count so far, or takes back someone who withdrew. */
void arena_admit(struct tournament *arena, int32_t entrant);

/* Whether these two may be paired now: the arena is open, they differ, and neither has withdrawn
 * or has a match due. */
bool arena_may_pair(const struct tournament *arena, int32_t one, int32_t other);

/* Proposes matches among the entrants who are `present`, and returns how many. Neighbours in the
 * table meet, and never the same two twice running while anyone else is present, even in a match.
 * Whoever has waited longest is paired first. */
int32_t arena_propose(const struct tournament *arena, const bool present[ENTRANTS_MAX],
                      int32_t pairs[ENTRANTS_MAX / 2][2]);

void arena_pair(struct tournament *arena, int32_t one, int32_t other);

/* Time is up. The arena is over once the matches that are due have been decided. */
void arena_close(struct tournament *arena);
bool arena_is_closed(const struct tournament *arena);

#endif
