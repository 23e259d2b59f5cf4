/* Measures the analysis on bots' duels, and the search for perfect clears. Prints rows of a
 * Markdown table. Apart from the processor times, every figure follows from the seed.
 *
 *     coach FIRST_SEED speed|blunders|levels|advice|clears */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bot/pilot.h"
#include "common/coach/analysis.h"
#include "common/coach/perfect_clear.h"
#include "server/bot_duels/cpu_time.h"

enum {
    PACE = 120, /* pieces a minute, for both bots */
    GAMES = 100,
    TIMED_PIECES = 300,
    BLUNDER_HOLES = 2,
    ADVICE_GAMES = 300,
    ADVICE_SEQUELS = 3, /* for each of the two placements */
    CLEAR_SEARCHES = 2000,
};

struct duel {
    struct match *match;
    struct bot_level levels[2];
    struct pilot pilots[2];
    int32_t forced_piece; /* the first bot puts this one, from 0, at `forced`; or -1 */
    struct placement forced;
    bool
        blunders; /* it makes up `forced` as a blunder, for that piece or as soon after as it can */
};

static void duel_begin(struct duel *duel, int first, int second, uint64_t seed)
{
    const struct seat seats[] = {{.id = 1, .bot = true}, {.id = 2, .bot = true}};
    *duel = (struct duel){
        .match = match_create(&(struct setup){RULES_VERSION, settings_default(), seed, seats, 2}),
        .levels = {bot_level_at_pace(bot_level(first), PACE),
                   bot_level_at_pace(bot_level(second), PACE)},
        .forced_piece = -1};
    for (int seat = 0; seat < 2; seat++) {
        duel->pilots[seat] = pilot_start(&duel->levels[seat], digest_add(seed, (uint64_t)seat));
    }
}

static int count_holes(const struct grid *grid)
{
    int holes = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        holes += rows_height(grid->columns[x]) - rows_count(grid->columns[x]);
    }
    return holes;
}

/* Any placement that adds BLUNDER_HOLES or more, at random. */
static bool pick_blunder(struct duel *duel, const struct bot_position *position)
{
    struct placement_set set;
    struct placement all[PLACEMENTS_MAX];
    route_list(position, duel->levels[0].action_gap, false, &set);
    int found = 0;
    for (int i = placement_set_list(&set, all) - 1; i >= 0; i--) {
        struct grid after = position->board.grid;
        grid_lock(&after, all[i].piece);
        if (count_holes(&after) >= count_holes(&position->board.grid) + BLUNDER_HOLES &&
            rng_below(&duel->pilots[0].rng, ++found) == 0) {
            duel->forced = all[i];
        }
    }
    return found > 0;
}

static struct placement decide(struct duel *duel, int seat)
{
    const struct bot_position position = bot_position_in(duel->match, seat);
    struct route route;
    if (seat == 0 && position.pieces == duel->forced_piece) {
        const bool is_ready = !duel->blunders || pick_blunder(duel, &position);
        if (is_ready && route_find(&position, duel->levels[0].action_gap, duel->forced, &route)) {
            return duel->forced;
        }
        duel->forced_piece += duel->blunders;
    }
    return planner_think(&position, &duel->levels[seat], pilot_seed(&duel->pilots[seat]));
}

/* Plays to the end, or until the first bot has locked that many pieces. */
static void duel_play(struct duel *duel, int32_t pieces)
{
    while (!match_is_over(duel->match) && match_engine(duel->match, 0)->pieces < pieces) {
        match_step(duel->match);
        for (int seat = 0; seat < 2; seat++) {
            struct command command = {.type = COMMAND_ACTION, .seat = seat};
            const enum pilot_order order =
                pilot_step(&duel->pilots[seat], match_engine(duel->match, seat), &command.action);
            if (order == PILOT_THINK) {
                pilot_decide(&duel->pilots[seat], decide(duel, seat));
            } else if (order == PILOT_ACT) {
                match_apply(duel->match, command);
            }
        }
    }
}

