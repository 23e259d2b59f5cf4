#include "common/tournament/bracket_layout.h"

#include "common/tournament/pairing.h"

enum {
    ROUNDS_MAX = 8
};
_Static_assert(1 << ROUNDS_MAX == ENTRANTS_MAX, "drop_orders needs a row for every size");

enum drop_order {
    DROP_NATURAL,
    DROP_REVERSED,
    DROP_HALVES_SWAPPED,
    DROP_HALVES_REVERSED,
    DROP_PAIRS_SWAPPED,
};

/* How the losers of a winners' round are reordered as they join the losers' bracket, which puts off
 * rematches. By the number of winners' rounds, then by round from the second; the rest are natural.
 * Up to 128 entrants these are the orders of brackets-manager. The last row extends its pattern. */
static const enum drop_order drop_orders[ROUNDS_MAX + 1][ROUNDS_MAX - 1] = {
    [3] = {DROP_REVERSED},
    [4] = {DROP_HALVES_REVERSED, DROP_REVERSED},
    [5] = {DROP_REVERSED, DROP_HALVES_SWAPPED},
    [6] = {DROP_REVERSED, DROP_HALVES_SWAPPED, DROP_REVERSED},
    [7] = {DROP_REVERSED, DROP_HALVES_SWAPPED, DROP_PAIRS_SWAPPED, DROP_PAIRS_SWAPPED,
           DROP_PAIRS_SWAPPED},
    [8] = {DROP_REVERSED, DROP_HALVES_SWAPPED, DROP_PAIRS_SWAPPED, DROP_PAIRS_SWAPPED,
           DROP_PAIRS_SWAPPED, DROP_PAIRS_SWAPPED},
};

/* Players from the top of a bracket to its bottom, byes included. The count is a power of two. */
struct column {
    struct source sources[ENTRANTS_MAX];
    int32_t count;
};

struct builder {
    struct tournament *tournament;
    struct bracket_layout *layout;
    int32_t survivors; /* of the rounds so far */
};

/* The position among `count` losers of the one who drops in at `at`. */
static int32_t dropped_from(enum drop_order order, int32_t at, int32_t count)
{
    const int32_t half = count / 2;
    switch (order) {
    case DROP_NATURAL:
        break;
    case DROP_REVERSED:
        return count - 1 - at;
    case DROP_HALVES_SWAPPED:
        return (at + half) % count;
    case DROP_HALVES_REVERSED:
        return (count - 1 - at + half) % count;
    case DROP_PAIRS_SWAPPED:
        return at % 2 == 0 ? at + 1 : at - 1;
    }
    return at;
}

/* Doubles the field until it holds everyone, each time giving the best seed the worst as its
 * neighbour, and so on inwards. The byes thus fall to the best seeds. */
static struct column seeded_column(int32_t entrant_count)
{
    int32_t seeds[ENTRANTS_MAX] = {0};
    struct column column = {.count = 1};
    while (column.count < entrant_count) {
        column.count *= 2;
        for (int32_t at = column.count - 2; at >= 0; at -= 2) {
            seeds[at] = seeds[at / 2];
            seeds[at + 1] = column.count - 1 - seeds[at];
        }
    }
    for (int32_t at = 0; at < column.count; at++) {
        if (seeds[at] < entrant_count) {
            column.sources[at] = (struct source){SOURCE_SEED, seeds[at]};
        }
    }
    return column;
}

struct match_layout *bracket_layout_of(const struct tournament *tournament, int32_t id)
{
    struct bracket_layout *layout = tournament->format_state;
    return &layout->matches[id - tournament->table_match_count];
}

static void append(struct column *column, struct source source)
{
    column->sources[column->count++] = source;
}

static int32_t add_match(struct builder *builder, enum bracket bracket, int32_t round,
                         int32_t number, const struct source sources[2])
{
    const int32_t id = pairing_add(builder->tournament, bracket, round, number)->id;
    *bracket_layout_of(builder->tournament, id) =
        (struct match_layout){{sources[0], sources[1]}, 1, 2};
    for (int side = 0; side < 2; side++) {
        if (sources[side].kind == SOURCE_WINNER) {
            pairing_at(builder->tournament, sources[side].which)->next = id;
        }
    }
    return id;
}

/* Pairs neighbours in `players`, leaves the winners there, and returns the losers. Whoever meets a
 * bye goes on without a match, and the bye counts as the loser. */
