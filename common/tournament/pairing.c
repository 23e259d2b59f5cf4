#include "common/tournament/pairing.h"

#include <assert.h>

struct pairing *pairing_add(struct tournament *tournament, enum bracket bracket, int32_t round,
                            int32_t number)
{
    tournament->matches =
        must_grow(tournament->matches, tournament->match_count, sizeof *tournament->matches);
    const int32_t id = ++tournament->match_count;
    struct pairing *match = pairing_at(tournament, id);
    *match = (struct pairing){
        .id = id,
        .bracket = bracket,
        .round = round,
        .number = number,
        .first_to = tournament->rules.first_to,
        .players = {NO_ENTRANT, NO_ENTRANT},
        .winner = NO_ENTRANT,
    };
    return match;
}

struct pairing *pairing_at(struct tournament *tournament, int32_t id)
{
    assert(id >= 1 && id <= tournament->match_count);
    return &tournament->matches[id - 1];
}

int pairing_side(const struct pairing *match, int32_t entrant)
{
    assert(entrant != NO_ENTRANT && (entrant == match->players[0] || entrant == match->players[1]));
    return entrant == match->players[0] ? 0 : 1;
}

int32_t pairing_survivor(const struct pairing *match)
{
    return match->awarded == AWARD_DOUBLE_FORFEIT ? match->players[0] : match->winner;
}

int32_t pairing_loser(const struct pairing *match)
{
    if (match->state != PAIRING_DECIDED) {
        return NO_ENTRANT;
    }
    return match->players[1 - pairing_side(match, pairing_survivor(match))];
}

/* Adds a decided match to the totals if `sign` is 1, and takes it out again if it is -1. */
static void count_result(struct tournament *tournament, const struct pairing *match, int sign)
{
    for (int side = 0; side < 2; side++) {
        struct entrant_state *player = &tournament->entrants[match->players[side]];
        const bool has_won = match->players[side] == match->winner;
        *(has_won ? &player->record.wins : &player->record.losses) += sign;
        if (has_won && match->id <= tournament->table_match_count) {
            player->record.points += sign;
        }
        if (!match->column) { /* a knockout leaves the groups' tables as they were */
            player->round_difference += sign * (match->wins[side] - match->wins[!side]);
        }
    }
    tournament->decided_count += sign;
}

static void release_players(struct tournament *tournament, const struct pairing *match)
{
    for (int side = 0; side < 2; side++) {
        struct entrant_state *player = &tournament->entrants[match->players[side]];
        if (player->due == match->id) {
            player->due = 0;
        }
    }
}

void pairing_reset(struct tournament *tournament, struct pairing *match, int32_t one, int32_t other)
{
    if (match->state == PAIRING_DECIDED) {
        count_result(tournament, match, -1);
    } else if (match->state == PAIRING_DUE) {
        release_players(tournament, match);
    }
    match->state = PAIRING_LATER;
    match->players[0] = one;
    match->players[1] = other;
    match->wins[0] = match->wins[1] = 0;
    match->winner = NO_ENTRANT;
    match->awarded = AWARD_NONE;
}

void pairing_make_due(struct tournament *tournament, struct pairing *match)
{
    match->state = PAIRING_DUE;
    tournament->entrants[match->players[0]].due = match->id;
    tournament->entrants[match->players[1]].due = match->id;
}

void pairing_decide(struct tournament *tournament, struct pairing *match, int32_t winner,
                    enum match_award awarded)
{
    assert(match->state != PAIRING_DECIDED);
    release_players(tournament, match);
    match->state = PAIRING_DECIDED;
    match->winner = winner;
    match->awarded = awarded;
    count_result(tournament, match, 1);
}

void pairing_correct(struct tournament *tournament, struct pairing *match, int32_t winner)
{
    const int32_t higher = max_int(match->wins[0], match->wins[1]);
    const int32_t lower = min_int(match->wins[0], match->wins[1]);
    count_result(tournament, match, -1);
    match->winner = winner;
    match->awarded = AWARD_CORRECTION;
    const int side = pairing_side(match, match->winner);
    match->wins[side] = higher;
    match->wins[1 - side] = lower;
    count_result(tournament, match, 1);
}

bool pairing_forfeit(struct tournament *tournament, struct pairing *match)
{
    const int32_t first = tournament->entrants[match->players[0]].withdrawal;
    const int32_t second = tournament->entrants[match->players[1]].withdrawal;
    if (!first && !second) {
        return false;
    }
    const bool first_wins = !first || (second && first > second);
    pairing_decide(tournament, match, match->players[first_wins ? 0 : 1], AWARD_WITHDRAWAL);
    return true;
}