/* Of the first bot, to the end. Returns the seconds that the analysis took. */
static double analyse(struct duel *duel, struct analysis *analysis)
{
    analysis_begin(analysis, duel->match, 0);
    duel_play(duel, INT32_MAX);
    match_destroy(duel->match);
    const double start = cpu_time_of_thread();
    analysis_complete(analysis);
    return cpu_time_of_thread() - start;
}

static void measure_speed(uint64_t seed)
{
    for (int level = 2; level <= 4; level += 2) {
        double seconds = 0;
        int pieces = 0;
        while (pieces < 5 * TIMED_PIECES) {
            struct duel duel;
            struct analysis analysis;
            duel_begin(&duel, level, level, seed++);
            seconds += analyse(&duel, &analysis);
            pieces += analysis.count;
            analysis_free(&analysis);
        }
        printf("| %d pieces of level %d analysed | %.2f s | 2 s | 0.5 s |\n", TIMED_PIECES, level,
               seconds * TIMED_PIECES / pieces);
    }
}

static void measure_blunders(uint64_t seed)
{
    int found = 0;
    for (int game = 0; game < GAMES; seed++) {
        struct duel duel;
        struct analysis analysis;
        int32_t worst[MISTAKES_MAX];
        duel_begin(&duel, 4, 4, seed);
        duel.forced_piece = 10 + (int32_t)(rng_mix(seed) % 50);
        duel.blunders = true;
        analyse(&duel, &analysis);
        game += analysis.count > duel.forced_piece;
        for (int i = min_int(analysis_mistakes(&analysis, worst), 3) - 1; i >= 0; i--) {
            found += worst[i] == duel.forced_piece;
        }
        analysis_free(&analysis);
    }
    printf("| Blunders planted in level 4's duels that are among the three worst | %d of %d | 90%% "
           "| 98%% |\n",
           found, GAMES);
}

static void measure_levels(uint64_t seed)
{
    for (int level = 1; level + 2 <= BOT_LEVEL_MAX; level++) {
        int ordered = 0;
        int totals[2] = {0};
        for (int game = 0; game < GAMES; game++) {
            struct duel duel;
            struct analysis analyses[2];
            duel_begin(&duel, level, level + 2, seed++);
            analysis_begin(&analyses[1], duel.match, 1);
            analyse(&duel, &analyses[0]);
            analysis_complete(&analyses[1]);
            ordered += analysis_accuracy(&analyses[0]) < analysis_accuracy(&analyses[1]);
            for (int seat = 0; seat < 2; seat++) {
                totals[seat] += analysis_accuracy(&analyses[seat]);
                analysis_free(&analyses[seat]);
            }
        }
        printf("| Duels in which level %d is more accurate than level %d; their means | %d of %d; "
               "%d and %d | 95%% | |\n",
               level + 2, level, ordered, GAMES, totals[1] / GAMES, totals[0] / GAMES);
    }
}

/* The share of the duel's sequels that the first bot wins, after it puts that piece there. */
static double wins_after(int level, uint64_t seed, int32_t piece, struct placement placement)
{
    struct duel before;
    double wins = 0;
    duel_begin(&before, level, level, seed);
    duel_play(&before, piece);
    for (int sequel = 0; sequel < ADVICE_SEQUELS; sequel++) {
        struct duel duel = before;
        duel.match = match_copy(before.match);
        duel.forced_piece = piece;
        duel.forced = placement;
        for (int seat = 0; seat < 2; seat++) {
            duel.pilots[seat].rng = rng_start(DIGEST(seed, sequel, seat), RNG_BOTS);
        }
        duel_play(&duel, INT32_MAX);
        wins += match_engine(duel.match, 0)->state != ENGINE_OUT;
        match_destroy(duel.match);
    }
    match_destroy(before.match);
    return wins / ADVICE_SEQUELS;
}

