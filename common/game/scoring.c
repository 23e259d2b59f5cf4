#include "common/game/scoring.h"

enum {
    QUAD = 4,
    COMBO_POINTS = 50,
    ALL_CLEAR_ATTACK = 10,
    CLASSIC_LINE_POINTS = 100,
};

/* By lines cleared. No spin clears four, and one that clears three has all its corners filled. */
static const int16_t clear_points[][QUAD + 1] = {
    [SPIN_NONE] = {0, 100, 300, 500, 800},
    [SPIN_MINI] = {100, 200, 400},
    [SPIN_FULL] = {400, 800, 1200, 1600},
};

static const uint8_t clear_attack[][QUAD + 1] = {
    [SPIN_NONE] = {0, 0, 1, 2, 4},
    [SPIN_MINI] = {0, 0, 1},
    [SPIN_FULL] = {0, 2, 4, 6},
};

static const int16_t all_clear_points[QUAD + 1] = {0, 800, 1200, 1800, 2000};

/* By combo; longer ones are worth the same as the last. */
static const uint8_t combo_attack[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};

static void add_back_to_back(struct award *award, struct clear clear, struct streak *streak)
{
    if (clear.lines < QUAD && clear.spin == SPIN_NONE) {
        streak->hard = 0;
        return;
    }
    award->b2b_count = streak->hard;
    scoring_add(&streak->hard, 1);
    if (award->b2b_count > 0) {
        award->points += award->points / 2;
        award->attack++;
    }
}

static void add_combo(struct award *award, struct streak *streak)
{
    award->combo = streak->clears;
    scoring_add(&streak->clears, 1);
    award->points += (int64_t)COMBO_POINTS * award->combo;
    award->attack += combo_attack[min_int(award->combo, COUNT_OF(combo_attack) - 1)];
}

struct award scoring_modern(struct clear clear, int level, struct streak *streak)
{
    struct award award = {
        .points = clear_points[clear.spin][clear.lines],
        .attack = clear_attack[clear.spin][clear.lines],
        .all_clear = clear.all_clear,
    };
    if (clear.lines > 0) {
        add_back_to_back(&award, clear, streak);
        add_combo(&award, streak);
    } else {
        streak->clears = 0;
    }
    if (clear.all_clear) {
        award.points += all_clear_points[clear.lines];
        award.attack += ALL_CLEAR_ATTACK;
    }
    award.points = (int64_t)scoring_saturate(award.points) * level;
    return award;
}

struct award scoring_classic(struct clear clear, int level, struct streak *streak)
{
    (void)level;
    (void)streak;
    return (struct award){
        .points = CLASSIC_LINE_POINTS * clear.lines,
        .attack = clear_attack[SPIN_NONE][clear.lines],
    };
}
