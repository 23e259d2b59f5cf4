#include "client/model/bracket.h"

#include <string.h>

bool bracket_same_name(const char *one, const char *other)
{
    return one && other && strcmp(one, other) == 0;
}

bool bracket_match_has(const struct match_info *match, const char *name)
{
    return bracket_same_name(match->players[0], name) || bracket_same_name(match->players[1], name);
}

struct words bracket_describe(const struct match_info *match)
{
    struct score scores[2];
    for (int side = 0; side < 2; side++) {
        scores[side] =
            (struct score){match->players[side] ? match->players[side] : "?", match->wins[side]};
    }
    return scores_describe(scores, 2);
}

const struct entrant_info *bracket_entrant(const struct tournament_info *tournament,
                                           const char *name)
{
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (bracket_same_name(tournament->entrants[i].name, name)) {
            return &tournament->entrants[i];
        }
    }
    return NULL;
}

bool bracket_has_entered(const struct tournament_info *tournament, const char *name)
{
    const struct entrant_info *entrant = bracket_entrant(tournament, name);
    return entrant && !entrant->withdrawn;
}

bool bracket_is_still_in(const struct tournament_info *tournament, const char *name)
{
    return bracket_has_entered(tournament, name) && !bracket_entrant(tournament, name)->place;
}

const struct match_info *bracket_match(const struct tournament_info *tournament, int32_t id)
{
    for (int i = 0; i < tournament->match_count; i++) {
        if (tournament->matches[i].id == id) {
            return &tournament->matches[i];
        }
    }
    return NULL;
}

const struct match_info *bracket_focus(const struct tournament_info *tournament, const char *name)
{
    const struct entrant_info *entrant = bracket_entrant(tournament, name);
    const struct match_info *own = entrant ? bracket_match(tournament, entrant->match) : NULL;
    for (int i = 0; !own && i < tournament->match_count; i++) {
        if (!match_is_decided(&tournament->matches[i]) || i == tournament->match_count - 1) {
            return &tournament->matches[i];
        }
    }
    return own;
}

/* Rounds in the order that a cursor takes them. */
static int64_t round_rank(const struct match_info *match)
{
    static const int64_t sides[] = {
        [BRACKET_FINAL] = 1, [BRACKET_LOSERS] = 2, [BRACKET_BRONZE] = 2, [BRACKET_GROUP] = -1};
    return sides[match->bracket] * INT32_MAX + match->round;
}

/* Whether `one` comes before `other`, going in that direction. */
static bool precedes(const struct match_info *one, const struct match_info *other, int direction)
{
    const int64_t rounds = round_rank(other) - round_rank(one);
    return (rounds ? rounds : other - one) * direction > 0;
}

const struct match_info *bracket_step(const struct tournament_info *tournament,
                                      const struct match_info *from, int direction)
{
    const struct match_info *nearest = from;
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *match = &tournament->matches[i];
        if (precedes(from, match, direction) &&
            (nearest == from || precedes(match, nearest, direction))) {
            nearest = match;
        }
    }
    return nearest;
}

const struct match_info *bracket_step_round(const struct tournament_info *tournament,
                                            const struct match_info *from, int direction)
{
    const struct match_info *nearest = from;
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *match = &tournament->matches[i];
        if (direction > 0 ? from->next == match->id : match->next == from->id) {
            return match;
        }
        if ((round_rank(match) - round_rank(from)) * direction > 0 &&
            (nearest == from || precedes(match, nearest, direction))) {
            nearest = match;
        }
    }
    return nearest;
}
