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
