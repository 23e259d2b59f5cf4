/* Matches are made as people come free, until time is up. */
#include "common/language.h"
#include "common/tournament/formats.h"
#include "common/tournament/pairing.h"
#include "common/tournament/places.h"
#include "common/tournament/tournament.h"

#include <assert.h>
#include <stdio.h>

enum {
    WIN_POINTS = 2,
    STREAK_POINTS = 4, /* for a win that follows STREAK_WINS or more in a row */
    STREAK_WINS = 2,
};

/* The format's state. Both arrays are by entrant. */
struct history {
    int32_t streak[ENTRANTS_MAX];     /* wins since the last loss */
    int32_t last_match[ENTRANTS_MAX]; /* an id, or 0 */
};

/* Those who are waiting for a match while arena_propose() pairs them off. */
struct queue {
    int32_t entrants[ENTRANTS_MAX]; /* in the table's order; NO_ENTRANT once paired */
    int32_t count;
    bool allows_rematch;
};

static void start(struct tournament *arena)
{
    state_alloc(arena, sizeof(struct history));
    arena->open = true;
}

static void score(struct tournament *arena, const struct pairing *match)
{
    struct history *history = arena->format_state;
    for (int side = 0; side < 2; side++) {
        int32_t *streak = &history->streak[match->players[side]];
        *streak = match->players[side] == match->winner ? *streak + 1 : 0;
        if (*streak > 0) {
            arena->entrants[match->winner].record.points +=
                *streak > STREAK_WINS ? STREAK_POINTS : WIN_POINTS;
        }
    }
}

/* A correction can make or break a streak, and so change what later wins were worth. */
static void score_afresh(struct tournament *arena, const struct pairing *corrected)
{
    (void)corrected;
    struct history *history = arena->format_state;
    for (int32_t entrant = 0; entrant < arena->entrant_count; entrant++) {
        arena->entrants[entrant].record.points = 0;
        history->streak[entrant] = 0;
    }
    for (int32_t i = 0; i < arena->match_count; i++) {
        if (arena->matches[i].state == PAIRING_DECIDED) {
            score(arena, &arena->matches[i]);
        }
    }
}

static void after_withdrawal(struct tournament *arena, int32_t entrant)
{
    if (arena->entrants[entrant].due) {
        struct pairing *match = pairing_at(arena, arena->entrants[entrant].due);
        pairing_forfeit(arena, match);
        score(arena, match);
    }
}

static void assess(const struct tournament *arena, struct rank_entry *entries)
{
    for (int32_t entrant = 0; entrant < arena->entrant_count; entrant++) {
        entries[entrant].merits[0] = arena->entrants[entrant].record.points;
        entries[entrant].merits[1] = arena->entrants[entrant].round_difference;
    }
}

static struct words stage(const struct tournament *arena, const struct pairing *match)
{
    (void)arena, (void)match;
    return words_of(N_("Arena"));
}

const struct format arena_format = {
    .start = start,
    .after_result = score,
    .after_correction = score_afresh,
    .after_withdrawal = after_withdrawal,
    .assess = assess,
    .stage = stage,
};

void arena_admit(struct tournament *arena, int32_t entrant)
{
    assert(arena->open && entrant >= 0 && entrant <= arena->entrant_count);
    assert(entrant < ENTRANTS_MAX);
    arena->entrant_count = max_int(arena->entrant_count, entrant + 1);
    arena->entrants[entrant].record.withdrawn = false;
    arena->entrants[entrant].withdrawal = 0;
}

static bool is_free(const struct tournament *arena, int32_t entrant)
{
    return !tournament_record(arena, entrant)->withdrawn && !tournament_due_match(arena, entrant);
}

bool arena_may_pair(const struct tournament *arena, int32_t one, int32_t other)
{
    return arena->open && one != other && is_free(arena, one) && is_free(arena, other);
}

static int32_t last_match_id(const struct tournament *arena, int32_t entrant)
{
    const struct history *history = arena->format_state;
    return history->last_match[entrant];
}

static bool last_played(const struct tournament *arena, int32_t entrant, int32_t opponent)
{
    const struct pairing *last = tournament_find_pairing(arena, last_match_id(arena, entrant));
    return last && (last->players[0] == opponent || last->players[1] == opponent);
}

