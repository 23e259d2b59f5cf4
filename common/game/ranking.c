#include "common/game/ranking.h"

#include "common/game/party.h"
#include "common/game/praise.h"

struct census {
    int playing;
    int finished;
    int side; /* of someone who is playing */
    bool several_sides;
};

static struct census take_census(const struct roster *roster)
{
    struct census census = {0};
    for (int seat = 0; seat < roster->count; seat++) {
        const struct player *player = &roster->players[seat];
        census.finished += player->engine.state == ENGINE_FINISHED;
        if (player_in_play(player)) {
            census.several_sides |= census.playing > 0 && player->side != census.side;
            census.side = player->side;
            census.playing++;
        }
    }
    return census;
}

static void place_the_fallen(struct roster *roster, int place)
{
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        if (!player_in_play(player) && player->place == 0) {
            player->place = place;
            seat_set_add(&roster->changed, seat);
        }
    }
}

bool ranking_settle(struct roster *roster, const struct mode_traits *mode, enum end_reason *reason)
{
    const struct census census = take_census(roster);
    if (mode->party) { /* a boss does not play on alone */
        *reason = END_GOAL;
        return mode->has_boss ? roster->health == 0 || !census.several_sides : census.playing == 0;
    }
    if (!mode->battle) {
        *reason = census.finished > 0 ? END_GOAL : END_TOPPED_OUT;
        return census.playing == 0;
    }
    place_the_fallen(roster, census.playing + 1);
    *reason = census.playing > 0 ? END_LAST_STANDING : END_DRAW;
    return !census.several_sides;
}

/* More is better, and equals share a place. */
static int64_t merit(const struct roster *roster, int seat, const struct mode_traits *mode)
{
    const struct player *player = &roster->players[seat];
    const struct engine *engine = &player->engine;
    if (mode->party && player->forfeit) {
        return -1;
    }
    if (mode->party) {
        return mode->has_boss ? (seat == roster->boss) == (roster->health > 0)
                              : party_standing(player);
    }
    if (mode->battle) {
        return player->won ? 0 : -player->place;
    }
    if (engine->state != ENGINE_FINISHED) {
        return mode->ranked_by_time ? engine_goal_progress(engine) : engine->score;
    }
    return (INT64_C(1) << 32) + (mode->ranked_by_time ? -max_int(engine->tick, 1) : engine->score);
}

static void assign_places(struct roster *roster, const struct mode_traits *mode)
{
    int64_t merits[ROOM_PLAYERS_MAX];
    const int count = roster->count;
    for (int seat = 0; seat < count; seat++) {
        merits[seat] = merit(roster, seat, mode);
    }
    for (int seat = 0; seat < count; seat++) {
        int better = 0;
        for (int other = 0; other < count; other++) {
            better += merits[other] > merits[seat];
        }
        roster->players[seat].place = better + 1;
    }
}

void ranking_conclude(struct roster *roster, const struct mode_traits *mode, enum end_reason reason)
{
    const struct census census = take_census(roster);
    place_the_fallen(roster, census.playing + 1);
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        player->won = reason == END_LAST_STANDING && player->side == census.side;
        if (player_in_play(player)) {
            engine_stop(&player->engine, ENGINE_HALTED);
        }
    }
    if (mode->party) {
        party_tally(roster);
    }
    assign_places(roster, mode);
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        player->won |= reason == END_GOAL && player->place == 1 && !player->forfeit;
    }
    roster->changed = seat_set_first(roster->count);
}

static struct placing placing_of(const struct player *player, const struct seat *seat)
{
    const struct engine *engine = &player->engine;
    return (struct placing){
        .id = seat->id,
        .name = seat->name,
        .place = player->place,
        .score = engine->mode->party ? party_points(&player->party) : engine->score,
        .team_score = player->party.team_points,
        .rate = party_rate(player),
        .lines = engine->lines,
        .pieces = engine->pieces,
        .attack = scoring_saturate(engine->ledger.attack),
        .knockouts = player->knockouts,
        .ticks = max_int(engine->tick, 1),
        .figures = engine->tally.figures,
        .received = scoring_saturate(engine->ledger.risen),
        .dug = engine->tally.dug,
        .won = player->won,
        .finished = engine->state == ENGINE_FINISHED,
        .forfeit = player->forfeit,
    };
}

/* In a party, those who share a place are listed by their own points. */
static bool comes_after(const struct placing *a, const struct placing *b, bool is_party)
{
    return a->place > b->place || (is_party && a->place == b->place && a->score < b->score);
}

void ranking_list(const struct roster *roster, const struct seat *seats, struct placing *ranking)
{
    const bool is_party = roster->players->engine.mode->party;
    struct praise praises[ROOM_PLAYERS_MAX] = {0};
    if (is_party) {
        praise_players(roster, praises);
    }
    for (int seat = 0; seat < roster->count; seat++) {
        struct placing placing = placing_of(&roster->players[seat], &seats[seat]);
        placing.praise = praises[seat];
        int at = seat;
        for (; at > 0 && comes_after(&ranking[at - 1], &placing, is_party); at--) {
            ranking[at] = ranking[at - 1];
        }
        ranking[at] = placing;
    }
}
