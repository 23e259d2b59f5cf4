#include "common/coach/analysis.h"

#include <math.h>
#include <stdlib.h>

#include "common/bot/stack.h"

enum {
    PIECES_PER_SPIN = 60, /* whoever spins this often is shown spins */
    PIECES_PER_TUCK = 40, /* likewise */
};

static void take_decision(struct lock_watcher *watcher, const struct engine *engine)
{
    struct analysis *analysis = CONTAINER_OF(watcher, struct analysis, watcher);
    if (analysis->pieces++ >= ANALYSIS_PIECES_MAX) {
        return;
    }
    const struct decision decision = decision_of(engine);
    const struct plane cells = stack_cells(decision.played.piece);
    struct stack stack = stack_of_grid(&engine->board.grid);
    analysis->tucks += stack_covers(&stack, cells);
    analysis->spins += decision.played.spin == SPIN_FULL && stack_lock(&stack, cells) != 0;
    analysis->decisions = must_grow(analysis->decisions, analysis->count, sizeof decision);
    analysis->decisions[analysis->count++] = decision;
}

void analysis_begin(struct analysis *analysis, struct match *match, int seat)
{
    *analysis = (struct analysis){.watcher = {take_decision},
                                  .is_race = match_engine(match, seat)->mode->ranked_by_time};
    match_watch_locks(match, seat, &analysis->watcher);
}

void analysis_free(struct analysis *analysis)
{
    free(analysis->decisions);
    free(analysis->assessments);
}

struct standards analysis_standards(const struct analysis *analysis)
{
    const enum standard accuracy = analysis->is_race ? STANDARD_TIDY : STANDARD_SHARP;
    if (analysis->spins * PIECES_PER_SPIN > analysis->count) {
        return (struct standards){accuracy, accuracy};
    }
    const bool tucks = analysis->tucks * PIECES_PER_TUCK > analysis->count;
    return (struct standards){accuracy, tucks ? STANDARD_TIDY : STANDARD_PLAIN};
}

struct assessment assessment_of(const struct decision *decision, struct standards standards)
{
    const struct judgement accuracy = judgement_of(decision, standards.accuracy);
    return (struct assessment){accuracy, standards.advice == standards.accuracy
                                             ? accuracy
                                             : judgement_of(decision, standards.advice)};
}

void analysis_add(struct analysis *analysis, int index, struct assessment assessment)
{
    if (analysis->assessed++ == 0) {
        analysis->assessments = must_alloc((size_t)analysis->count, sizeof assessment);
    }
    analysis->assessments[index] = assessment;
}

void analysis_complete(struct analysis *analysis)
{
    for (int i = 0; i < analysis->count; i++) {
        analysis_add(analysis, i,
                     assessment_of(&analysis->decisions[i], analysis_standards(analysis)));
    }
}

/* A placement counts for more where more was at stake. Even a beginner loses little on most
 * pieces, so the mean is cubed to spread players over the scale. A mistake that is shown always
 * counts. */
int32_t analysis_accuracy(const struct analysis *analysis)
{
    int32_t lost = 0;
    int32_t stakes = 0;
    for (int i = 0; i < analysis->assessed; i++) {
        const struct assessment *it = &analysis->assessments[i];
        const int32_t shown = it->advice.loss < LOSS_MISTAKE ? 0 : it->advice.loss;
        lost += max_int(it->accuracy.loss, shown) * it->accuracy.stake;
        stakes += it->accuracy.stake;
    }
    const double kept = 1 - lost / ((double)LOSS_MAX * max_int(stakes, 1));
    return (int32_t)lround(100 * kept * kept * kept);
}

int analysis_mistakes(const struct analysis *analysis, int32_t indexes[MISTAKES_MAX])
{
    const struct assessment *all = analysis->assessments;
    int count = 0;
    for (int i = 0; i < analysis->assessed; i++) {
        if (all[i].advice.loss < LOSS_MISTAKE) {
            continue;
        }
        int at = count;
        for (; at > 0 && all[indexes[at - 1]].advice.cost < all[i].advice.cost; at--) {
            indexes[min_int(at, MISTAKES_MAX - 1)] = indexes[at - 1];
        }
        if (at < MISTAKES_MAX) {
            indexes[at] = i;
        }
        count = min_int(count + 1, MISTAKES_MAX);
    }
    return count;
}
