#include "protocol/wire/history_info.h"

#include "common/language.h"
#include "protocol/schema/game_codecs.h"

static const char *const measure_names[] = {"ticks", "score", "apm_x10", N_("accuracy"), NULL};

// clang-format off
#define OWNER struct history_point
static const struct field point_item = OBJECT(
    {FIELD(run, int), POSITIVE},
    {FIELD(result, int), NATURAL},
    {FIELD(best, int), NATURAL});
#undef OWNER

#define OWNER struct history_run
static const struct field run_item = OBJECT(
    {FIELD(run, int), POSITIVE},
    {FIELD(ended, shown_text), A_NAME, OPTIONAL},
    {FIELD(result, int), NATURAL},
    {FIELD(best, flag)},
    {FIELD(score, int), NATURAL},
    {FIELD(lines, int), NATURAL},
    {FIELD(pieces, int), NATURAL},
    {FIELD(attack, int), NATURAL},
    {FIELD(ticks, int), NATURAL},
    {IN(figures, keys, int), NATURAL},
    {IN(figures, finesse_faults, int), NATURAL},
    {IN(figures, quads, int), NATURAL},
    {IN(figures, t_spins, int), NATURAL},
    {IN(figures, longest_combo, int), NATURAL},
    {ARRAY_NAMED("splits", figures.splits, figures.split_count, &tick_item), OPTIONAL});
#undef OWNER

#define OWNER struct history_game
const struct field history_game_item = OBJECT(
    {FIELD(rules, shown_text), A_NAME},
    {FIELD(mode, shown_text), A_NAME},
    {FIELD(goal, int), NATURAL, OPTIONAL},
    {FIELD(unranked, flag), OPTIONAL},
    {FIELD(measure, open_choice), .names = measure_names, .fallback = MEASURE_SCORE},
    {FIELD(runs, int), POSITIVE},
    {FIELD(best, int), NATURAL},
    {FIELD(average, int), NATURAL},
    {FIELD(since, shown_text), A_NAME, OPTIONAL},
    {LIST("points", points, point_count, &point_item, HISTORY_POINTS_MAX)},
    {LIST("recent", recent, recent_count, &run_item, HISTORY_RECENT_MAX)});
// clang-format on

enum measure measure_of(enum mode mode)
{
    if (mode_table[mode].battle) {
        return MEASURE_APM_X10;
    }
    return mode_table[mode].ranked_by_time ? MEASURE_TICKS : MEASURE_SCORE;
}

bool measure_prefers(enum measure measure, int32_t result, int32_t other)
{
    return measure == MEASURE_TICKS ? result < other : result > other;
}
