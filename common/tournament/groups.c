/* A round robin in each group, and once they have all been played, a single elimination of the best
 * from each. */
#include "common/figures.h"
#include "common/language.h"
#include "common/tournament/bracket_layout.h"
#include "common/tournament/formats.h"
#include "common/tournament/pairing.h"
#include "common/tournament/places.h"

enum {
    EARLY_BITS = 5 /* a meeting a round earlier is worse by this many doublings */
};

/* Seeds are dealt to and fro, so that the groups are about as strong. From 0. */
static int32_t group_of(const struct tournament *tournament, int32_t entrant)
{
    const int32_t groups = tournament->rules.groups;
    return entrant / groups % 2 ? groups - 1 - entrant % groups : entrant % groups;
}

/* Which of the knockout's seeds each group's qualifiers get. The winners have the best, and so on.
 */
struct deal {
    const struct bracket_layout *layout;
    int32_t groups, advance;
    int32_t seeds[ENTRANTS_MAX]; /* by rank, times the groups, plus the group */
};

/* How soon a group's qualifier of that rank could meet the others. Less is better. */
static int64_t closeness(const struct deal *deal, int32_t group, int32_t rank)
{
    const int32_t *lines = deal->layout->lines;
    const int32_t own = lines[deal->seeds[rank * deal->groups + group]];
    int64_t total = 0;
    for (int32_t other = 0; other < deal->advance; other++) {
        int round = 0;
        while ((own ^ lines[deal->seeds[other * deal->groups + group]]) >> round) {
            round++;
        }
        total += other == rank ? 0 : INT64_C(1) << EARLY_BITS * (deal->layout->rounds - round);
    }
    return total;
}

/* Swaps the seeds of two groups' qualifiers of one rank, if that parts group-mates for longer. */
static bool try_swap(struct deal *deal, int32_t rank, int32_t one, int32_t other)
{
    int32_t *seeds = &deal->seeds[(ptrdiff_t)rank * deal->groups];
    const int32_t before[2] = {seeds[one], seeds[other]};
    const int64_t was = closeness(deal, one, rank) + closeness(deal, other, rank);
    seeds[one] = before[1];
    seeds[other] = before[0];
    const bool is_better = closeness(deal, one, rank) + closeness(deal, other, rank) < was;
    seeds[one] = before[is_better];
    seeds[other] = before[!is_better];
    return is_better;
}

static void deal_seeds(struct tournament *tournament)
{
    struct bracket_layout *layout = tournament->format_state;
    struct deal deal = {layout, tournament->rules.groups, tournament->rules.advance, {0}};
    const int32_t count = deal.groups * deal.advance;
    for (int32_t i = 0; i < count; i++) {
        deal.seeds[i] = i;
    }
    for (bool improves = true; improves;) {
        improves = false;
        for (int32_t i = deal.groups; i < count; i++) {
            for (int32_t other = 0; other < i % deal.groups; other++) {
                improves |= try_swap(&deal, i / deal.groups, i % deal.groups, other);
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        layout->qualifiers[deal.seeds[i]] = i;
        layout->entrants[i] = NO_ENTRANT;
    }
}

static void start(struct tournament *tournament)
{
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        tournament->entrants[entrant].record.group = 1 + group_of(tournament, entrant);
    }
    round_robin_add_matches(tournament, BRACKET_GROUP);
    bracket_layout_create(tournament, tournament->rules.groups * tournament->rules.advance);
    deal_seeds(tournament);
    elimination_update(tournament);
}

static bool groups_are_over(const struct tournament *tournament)
{
    return tournament->decided_count >= tournament->table_match_count;
}

/* Fills in each entrant's merits and place in their group. Whoever withdrew before the groups were
 * over comes last in theirs; a later withdrawal changes nothing. */
static void rank_groups(const struct tournament *tournament, struct rank_entry *entries)
{
    const struct bracket_layout *layout = tournament->format_state;
    struct rank_entry sorted[ENTRANTS_MAX];
    round_robin_format.assess(tournament, entries);
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        const int32_t withdrawal = tournament->entrants[entrant].withdrawal;
        sorted[entrant] = entries[entrant];
        sorted[entrant].entrant = entrant;
        sorted[entrant].tier = withdrawal > 0 && (!layout->withdrawals.given ||
                                                  withdrawal <= layout->withdrawals.value);
    }
    places_sort(sorted, tournament->entrant_count);
    int32_t sizes[ENTRANTS_MAX] = {0};
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        entries[sorted[i].entrant].group_place = ++sizes[group_of(tournament, sorted[i].entrant)];
    }
}

/* A correction in a group may change who has qualified, and so start matches afresh. */
static void send_qualifiers_on(struct tournament *tournament)
{
    struct bracket_layout *layout = tournament->format_state;
    const int32_t groups = tournament->rules.groups;
    if (!groups_are_over(tournament)) {
        return;
    }
    if (!layout->withdrawals.given) {
        layout->withdrawals = SOME(tournament->withdrawal_count);
    }
    struct rank_entry entries[ENTRANTS_MAX] = {0};
    int32_t by_rank[2 * ENTRANTS_MAX];
    rank_groups(tournament, entries);
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        by_rank[(entries[entrant].group_place - 1) * groups + group_of(tournament, entrant)] =
            entrant;
    }
    for (int32_t seed = 0; seed < groups * tournament->rules.advance; seed++) {
        layout->entrants[seed] = by_rank[layout->qualifiers[seed]];
    }
    elimination_update(tournament);
}

static void after_result(struct tournament *tournament, const struct pairing *match)
{
    if (match->bracket == BRACKET_GROUP) {
        round_robin_format.after_result(tournament, match);
        send_qualifiers_on(tournament);
    } else {
        elimination_update(tournament);
    }
}

static void after_withdrawal(struct tournament *tournament, int32_t entrant)
{
    round_robin_format.after_withdrawal(tournament, entrant);
    send_qualifiers_on(tournament);
}

/* Until the groups are over the order is by group. Then those who did not qualify share a place
 * with those of the same rank in the other groups. */
static void assess(const struct tournament *tournament, struct rank_entry *entries)
{
    struct rank_entry knockout[ENTRANTS_MAX] = {0};
    elimination_format.assess(tournament, knockout);
    rank_groups(tournament, entries);
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        struct rank_entry *entry = &entries[entrant];
        if (!groups_are_over(tournament)) {
            entry->tier = group_of(tournament, entrant) * ENTRANTS_MAX + entry->group_place;
            continue;
        }
        const bool is_out = entry->group_place > tournament->rules.advance;
        entry->place = entry->tier = is_out
                                         ? (entry->group_place - 1) * tournament->rules.groups + 1
                                         : knockout[entrant].place;
        entry->settled = is_out || knockout[entrant].settled;
    }
}

static struct words stage(const struct tournament *tournament, const struct pairing *match)
{
    if (match->bracket != BRACKET_GROUP) {
        return elimination_format.stage(tournament, match);
    }
    return tr_words("Group {0}, stage {1}", figure_group(match->group).text, NUMBER(match->round));
}

const struct format groups_format = {
    .start = start,
    .after_result = after_result,
    .after_correction = after_result,
    .after_withdrawal = after_withdrawal,
    .assess = assess,
    .stage = stage,
    .eliminates = true,
};
