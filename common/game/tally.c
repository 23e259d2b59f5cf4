#include "common/game/tally.h"

void tally_spawn(struct tally *tally, struct shape shape)
{
    tally->presses = 0;
    tally->dealt_turn = shape.turn;
}

void tally_press(struct tally *tally, enum action action)
{
    scoring_add(&tally->figures.keys, 1);
    scoring_add(&tally->presses, finesse_counts(action));
}

void tally_lock(struct tally *tally, const struct physics *physics, const struct falling *falling)
{
    tally->last =
        (struct finesse){tally->presses, finesse_fewest(physics, falling, tally->dealt_turn)};
    scoring_add(&tally->figures.finesse_faults, finesse_faults(tally->last));
}

void tally_clear(struct tally *tally, struct clear clear, int32_t combo)
{
    struct figures *figures = &tally->figures;
    scoring_add(&tally->dug, clear.dug);
    scoring_add(&figures->quads, clear.lines == SHAPE_CELLS);
    scoring_add(&figures->t_spins,
                clear.kind == KIND_T && clear.spin != SPIN_NONE && clear.lines > 0);
    figures->longest_combo = max_int(figures->longest_combo, combo);
}

void tally_progress(struct tally *tally, int32_t done, int32_t goal, int32_t tick)
{
    struct figures *figures = &tally->figures;
    const int reached = goal > 0 ? min_int(done, goal) * SPLITS_MAX / goal : 0;
    while (figures->split_count < reached) {
        figures->splits[figures->split_count++] = max_int(tick, 1);
    }
}
