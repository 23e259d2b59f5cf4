#include "common/game/targeting.h"

static bool is_opponent(const struct roster *roster, int seat, int other)
{
    return other >= 0 && other < roster->count && player_in_play(&roster->players[other]) &&
           roster->players[other].side != roster->players[seat].side;
}

static bool can_target(const struct roster *roster, int seat, int other)
{
    return is_opponent(roster, seat, other) && !roster->players[other].away;
}

/* Every mode is a measure of appeal: the target is drawn from the opponents who have the most. */
static int64_t appeal(const struct roster *roster, int seat, int other)
{
    const struct player *player = &roster->players[seat];
    const struct player *opponent = &roster->players[other];
    const struct engine *engine = &opponent->engine;
    switch (player->target_mode) {
    case TARGET_ATTACKERS:
        return opponent->target == seat;
    case TARGET_LEADER:
        return (int64_t)opponent->knockouts << 32 | scoring_saturate(engine->ledger.attack);
    case TARGET_WEAKEST:
        return grid_height(&engine->board.grid) + engine->garbage.pending;
    case TARGET_CHOSEN:
        return other == player->chosen;
    default:
        return 0;
    }
}

/* Lists the opponents with the most appeal. Returns how many there are. */
static int list_candidates(const struct roster *roster, int seat, int candidates[ROOM_PLAYERS_MAX])
{
    int64_t best = 0;
    int count = 0;
    for (int other = 0; other < roster->count; other++) {
        const int64_t value = can_target(roster, seat, other) ? appeal(roster, seat, other) : -1;
        if (value > best) {
            best = value;
            count = 0;
        }
        if (value == best) {
            candidates[count++] = other;
        }
    }
    return count;
}

/* Draws a target, unless `keep` is as good as any. */
static void aim(struct roster *roster, struct rng *rng, int seat, int keep)
{
    int candidates[ROOM_PLAYERS_MAX];
    const int count = list_candidates(roster, seat, candidates);
    for (int i = 0; i < count; i++) {
        if (candidates[i] == keep) {
            return;
        }
    }
    const int target = count > 0 ? candidates[rng_below(rng, count)] : NO_SEAT;
    if (target != roster->players[seat].target) {
        roster->players[seat].target = target;
        seat_set_add(&roster->changed, seat);
    }
}

static void update(struct roster *roster, struct rng *rng, int seat)
{
    const struct player *player = &roster->players[seat];
    const bool settled =
        player->target_mode == TARGET_RANDOM && can_target(roster, seat, player->target);
    if (player_in_play(player) && !settled) {
        aim(roster, rng, seat, player->target);
    }
}

bool targeting_set_mode(struct roster *roster, struct rng *rng, int seat, enum target_mode mode,
                        int chosen)
{
    struct player *player = &roster->players[seat];
    if (mode != TARGET_CHOSEN) {
        chosen = NO_SEAT;
    } else if (!is_opponent(roster, seat, chosen)) {
        return false;
    }
    if (mode == player->target_mode && chosen == player->chosen) {
        return false;
    }
    player->target_mode = mode;
    player->chosen = chosen;
    seat_set_add(&roster->changed, seat);
    aim(roster, rng, seat, NO_SEAT);
    return true;
}

int targeting_fire(struct roster *roster, struct rng *rng, int seat)
{
    aim(roster, rng, seat, roster->players[seat].target);
    const int victim = roster->players[seat].target;
    aim(roster, rng, seat, NO_SEAT);
    return victim;
}

void targeting_refresh(struct roster *roster, struct rng *rng)
{
    for (int seat = 0; seat < roster->count; seat++) {
        update(roster, rng, seat);
    }
}

void targeting_notice(struct roster *roster, struct rng *rng, int changed_seat)
{
    const bool gone = !player_in_play(&roster->players[changed_seat]);
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        const bool chose_it = player->chosen == changed_seat;
        if (chose_it && gone) {
            player->target_mode = TARGET_RANDOM;
            player->chosen = NO_SEAT;
            seat_set_add(&roster->changed, seat);
        }
        if (chose_it || player->target == changed_seat || player->target == NO_SEAT) {
            update(roster, rng, seat);
        }
    }
}
