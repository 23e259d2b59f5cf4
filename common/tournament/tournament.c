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
        free(tournament->schedules);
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
    if (match->wins[side] == match->first_to) {
        decide(tournament, match, entrant, AWARD_NONE);
    }
}

static void mark_withdrawn(struct tournament *tournament, int32_t entrant)
{
    tournament->entrants[entrant].record.withdrawn = true;
    tournament->entrants[entrant].withdrawal = ++tournament->withdrawal_count;
}

/* Somebody must go on from a match in a tree, if only to lose the next by having withdrawn. */
static void forfeit_both(struct tournament *tournament, struct pairing *match)
{
    assert(match->state == PAIRING_DUE);
    if (match->column) {
        mark_withdrawn(tournament, match->players[1]);
        mark_withdrawn(tournament, match->players[0]);
    }
    decide(tournament, match, NO_ENTRANT, AWARD_DOUBLE_FORFEIT);
}

void tournament_report(struct tournament *tournament, int32_t id, int32_t entrant,
                       enum match_award award)
{
    struct pairing *match = pairing_at(tournament, id);
    assert(match->state != PAIRING_LATER);
    if (entrant == NO_ENTRANT) {
        forfeit_both(tournament, match);
    } else if (match->state == PAIRING_DUE) {
        decide(tournament, match, entrant, award);
    } else if (entrant != match->winner) {
        pairing_correct(tournament, match, entrant);
        format_of(tournament)->after_correction(tournament, match);
        places_update(tournament);
    }
}

static void *duplicate(const void *memory, size_t size, size_t room)
{
    return memory ? memcpy(must_alloc(1, room), memory, size) : NULL;
}

/* Its matches have the room to grow that must_grow() expects. */
static struct tournament *copy_of(const struct tournament *tournament)
{
    const size_t matches = (size_t)tournament->match_count * sizeof *tournament->matches;
    const size_t schedules = (size_t)tournament->entrant_count * sizeof *tournament->schedules;
    struct tournament *copy = duplicate(tournament, sizeof *copy, sizeof *copy);
    copy->matches = duplicate(copy->matches, matches, 2 * matches);
    copy->schedules = duplicate(copy->schedules, schedules, schedules);
    copy->format_state =
        duplicate(copy->format_state, copy->format_state_size, copy->format_state_size);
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
    mark_withdrawn(tournament, entrant);
    format_of(tournament)->after_withdrawal(tournament, entrant);
    places_update(tournament);
}
