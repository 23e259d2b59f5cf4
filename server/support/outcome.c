#include "server/support/outcome.h"

void outcome_of(const struct match *match, struct outcome *outcome)
{
    const struct setup *setup = match_setup(match);
    outcome->result = (struct result){
        .reason = match_ranking(match, outcome->ranking),
        .winners = outcome->winners,
        .ticks = match_tick(match),
        .seed = setup->seed,
        .ranking = outcome->ranking,
        .ranking_count = setup->seat_count,
    };
    for (int i = 0; i < setup->seat_count; i++) {
        if (outcome->ranking[i].won) {
            outcome->winners[outcome->result.winner_count++] = outcome->ranking[i].id;
        }
    }
}

bool outcome_is_unattended(const struct setup *setup, const struct result *result)
{
    bool has_person = false;
    for (int i = 0; i < result->ranking_count && result->winner_count == 0; i++) {
        const struct placing *placing = &result->ranking[i];
        const bool is_person = !setup->seats[setup_find_seat(setup, placing->id)].bot;
        if (is_person && placing->figures.keys > 0) {
            return false;
        }
        has_person |= is_person;
    }
    return has_person;
}

void outcome_concede(struct outcome *outcome, int32_t id)
{
    struct placing *conceded = NULL;
    bool begun = false;
    for (int i = 0; i < outcome->result.ranking_count; i++) {
        begun |= outcome->ranking[i].pieces > 0;
        conceded = outcome->ranking[i].id == id ? &outcome->ranking[i] : conceded;
    }
    if (conceded && begun) {
        conceded->place = outcome->result.ranking_count + 1;
        outcome->result.reason = END_LAST_STANDING;
    }
}