static struct queue queue_of(const struct tournament *arena, const bool present[ENTRANTS_MAX])
{
    struct table_row table[ENTRANTS_MAX];
    tournament_rank(arena, table);
    struct queue queue = {0};
    int32_t present_count = 0;
    for (int32_t i = 0; i < arena->entrant_count; i++) {
        const int32_t entrant = table[i].entrant;
        if (present[entrant] && !tournament_record(arena, entrant)->withdrawn) {
            present_count++;
        }
        if (present[entrant] && is_free(arena, entrant)) {
            queue.entrants[queue.count++] = entrant;
        }
    }
    queue.allows_rematch = present_count == 2;
    return queue;
}

/* The position in the queue of whoever's last match was the longest ago. */
static int32_t longest_waiting(const struct tournament *arena, const struct queue *queue)
{
    int32_t longest = 0;
    for (int32_t at = 1; at < queue->count; at++) {
        if (last_match_id(arena, queue->entrants[at]) <
            last_match_id(arena, queue->entrants[longest])) {
            longest = at;
        }
    }
    return longest;
}

/* Takes the two at these positions out of the queue and into `pair`, if they may meet. */
static bool take_pair(const struct tournament *arena, struct queue *queue, int32_t upper,
                      int32_t lower, int32_t pair[2])
{
    if (upper < 0 || lower >= queue->count) {
        return false;
    }
    const int32_t one = queue->entrants[upper];
    const int32_t other = queue->entrants[lower];
    if (one == NO_ENTRANT || other == NO_ENTRANT) {
        return false;
    }
    const bool rematch = last_played(arena, one, other) || last_played(arena, other, one);
    if (rematch && !queue->allows_rematch) {
        return false;
    }
    pair[0] = one;
    pair[1] = other;
    queue->entrants[upper] = queue->entrants[lower] = NO_ENTRANT;
    return true;
}

static bool take_with_nearest(const struct tournament *arena, struct queue *queue, int32_t at,
                              int32_t pair[2])
{
    if (queue->entrants[at] == NO_ENTRANT) {
        return false;
    }
    for (int32_t distance = 1; distance < queue->count; distance++) {
        if (take_pair(arena, queue, at, at + distance, pair) ||
            take_pair(arena, queue, at - distance, at, pair)) {
            return true;
        }
    }
    return false;
}

int32_t arena_propose(const struct tournament *arena, const bool present[ENTRANTS_MAX],
                      int32_t pairs[ENTRANTS_MAX / 2][2])
{
    assert(arena->open);
    struct queue queue = queue_of(arena, present);
    int32_t count = 0;
    /* Pairing only from the top down would leave out the same people at the bottom every time. */
    if (take_with_nearest(arena, &queue, longest_waiting(arena, &queue), pairs[count])) {
        count++;
    }
    for (int32_t at = 0; at < queue.count; at++) {
        if (take_with_nearest(arena, &queue, at, pairs[count])) {
            count++;
        }
    }
    return count;
}

static int32_t matches_played(const struct tournament *arena, int32_t entrant)
{
    const struct entrant_record *record = tournament_record(arena, entrant);
    return record->wins + record->losses;
}

static int32_t next_number_in(const struct tournament *arena, int32_t round)
{
    for (int32_t i = arena->match_count - 1; i >= 0; i--) {
        if (arena->matches[i].round == round) {
            return arena->matches[i].number + 1;
        }
    }
    return 1;
}

void arena_pair(struct tournament *arena, int32_t one, int32_t other)
{
    assert(arena_may_pair(arena, one, other));
    const int32_t round = 1 + max_int(matches_played(arena, one), matches_played(arena, other));
    struct pairing *match = pairing_add(arena, BRACKET_ARENA, round, next_number_in(arena, round));
    pairing_reset(arena, match, one, other);
    pairing_make_due(arena, match);
    struct history *history = arena->format_state;
    history->last_match[one] = history->last_match[other] = match->id;
}

void arena_close(struct tournament *arena)
{
    assert(arena->open);
    arena->open = false;
    places_update(arena);
}

bool arena_is_closed(const struct tournament *arena)
{
    return arena->rules.format == FORMAT_ARENA && !arena->open;
}