/* The interval is of the mean gain over positions, at 95%. */
static void measure_advice(uint64_t seed)
{
    for (int level = 1; level <= 3; level += 2) {
        double sums[2] = {0};
        double squares = 0;
        for (int game = 0; game < ADVICE_GAMES; seed++) {
            struct duel duel;
            struct analysis analysis;
            int32_t worst[MISTAKES_MAX];
            duel_begin(&duel, level, level, seed);
            analyse(&duel, &analysis);
            if (analysis_mistakes(&analysis, worst) > 0) {
                const double advised =
                    wins_after(level, seed, *worst, analysis.assessments[*worst].advice.better);
                const double played =
                    wins_after(level, seed, *worst, analysis.decisions[*worst].played);
                sums[0] += advised;
                sums[1] += played;
                squares += (advised - played) * (advised - played);
                game++;
            }
            analysis_free(&analysis);
        }
        const double gain = (sums[0] - sums[1]) / ADVICE_GAMES;
        const double margin =
            1.96 * sqrt((squares / ADVICE_GAMES - gain * gain) / (ADVICE_GAMES - 1));
        printf("| Level %d's wins from its worst mistake, after the advised move and after its own "
               "| %.0f%% and %.0f%%: %.0f to %.0f points more | Clearly more | |\n",
               level, 100 * sums[0] / ADVICE_GAMES, 100 * sums[1] / ADVICE_GAMES,
               100 * (gain - margin), 100 * (gain + margin));
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Four pieces lie at random within four rows, without holes if they can; or, for an odd seed, there
 * is a square block, which leaves the most to try. Either leaves room for six, and seven are in
 * sight. */
static struct bot_position six_piece_position(uint64_t seed)
{
    struct engine engine;
    struct rng rng = rng_start(seed, RNG_BOTS);
    struct setup setup = {RULES_VERSION, settings_default(), seed, NULL, 0};
    setup.settings.gravity = false;
    for (int i = 0; seed % 2 && i < 16; i++) {
        start_board_set(&setup.settings.board, i % 4, i / 4, CELL_GARBAGE);
    }
    engine_start(&engine, &setup);
    engine_act(&engine, ACTION_HOLD, &(struct engine_report){0});
    for (int tries = 0; seed % 2 == 0 && engine.pieces < 4;) {
        struct engine tried = engine;
        for (int i = rng_below(&rng, 10); i >= 0; i--) {
            static const enum action moves[] = {ACTION_LEFT, ACTION_RIGHT, ACTION_CW,
                                                ACTION_LEFT_WALL, ACTION_RIGHT_WALL};
            engine_act(&tried, moves[rng_below(&rng, COUNT_OF(moves))], &(struct engine_report){0});
        }
        engine_act(&tried, ACTION_DROP, &(struct engine_report){0});
        if (grid_height(&tried.board.grid) <= 4 && tried.lines == 0 &&
            count_holes(&tried.board.grid) <= ++tries / 200) {
            engine = tried;
        }
    }
    return bot_position_of(&engine);
}

static void measure_clears(uint64_t seed)
{
    static double times[CLEAR_SEARCHES];
    int findings[CLEAR_UNKNOWN + 1] = {0};
    for (int i = 0; i < CLEAR_SEARCHES; i++) {
        const struct bot_position position = six_piece_position(seed++);
        struct placement first;
        const double start = cpu_time_of_thread();
        findings[perfect_clear_find(&position, PERFECT_CLEAR_BOARDS_MAX, &first)]++;
        times[i] = 1000 * (cpu_time_of_thread() - start);
    }
    qsort(times, CLEAR_SEARCHES, sizeof *times, compare_times);
    printf("| A perfect clear of six pieces: median, 99th percentile and longest; found, ruled out "
           "and undecided | %.1f, %.1f and %.1f ms; %d, %d and %d | 50 ms | 10 ms |\n",
           times[CLEAR_SEARCHES / 2], times[CLEAR_SEARCHES * 99 / 100], times[CLEAR_SEARCHES - 1],
           findings[CLEAR_FOUND], findings[CLEAR_IMPOSSIBLE], findings[CLEAR_UNKNOWN]);
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"speed", "blunders", "levels", "advice", "clears", NULL};
    static void (*const parts[])(uint64_t seed) = {measure_speed, measure_blunders, measure_levels,
                                                   measure_advice, measure_clears};
    uint64_t seed = 0;
    if (argc != 3 || !decimal_parse(argv[1], &seed) || names_find(names, argv[2]) < 0) {
        fprintf(stderr, "usage: coach FIRST_SEED PART, where the part is %s\n",
                names_join(names).text);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    parts[names_find(names, argv[2])](seed);
    return 0;
}
