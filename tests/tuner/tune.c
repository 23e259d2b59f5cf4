/* Tunes level 5's weights by self-play on every core, and prints them for common/bot/weights.c.
 *
 *     tune SECONDS [SEED [RULES]]
 *
 * Each game is a duel between two copies of the current weights, nudged in opposite random
 * directions. The weights then move towards whichever did better, by steps that shrink as the time
 * runs out (simultaneous perturbation stochastic approximation). The result is their average over
 * the second half.
 *
 * A win says little for the time that it takes. So a game is short, and is scored by the risk that
 * each side ran: how near the top it was, piece after piece. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/bot_duels/headless_round.h"

enum {
    GAME_PIECES = 160,
    SEARCH_WIDTH = 12, /* many cheap games teach more than a few deep ones */
    THREADS_MAX = 64,
};

static const double nudge_share = 0.25; /* of a weight's size */
static const double nudge_least = 4;
static const double first_step = 0.05; /* in nudges, for a typical lead */
static const double last_step = 0.015;
static const double typical_lead = 0.25; /* a lead counts for at most twice this */

/* A piece with the stack and pending rows at the top of the field risks this much, and the risk
 * halves with every so many rows below. */
static const double risk_at_top = 0.02;
static const double halving_rows = 2.5;
static const double risk_of_losing = 0.3;

#define FEATURE_NAME(name) #name,
static const char *const feature_names[] = {FEATURES(FEATURE_NAME)};

struct tuning {
    uv_mutex_t lock;
    uint64_t began_at, seconds;
    struct rng rng;
    enum rules rules;
    const struct weights *start;
    double weights[FEATURE_COUNT];
    double late_sums[FEATURE_COUNT];
    int games, late_games;
};

static double risk_now(const struct engine *engine)
{
    const int height = grid_height(&engine->board.grid) + engine->garbage.pending;
    return risk_at_top * exp2(min_int(height - FIELD_VISIBLE, 4) / halving_rows);
}

/* By how much less risk the first weights ran than the second. */
static double play(enum rules rules, const struct weights rivals[2], uint64_t seed)
{
    struct settings settings = settings_default();
    settings.rules = rules;
    struct driver_kit kits[2];
    for (int seat = 0; seat < 2; seat++) {
        kits[seat] = (struct driver_kit){.level = *bot_level(BOT_LEVEL_MAX)};
        kits[seat].level.weights[rules] = &rivals[seat];
        kits[seat].level.width = SEARCH_WIDTH;
    }
    struct headless_round round = headless_round_begin(&settings, seed, kits, NULL, 2);
    const struct engine *first = match_engine(round.match, 0);
    const struct engine *second = match_engine(round.match, 1);
    double lead = 0;
    while (!match_is_over(round.match) && first->pieces < GAME_PIECES) {
        headless_round_step(&round);
        lead += (risk_now(second) - risk_now(first)) / kits[0].level.piece_ticks;
    }
    lead += risk_of_losing * ((second->state == ENGINE_OUT) - (first->state == ENGINE_OUT));
    headless_round_destroy(&round);
    return lead;
}

/* The lock is held, except during the game. */
static void learn_from_game(struct tuning *tuning, double progress)
{
    double nudges[FEATURE_COUNT];
    struct weights rivals[2];
    for (int i = 0; i < FEATURE_COUNT; i++) {
        const double size = nudge_least + nudge_share * abs(tuning->start->of[i]);
        nudges[i] = rng_below(&tuning->rng, 2) ? size : -size;
        rivals[0].of[i] = (int32_t)lround(tuning->weights[i] + nudges[i]);
        rivals[1].of[i] = (int32_t)lround(tuning->weights[i] - nudges[i]);
    }
    const uint64_t seed = rng_next(&tuning->rng);
    uv_mutex_unlock(&tuning->lock);
    const double lead = fmax(-2, fmin(play(tuning->rules, rivals, seed) / typical_lead, 2));
    uv_mutex_lock(&tuning->lock);

    const bool late = progress > 0.5;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        tuning->weights[i] += (first_step + (last_step - first_step) * progress) * lead * nudges[i];
        tuning->late_sums[i] += late ? tuning->weights[i] : 0;
    }
    tuning->games++;
    tuning->late_games += late;
}

static double progress_of(const struct tuning *tuning)
{
    return (double)(uv_hrtime() - tuning->began_at) / 1e9 / (double)tuning->seconds;
}

static void work(void *argument)
{
    struct tuning *tuning = argument;
    uv_mutex_lock(&tuning->lock);
    while (progress_of(tuning) < 1) {
        learn_from_game(tuning, progress_of(tuning));
    }
    uv_mutex_unlock(&tuning->lock);
}

static void tune(struct tuning *tuning)
{
    const int helpers = clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, THREADS_MAX) - 1;
    uv_thread_t threads[THREADS_MAX];
    int count = 0;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        tuning->weights[i] = tuning->start->of[i];
    }
    uv_mutex_init(&tuning->lock);
    while (count < helpers && uv_thread_create(&threads[count], work, tuning) == 0) {
        count++;
    }
    work(tuning);
    while (count > 0) {
        uv_thread_join(&threads[--count]);
    }
    uv_mutex_destroy(&tuning->lock);
}

int main(int argc, char **argv)
{
    struct tuning tuning = {.began_at = uv_hrtime()};
    uint64_t seed = 1;
    const int rules = argc > 3 ? names_find(rules_names, argv[3]) : RULES_MODERN;
    if (argc < 2 || argc > 4 || !decimal_parse(argv[1], &tuning.seconds) || tuning.seconds == 0 ||
        (argc > 2 && !decimal_parse(argv[2], &seed)) || rules < 0) {
        fprintf(stderr, "usage: tune SECONDS [SEED [RULES]]\n");
        return 2;
    }
    tuning.rules = (enum rules)rules;
    tuning.start = bot_level(BOT_LEVEL_MAX)->weights[rules];
    tuning.rng = rng_start(seed, RNG_BOTS);
    tune(&tuning);
    fprintf(stderr, "%d games\n", tuning.games);
    printf("{{\n");
    for (int i = 0; i < FEATURE_COUNT; i++) {
        printf("    [FEATURE_%s] = %ld,\n", feature_names[i],
               lround(tuning.late_sums[i] / max_int(tuning.late_games, 1)));
    }
    printf("}};\n");
    return 0;
}
