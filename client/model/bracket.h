/* Look-ups in a tournament as the server describes it. Each returns NULL where there is none, and
 * takes NULL for a name that is nobody's. */
#ifndef CLIENT_MODEL_BRACKET_H
#define CLIENT_MODEL_BRACKET_H

#include "protocol/wire/scores.h"

bool bracket_same_name(const char *one, const char *other);
bool bracket_match_has(const struct match_info *match, const char *name);

/* "ada 2-1 lin", with "?" for a player who is not known yet. */
struct words bracket_describe(const struct match_info *match);

const struct entrant_info *bracket_entrant(const struct tournament_info *tournament,
                                           const char *name);

/* Whether that name has entered and not withdrawn. */
bool bracket_has_entered(const struct tournament_info *tournament, const char *name);

/* Whether they also have no place yet. */
bool bracket_is_still_in(const struct tournament_info *tournament, const char *name);

const struct match_info *bracket_match(const struct tournament_info *tournament, int32_t id);

/* The match that matters most to them: their next, or else the first that is not decided, or else
 * the last. */
const struct match_info *bracket_focus(const struct tournament_info *tournament, const char *name);

/* For a cursor: the match before or after this one, taking each round whole and the winners' side
 * first; and a match of the round before or after, along a line of the tree if there is one. At
 * either end they stay. */
const struct match_info *bracket_step(const struct tournament_info *tournament,
                                      const struct match_info *from, int direction);
const struct match_info *bracket_step_round(const struct tournament_info *tournament,
                                            const struct match_info *from, int direction);

#endif
