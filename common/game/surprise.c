#include "common/game/surprise.h"

#include "common/help.h"

enum {
    FIRST_SECONDS = 5,  /* of a round, before the first */
    WAIT_LEADING = 24,  /* seconds from one to the next */
    WAIT_TRAILING = 10, /* for someone who is far behind */
    FAR_BEHIND = 25,    /* percent of the leader's points */
    BEHIND = 5,
    SWEPT_ROWS = 4,
    LONG_PIECES = 3,
    STORM_ROWS = 4,
    SLOW_FACTOR = 2,
};

static const struct {
    int seconds;           /* for which it lasts, or is shown */
    int leading, trailing; /* its chances, against the others' */
} surprises[SURPRISE_COUNT] = {
    [SURPRISE_SWEEP] = {3, 1, 1}, [SURPRISE_SHIELD] = {8, 1, 1}, [SURPRISE_SLOW] = {8, 1, 0},
    [SURPRISE_LONG] = {3, 1, 1},  [SURPRISE_DOUBLE] = {8, 0, 3}, [SURPRISE_STORM] = {3, 0, 1},
};

static enum surprise choose(struct rng *rng, bool trails)
{
    enum surprise chosen = SURPRISE_NONE;
    int total = 0;
    for (enum surprise it = SURPRISE_NONE + 1; it < SURPRISE_COUNT; it++) {
        const int chances = trails ? surprises[it].trailing : surprises[it].leading;
        total += chances;
        chosen = chances > 0 && rng_below(rng, total) < chances ? it : chosen;
    }
    return chosen;
}

void surprise_set_speed(struct player *player)
{
    const int factor = player->party.surprise == SURPRISE_SLOW ? SLOW_FACTOR : 1;
    engine_slow(&player->engine, help_of(player->party.worth).row_time * factor);
}

static void set_surprise(struct player *player, enum surprise surprise)
{
    player->party.surprise = surprise;
    surprise_set_speed(player);
}

int surprise_draw(struct roster *roster, struct rng *rng, int seat)
{
    struct player *player = &roster->players[seat];
    struct party_player *party = &player->party;
    const int behind =
        min_int((int)((int64_t)party->gap * 100 / max_int(roster->lead, 1)), FAR_BEHIND);
    const int wait = WAIT_LEADING - (WAIT_LEADING - WAIT_TRAILING) * behind / FAR_BEHIND;
    if (party->surprise_seconds < (party->surprises == 0 ? FIRST_SECONDS : wait)) {
        return 0;
    }
    set_surprise(player, choose(rng, behind >= BEHIND));
    party->surprises++;
    party->surprise_seconds = 0;
    if (party->surprise == SURPRISE_SHIELD) {
        engine_waive_garbage(&player->engine);
    } else if (party->surprise == SURPRISE_LONG) {
        engine_deal_next(&player->engine, KIND_I, LONG_PIECES);
    }
    for (int row = 0; party->surprise == SURPRISE_SWEEP && row < SWEPT_ROWS; row++) {
        engine_lower(&player->engine);
    }
    return party->surprise == SURPRISE_STORM ? STORM_ROWS : 0;
}

void surprise_pass_second(struct roster *roster)
{
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        if (++player->party.surprise_seconds == surprises[player->party.surprise].seconds) {
            set_surprise(player, SURPRISE_NONE);
            seat_set_add(&roster->changed, seat);
        }
    }
}