static struct column add_round(struct builder *builder, enum bracket bracket, int32_t round,
                               struct column *players)
{
    struct column winners = {0};
    struct column losers = {0};
    for (int32_t at = 0; at < players->count; at += 2) {
        const struct source *pair = &players->sources[at];
        if (pair[0].kind == SOURCE_BYE || pair[1].kind == SOURCE_BYE) {
            append(&winners, pair[0].kind == SOURCE_BYE ? pair[1] : pair[0]);
            append(&losers, (struct source){.kind = SOURCE_BYE});
        } else {
            const int32_t id = add_match(builder, bracket, round, at / 2 + 1, pair);
            append(&winners, (struct source){SOURCE_WINNER, id});
            append(&losers, (struct source){SOURCE_LOSER, id});
        }
    }
    *players = winners;
    return losers;
}

/* A round whose losers go out, and share the place below all who are left. */
static struct column add_knockout_round(struct builder *builder, enum bracket bracket,
                                        int32_t round, struct column *players)
{
    const int32_t earlier = builder->tournament->match_count;
    const struct column losers = add_round(builder, bracket, round, players);
    builder->survivors -= builder->tournament->match_count - earlier;
    for (int32_t id = earlier + 1; id <= builder->tournament->match_count; id++) {
        bracket_layout_of(builder->tournament, id)->loser_place = builder->survivors + 1;
    }
    return losers;
}

static void lay_out_single(struct builder *builder, struct column *players)
{
    const struct tournament *tournament = builder->tournament;
    const bool has_bronze = tournament->rules.bronze && builder->survivors >= 4;
    const int32_t rounds = builder->layout->rounds;
    for (int32_t round = 1; round <= rounds; round++) {
        const struct column losers = add_knockout_round(builder, BRACKET_WINNERS, round, players);
        if (has_bronze && round == rounds - 1) {
            const int32_t id = add_match(builder, BRACKET_BRONZE, 1, 1, losers.sources);
            bracket_layout_of(builder->tournament, id)->winner_place = 3;
            bracket_layout_of(builder->tournament, id)->loser_place = 4;
        }
    }
}

/* Puts each player who drops from the winners' bracket next to one who is in the losers'. */
static struct column interleave(const struct column *dropped, enum drop_order order,
                                const struct column *waiting)
{
    struct column column = {0};
    for (int32_t at = 0; at < dropped->count; at++) {
        append(&column, dropped->sources[dropped_from(order, at, dropped->count)]);
        append(&column, waiting->sources[at]);
    }
    return column;
}

/* Each winners' round after the first brings two losers' rounds: one among those who are there
 * already, and one against those who have just dropped. */
static void lay_out_double(struct builder *builder, struct column *unbeaten)
{
    struct bracket_layout *layout = builder->layout;
    struct column beaten = add_round(builder, BRACKET_WINNERS, 1, unbeaten);
    for (int32_t round = 2; round <= layout->rounds; round++) {
        const struct column dropped = add_round(builder, BRACKET_WINNERS, round, unbeaten);
        add_knockout_round(builder, BRACKET_LOSERS, 2 * round - 3, &beaten);
        beaten = interleave(&dropped, drop_orders[layout->rounds][round - 2], &beaten);
        add_knockout_round(builder, BRACKET_LOSERS, 2 * round - 2, &beaten);
    }
    const struct source finalists[2] = {unbeaten->sources[0], beaten.sources[0]};
    const int32_t id = add_match(builder, BRACKET_FINAL, 1, 1, finalists);
    layout->first_final = id;
    *bracket_layout_of(builder->tournament, id + 1) =
        (struct match_layout){{{SOURCE_LOSER, id}, {SOURCE_WINNER, id}}, 1, 2};
}

void bracket_layout_create(struct tournament *tournament, int32_t seed_count)
{
    struct bracket_layout *layout = state_alloc(tournament, sizeof *layout);
    struct builder builder = {tournament, layout, seed_count};
    struct column players = seeded_column(seed_count);
    for (int32_t line = 0; line < players.count; line++) {
        const struct source source = players.sources[line];
        if (source.kind == SOURCE_SEED) {
            layout->entrants[source.which] = source.which;
            layout->lines[source.which] = line;
        }
    }
    while (1 << layout->rounds < players.count) {
        layout->rounds++;
    }
    if (tournament->rules.format == FORMAT_DOUBLE) {
        lay_out_double(&builder, &players);
    } else {
        lay_out_single(&builder, &players);
    }
}
