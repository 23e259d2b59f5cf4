/* Single and double elimination: moves players through the bracket's layout as results come in. */
#include "common/language.h"
#include "common/tournament/bracket_layout.h"
#include "common/tournament/formats.h"
#include "common/tournament/pairing.h"
#include "common/tournament/tournament.h"

#include <stdio.h>

static int32_t player_from(const struct tournament *tournament, struct source source)
{
    if (source.kind == SOURCE_SEED) {
        return ((const struct bracket_layout *)tournament->format_state)->entrants[source.which];
    }
    const struct pairing *match = tournament_find_pairing(tournament, source.which);
    return source.kind == SOURCE_WINNER ? pairing_survivor(match) : pairing_loser(match);
}

/* The winners halve in every round, and the losers in every second one. */
static void place_in_tree(struct pairing *match, int32_t rounds)
{
    match->column = match->round;
    match->slots = 1;
    if (match->bracket == BRACKET_WINNERS) {
        match->slots <<= rounds - match->round;
    } else if (match->bracket == BRACKET_LOSERS) {
        match->slots <<= (2 * rounds - 2 - match->round) / 2;
    } else {
        match->column = match->bracket == BRACKET_FINAL ? rounds + match->round : 1;
    }
}

static void update_match(struct tournament *tournament, struct pairing *match,
                         const struct source sources[2])
{
    const struct bracket_layout *layout = tournament->format_state;
    place_in_tree(match, layout->rounds);
    const bool is_final = layout->first_final ? match->bracket == BRACKET_FINAL
                                              : match->id == tournament->match_count;
    if (is_final && tournament->rules.final_first_to > 0) {
        match->first_to = tournament->rules.final_first_to;
    }
    const int32_t one = player_from(tournament, sources[0]);
    const int32_t other = player_from(tournament, sources[1]);
    if (one != match->players[0] || other != match->players[1]) {
        pairing_reset(tournament, match, one, other);
    }
    if (match->state == PAIRING_DECIDED || one == NO_ENTRANT || other == NO_ENTRANT) {
        return;
    }
    if (!pairing_forfeit(tournament, match)) {
        pairing_make_due(tournament, match);
    }
}

/* The final has a second match just while the losers' champion is the winner of its first. */
static void add_or_remove_second_final(struct tournament *tournament, int32_t first_id)
{
    struct pairing *first = pairing_at(tournament, first_id);
    const bool needed = first->state == PAIRING_DECIDED && first->winner == first->players[1];
    const bool exists = tournament->match_count > first_id;
    first->next = needed ? first_id + 1 : 0;
    if (needed && !exists) {
        pairing_add(tournament, BRACKET_FINAL, 2, 1);
    } else if (exists && !needed) {
        pairing_reset(tournament, pairing_at(tournament, first_id + 1), NO_ENTRANT, NO_ENTRANT);
        tournament->match_count--;
    }
}

/* Players come only from earlier matches, so one pass carries any change to the end. */
static void update_from(struct tournament *tournament, int32_t first_id)
{
    const struct bracket_layout *layout = tournament->format_state;
    for (int32_t id = first_id; id <= tournament->match_count; id++) {
        update_match(tournament, pairing_at(tournament, id),
                     bracket_layout_of(tournament, id)->sources);
        if (id == layout->first_final) {
            add_or_remove_second_final(tournament, id);
        }
    }
}

void elimination_update(struct tournament *tournament)
{
    update_from(tournament, tournament->table_match_count + 1);
}

static void start(struct tournament *tournament)
{
    bracket_layout_create(tournament, tournament->entrant_count);
    elimination_update(tournament);
}

static void after_result(struct tournament *tournament, const struct pairing *match)
{
    update_from(tournament, match->id);
}

static void after_withdrawal(struct tournament *tournament, int32_t entrant)
{
    const struct pairing *due = tournament_due_match(tournament, entrant);
    if (due) {
        update_from(tournament, due->id);
    }
}

/* Whoever goes on from a match is at once in a later one, so an entrant's last match says where
 * they stand. */
static void assess(const struct tournament *tournament, struct rank_entry *entries)
{
    for (int32_t id = tournament->table_match_count + 1; id <= tournament->match_count; id++) {
        const struct pairing *match = tournament_find_pairing(tournament, id);
        const struct match_layout *stakes = bracket_layout_of(tournament, id);
        for (int side = 0; side < 2; side++) {
            const int32_t entrant = match->players[side];
            if (entrant == NO_ENTRANT) {
                continue;
            }
            struct rank_entry *entry = &entries[entrant];
            const bool lost = entrant == pairing_loser(match);
            entry->place = lost ? stakes->loser_place : stakes->winner_place;
            entry->settled = match->state == PAIRING_DECIDED;
            entry->merits[0] = -entry->place;
            entry->merits[1] = -tournament->entrants[entrant].record.losses;
        }
    }
}

static struct words stage(const struct tournament *tournament, const struct pairing *match)
{
    static const char *const last_rounds[] = {N_("Final"), N_("Semi-final"), N_("Quarter-final")};
    const struct bracket_layout *layout = tournament->format_state;
    const bool in_losers = match->bracket == BRACKET_LOSERS;
    const int32_t rounds_after =
        (in_losers ? 2 * layout->rounds - 2 : layout->rounds) - match->round;

    if (match->bracket == BRACKET_BRONZE) {
        return words_of(N_("Bronze match"));
    }
    if (match->bracket == BRACKET_FINAL) {
        return words_of(match->round == 2 ? N_("Grand final, second match") : N_("Grand final"));
    }
    if (tournament->rules.format == FORMAT_DOUBLE && rounds_after == 0) {
        return words_of(in_losers ? N_("Losers' final") : N_("Winners' final"));
    }
    if (tournament->rules.format == FORMAT_DOUBLE) {
        return in_losers ? tr_words("Losers' stage {0}", NUMBER(match->round))
                         : tr_words("Winners' stage {0}", NUMBER(match->round));
    }
    if (rounds_after < COUNT_OF(last_rounds)) {
        return words_of("%s", last_rounds[rounds_after]);
    }
    return tr_words("Last {0}", NUMBER(2 << rounds_after));
}

const struct format elimination_format = {
    .start = start,
    .after_result = after_result,
    .after_correction = after_result,
    .after_withdrawal = after_withdrawal,
    .assess = assess,
    .stage = stage,
    .eliminates = true,
};
