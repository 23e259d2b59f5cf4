#include "common/game/scoring.h"

enum {
    COMBO_POINTS = 50,
    CHARGE_PARTS = 3,
    ATTACK_ROWS_MAX = 1 << 20, /* far past what anyone can receive; it keeps sums in range */
};

/* No T clears four lines. */
// clang-format off
#define MODERN_POINTS {                       \
    [SPIN_NONE] = {0, 100, 300, 500, 800},    \
    [SPIN_MINI] = {100, 200, 400, 600, 800},  \
    [SPIN_FULL] = {400, 800, 1200, 1600},     \
}
// clang-format on

static const int16_t all_clear_points[QUAD + 1] = {0, 800, 1200, 1800, 2000};

const struct scoring scoring_modern = {
    .points = MODERN_POINTS,
    .attack =
        {[SPIN_NONE] = {0, 0, 1, 2, 4}, [SPIN_MINI] = {0, 0, 1, 2, 4}, [SPIN_FULL] = {0, 2, 4, 6}},
    .combo_bonus = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5},
    .all_clear_bonus = 10,
};

const struct scoring scoring_classic = {
    .points = {[SPIN_NONE] = {0, 100, 200, 300, 400}},
    .attack = {[SPIN_NONE] = {0, 0, 1, 2, 4}},
    .is_plain = true,
};

const struct scoring scoring_league = {
    .points = MODERN_POINTS,
    .attack =
        {[SPIN_NONE] = {0, 0, 1, 2, 4}, [SPIN_MINI] = {0, 0, 1, 2, 10}, [SPIN_FULL] = {0, 2, 4, 6}},
    .combo_quarters = 1,
    .combo_floors = {2, 6, 16, 43},
    .charge_from = 4,
    .garbage_bonus = 1,
    .all_clear_bonus = 5,
    .all_clear_stands_alone = true,
};

static void add_attack(struct award *award, int64_t rows)
{
    if (rows > 0) {
        const int32_t kept = min_int(scoring_saturate(rows), ATTACK_ROWS_MAX);
        award->attacks[award->attack_count++] = kept;
        award->attack += kept;
    }
}

static void break_chain(const struct scoring *scoring, struct award *award, struct streak *streak)
{
    const int64_t charge = scoring_charge(scoring, *streak);
    const int64_t part = (charge + 1) / CHARGE_PARTS;
    add_attack(award, part);
    add_attack(award, part);
    add_attack(award, charge - 2 * part);
    streak->hard = 0;
}

static int64_t with_combo(const struct scoring *scoring, int64_t rows, int32_t combo)
{
    rows += rows * combo * scoring->combo_quarters / 4;
    rows += scoring->combo_bonus[min_int(combo, COUNT_OF(scoring->combo_bonus) - 1)];
    while (rows < COUNT_OF(scoring->combo_floors) && scoring->combo_floors[rows] > 0 &&
           combo >= scoring->combo_floors[rows]) {
        rows++;
    }
    return rows;
}

static void add_clear(const struct scoring *scoring, struct award *award, struct clear clear,
                      struct streak *streak)
{
    const bool is_hard = clear.lines == QUAD || clear.spin != SPIN_NONE;
    if (is_hard || (clear.all_clear && scoring->all_clear_stands_alone)) {
        award->b2b_count = streak->hard;
        scoring_add(&streak->hard, 1);
    } else {
        break_chain(scoring, award, streak);
    }
    award->combo = streak->clears;
    award->all_clear = clear.all_clear;
    scoring_add(&streak->clears, 1);
    award->points += (award->b2b_count > 0 ? award->points / 2 : 0) +
                     (int64_t)COMBO_POINTS * award->combo +
                     (clear.all_clear ? all_clear_points[clear.lines] : 0);

    const int bonus = clear.all_clear ? scoring->all_clear_bonus : 0;
    const int apart = scoring->all_clear_stands_alone ? bonus : 0;
    const int rows = scoring->attack[clear.spin][clear.lines] + (award->b2b_count > 0);
    add_attack(award, with_combo(scoring, rows, award->combo) +
                          (is_hard && clear.dug > 0 ? scoring->garbage_bonus : 0) + bonus - apart);
    add_attack(award, apart);
}

struct award scoring_judge(const struct scoring *scoring, struct clear clear, int level,
                           struct streak *streak)
{
    struct award award = {.points = scoring->points[clear.spin][clear.lines]};
    if (scoring->is_plain) {
        add_attack(&award, scoring->attack[clear.spin][clear.lines]);
        return award;
    }
    if (clear.lines > 0) {
        add_clear(scoring, &award, clear, streak);
    } else {
        streak->clears = 0;
    }
    award.points = (int64_t)scoring_saturate(award.points) * level;
    return award;
}
