#include "common/tournament/tournament.h"

#include "common/tournament/formats.h"
#include "common/tournament/pairing.h"
#include "common/tournament/places.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct tournament *tournament_create(struct tournament_rules rules, int32_t entrant_count)
{
    assert(entrant_count >= ENTRANTS_MIN && entrant_count <= ENTRANTS_MAX);
    assert(rules.format < FORMAT_COUNT && rules.first_to >= 1);
    struct tournament *tournament = must_alloc(1, sizeof *tournament);
    tournament->rules = rules;
    tournament->entrant_count = entrant_count;
    format_of(tournament)->start(tournament);
    return tournament;
}

void tournament_destroy(struct tournament *tournament)
{
    if (tournament) {
        free(tournament->format_state);
        free(tournament->matches);
        free(tournament);
    }
}

bool tournament_is_over(const struct tournament *tournament)
{
    return state_is_over(tournament);
}

const struct entrant_record *tournament_record(const struct tournament *tournament, int32_t entrant)
{
    assert(entrant >= 0 && entrant < tournament->entrant_count);
    return &tournament->entrants[entrant].record;
}

int32_t tournament_champion(const struct tournament *tournament)
{
    for (int32_t i = 0; state_is_over(tournament) && i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].record.place == 1) {
            return i;
        }
    }
    return NO_ENTRANT;
}

void tournament_rank(const struct tournament *tournament, struct table_row table[ENTRANTS_MAX])
{
    places_order(tournament, table);
}

int32_t tournament_match_count(const struct tournament *tournament)
{
    return tournament->match_count;
}

const struct pairing *tournament_find_pairing(const struct tournament *tournament, int32_t id)
{
    return id >= 1 && id <= tournament->match_count ? &tournament->matches[id - 1] : NULL;
}

const struct pairing *tournament_due_match(const struct tournament *tournament, int32_t entrant)
{
    assert(entrant >= 0 && entrant < tournament->entrant_count);
    return tournament_find_pairing(tournament, tournament->entrants[entrant].due);
}

struct words tournament_stage(const struct tournament *tournament, const struct pairing *match)
{
    return format_of(tournament)->stage(tournament, match);
}

static void decide(struct tournament *tournament, struct pairing *match, int32_t winner,
                   enum match_award awarded)
{
    pairing_decide(tournament, match, winner, awarded);
    format_of(tournament)->after_result(tournament, match);
    places_update(tournament);
}

void tournament_add_win(struct tournament *tournament, int32_t id, int32_t entrant)
{
    struct pairing *match = pairing_at(tournament, id);
    assert(match->state == PAIRING_DUE);
    const int side = pairing_side(match, entrant);
    match->wins[side]++;
    if (match->wins[side] == tournament->rules.first_to) {
        decide(tournament, match, entrant, AWARD_NONE);
    }
}

void tournament_report(struct tournament *tournament, int32_t id, int32_t entrant,
                       enum match_award award)
{
    struct pairing *match = pairing_at(tournament, id);
    assert(match->state != PAIRING_LATER);
    assert(entrant == match->players[0] || entrant == match->players[1]);
    if (match->state == PAIRING_DUE) {
        decide(tournament, match, entrant, award);
    } else if (entrant != match->winner) {
        pairing_reverse(tournament, match);
        format_of(tournament)->after_correction(tournament, match);
        places_update(tournament);
    }
}

/* It has room for the one match that a report can add. */
static struct tournament *copy_of(const struct tournament *tournament)
{
    struct tournament *copy = must_alloc(1, sizeof *copy);
    *copy = *tournament;
    copy->matches = must_alloc(2 * (size_t)copy->match_count, sizeof *copy->matches);
    memcpy(copy->matches, tournament->matches, (size_t)copy->match_count * sizeof *copy->matches);
    memcpy(state_alloc(copy, copy->format_state_size), tournament->format_state,
           tournament->format_state_size);
    return copy;
}

struct consequences tournament_preview(const struct tournament *tournament, int32_t id,
                                       int32_t entrant)
{
    struct consequences consequences = {.champion = NO_ENTRANT};
    const bool eliminates = format_of(tournament)->eliminates;
    if (!eliminates && tournament->match_count - tournament->decided_count > ENTRANTS_MAX) {
        return consequences; /* nothing is undone, and the end is far off */
    }
    struct tournament *trial = copy_of(tournament);
    tournament_report(trial, id, entrant, AWARD_RULING);
    for (int32_t later = id + 1; eliminates && later <= tournament->match_count; later++) {
        const struct pairing *before = tournament_find_pairing(tournament, later);
        const struct pairing *after = tournament_find_pairing(trial, later);
        const bool stands = after && after->players[0] == before->players[0] &&
                            after->players[1] == before->players[1];
        if (before->state != PAIRING_LATER && !stands) {
            consequences.undone[consequences.undone_count++] = later;
        }
    }
    consequences.champion = tournament_champion(trial);
    tournament_destroy(trial);
    return consequences;
}

int32_t tournament_champion_without(const struct tournament *tournament, int32_t entrant)
{
    struct tournament *trial = copy_of(tournament);
    tournament_withdraw(trial, entrant);
    const int32_t champion = tournament_champion(trial);
    tournament_destroy(trial);
    return champion;
}

void tournament_withdraw(struct tournament *tournament, int32_t entrant)
{
    assert(!tournament_is_over(tournament));
    if (tournament_record(tournament, entrant)->withdrawn) {
        return;
    }
    tournament->entrants[entrant].record.withdrawn = true;
    tournament->entrants[entrant].withdrawal = ++tournament->withdrawal_count;
    format_of(tournament)->after_withdrawal(tournament, entrant);
    places_update(tournament);
}
