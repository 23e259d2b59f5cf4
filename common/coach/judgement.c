#include "common/coach/judgement.h"

enum {
    REACTION_TICKS = TICKS_PER_SECOND / 3, /* garbage that came later than this was not seen */
    TOLERANCE = 30,                        /* by which two searches differ for no good reason */
    FAR_SIGHT_SHARE = 4,                   /* divides a cost that shows only some pieces on */
    HOLE_COST = 150,
    HALF_LOSS_COST = 600,
    FATAL_COST = 1000 * 1000,
    SAFE_HEIGHT = FIELD_VISIBLE / 2,
    STAKE_PER_ROW = 5, /* percent, for each row above that */
};

// clang-format off
static const struct bot_level levels[STANDARD_COUNT] = {
    [STANDARD_SHARP] = {{&weights_wary, &weights_steady, &weights_league}, .depth = 5, .width = 24,
                        .spins_any = true, .action_gap = 2},
    [STANDARD_TIDY] = {{&weights_tidy, &weights_tidy, &weights_tidy}, .depth = 3, .width = 12,
                       .action_gap = 2},
    [STANDARD_PLAIN] = {{&weights_tidy, &weights_tidy, &weights_tidy}, .depth = 2, .width = 12,
                        .action_gap = 2, .drops_only = true},
};

/* The first of these that holds, and that the standard cares about, is a mistake's reason. */
static const struct reason {
    enum feature feature;
    int margin;    /* by which the better placement has more of it, or if negative, less */
    bool is_harm;  /* and the board had too, before the piece */
    enum sentence one, many;
} reasons[] = {
    {FEATURE_CANCELLED,      2, false, SAY_NOTHING, SAY_mistake_uncancelled},
    {FEATURE_SPIN_3,         1, false, SAY_mistake_missed_spin, SAY_NOTHING},
    {FEATURE_SPIN_2,         1, false, SAY_mistake_missed_spin, SAY_NOTHING},
    {FEATURE_SLOT_2,         1, true,  SAY_mistake_spoilt_slot, SAY_mistake_spoilt_slot},
    {FEATURE_HOLES,         -1, true,  SAY_mistake_holes, SAY_mistake_holes},
    {FEATURE_ATTACK,         4, false, SAY_NOTHING, SAY_mistake_missed_attack},
    {FEATURE_COVER,         -1, true,  SAY_mistake_covered, SAY_mistake_covered},
    {FEATURE_WASTED_T,      -1, false, SAY_mistake_wasted_t, SAY_NOTHING},
    {FEATURE_BACK_TO_BACK,   1, true,  SAY_mistake_broke_chain, SAY_NOTHING},
    {FEATURE_HOLES,         -1, false, SAY_mistake_left_hole, SAY_mistake_left_hole},
    {FEATURE_WELL_DEPTH,     3, true,  SAY_NOTHING, SAY_mistake_lost_well},
    {FEATURE_SLOT_2,         1, false, SAY_mistake_missed_slot, SAY_mistake_missed_slot},
    {FEATURE_PITS,          -1, true,  SAY_mistake_pit, SAY_mistake_pit},
    {FEATURE_HEIGHT_HIGH,   -1, false, SAY_mistake_high, SAY_mistake_high},
    {FEATURE_BUMPS_SQUARED, -6, false, SAY_NOTHING, SAY_mistake_uneven},
};
// clang-format on

const struct bot_level *standard_level(enum standard standard)
{
    return &levels[standard];
}

struct decision decision_of(const struct engine *engine)
{
    const struct physics physics = engine_physics(engine);
    const struct falling *falling = &engine->falling;
    struct decision decision = {
        .position = bot_position_of(engine),
        .played = {falling->piece, falling_spin(&physics, falling->piece, falling->kick)},
        .tick = engine->tick,
    };
    struct bot_position *position = &decision.position;
    falling_spawn(&position->falling, &physics,
                  (struct shape){falling->piece.shape.kind, engine->tally.dealt_turn});
    position->supply.hold_used = false;
    while (position->pending > 0 &&
           engine->garbage.rows[position->pending - 1].ripe_at - engine->house.garbage_delay >
               engine->tick - REACTION_TICKS) {
        position->pending--;
    }
    position->ripe = min_int(position->ripe, position->pending);
    return decision;
}

static void find_reason(const struct decision *decision, const struct bot_level *level,
                        struct judgement *judgement)
{
    const struct bot_position *position = &decision->position;
    judgement->reason = SAY_mistake_next_pieces;
    for (const struct reason *reason = reasons; reason < reasons + COUNT_OF(reasons); reason++) {
        if (level->weights[position->rules->rules]->of[reason->feature] == 0) {
            continue;
        }
        const int sign = reason->margin > 0 ? 1 : -1;
        const int32_t played = planner_count(position, level, &decision->played, reason->feature);
        int count =
            sign * (planner_count(position, level, &judgement->better, reason->feature) - played);
        if (reason->is_harm) {
            count = min_int(
                count, sign * (planner_count(position, level, NULL, reason->feature) - played));
        }
        if (count >= sign * reason->margin) {
            judgement->reason = count == 1 ? reason->one : reason->many;
            judgement->count = count;
            return;
        }
    }
}

/* A line can be ahead by luck, or by putting off a reward, so only a lead that holds after every
 * piece counts in full. A new hole costs extra, as people dig less well than a search does. */
static int32_t cost_of(const struct decision *decision, const struct bot_level *level,
                       const struct plan_line *best, const struct plan_line *played)
{
    const struct plan_line alone = planner_weigh(&decision->position, level, &best->first);
    int32_t lead = 0;
    int32_t least = INT32_MAX;
    for (int i = 0; i < min_int(best->length, played->length); i++) {
        lead = max_int(best->values[i], i < alone.length ? alone.values[i] : INT32_MIN) -
               played->values[i];
        least = min_int(least, lead);
    }
    const int32_t holes =
        planner_count(&decision->position, level, &decision->played, FEATURE_HOLES) -
        planner_count(&decision->position, level, NULL, FEATURE_HOLES);
    return lead <= 0 ? 0
                     : max_int(least, lead / FAR_SIGHT_SHARE) +
                           clamp_int(HOLE_COST * holes, 0, 2 * lead) - TOLERANCE;
}

struct judgement judgement_of(const struct decision *decision, enum standard standard)
{
    const struct bot_position *position = &decision->position;
    const struct bot_level *level = &levels[standard];
    const int height = grid_height(&position->board.grid) + position->pending;
    struct judgement judgement = {
        .better = decision->played,
        .stake = 100 + STAKE_PER_ROW * clamp_int(height - SAFE_HEIGHT, 0, SAFE_HEIGHT)};
    const struct plan_line best = planner_weigh(position, level, NULL);
    if (best.loses || placement_equal(best.first, decision->played)) {
        return judgement;
    }
    const struct plan_line played = planner_weigh(position, level, &decision->played);
    if (played.loses) {
        return (struct judgement){best.first, FATAL_COST,        judgement.stake,
                                  LOSS_MAX,   SAY_mistake_fatal, 0};
    }
    const int32_t cost = cost_of(decision, level, &best, &played) * judgement.stake / 100;
    if (cost > 0) {
        judgement.better = best.first;
        judgement.cost = cost;
        judgement.loss = max_int(LOSS_MAX * cost / (cost + HALF_LOSS_COST), 1);
        find_reason(decision, level, &judgement);
    }
    return judgement;
}

struct phrase judgement_words(const struct judgement *judgement)
{
    return phrase_make(judgement->reason, (const char *[]){NUMBER(judgement->count), NULL});
}
