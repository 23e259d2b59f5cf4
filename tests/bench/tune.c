/* Tunes one set of the bots' weights by self-play, and prints it for common/bot/weights.c.
 *
 *     tune sharp|steady SECONDS [SEED]
 *
 * Each game is between two copies of the current weights, nudged in opposite random directions and
 * dealt the same pieces. The weights then move towards whichever did better, by steps that shrink
 * as the time runs out (simultaneous perturbation stochastic approximation). */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/bench/support/arena.h"

enum {
    GAME_PIECES = 200,
    SURVIVAL_ROWS = 25, /* staying alive is worth as much as this much attack */
    TYPICAL_LEAD = 10,  /* in rows; a lead counts for at most twice this */
};

static const double nudge_share = 0.2; /* of a weight's size */
static const double nudge_least = 3;
static const double first_step = 0.12; /* in nudges, for a typical lead */
static const double last_step = 0.02;

#define FEATURE_NAME(name) #name,
static const char *const feature_names[] = {FEATURES(FEATURE_NAME)};

/* The searches are narrow, since many cheap games teach more than a few deep ones. */
static const struct subject {
    const char *name;
    const struct weights *weights;
    enum rules rules;
    int width;
} subjects[] = {
    {"sharp", &weights_sharp, RULES_MODERN, 8},
    {"steady", &weights_steady, RULES_CLASSIC, 6},
};

static double result_of(const struct engine *engine)
{
    return (double)engine->ledger.attack + (engine->state == ENGINE_OUT ? 0 : SURVIVAL_ROWS);
}

/* By how many rows the first weights beat the second. Games alternate between a duel, which
 * rewards digging and staying alive, and a race without garbage, which rewards building. */
static double play(const struct subject *subject, const struct weights rivals[2], uint64_t seed,
                   bool duel)
{
    struct bot_level levels[2];
    for (int i = 0; i < 2; i++) {
        levels[i] = *bot_level(BOT_LEVEL_MAX);
        levels[i].weights[subject->rules] = &rivals[i];
        levels[i].width = subject->width;
    }
    struct settings settings = settings_default();
    settings.rules = subject->rules;
    settings.mode = duel ? MODE_VERSUS : MODE_ENDLESS;
    settings.gravity = false;
    struct arena arena =
        arena_create(settings, seed, (const struct bot_level *[]){&levels[0], &levels[1]}, 2);
    arena_play(&arena, GAME_PIECES);
    const double lead =
        result_of(match_engine(arena.match, 0)) - result_of(match_engine(arena.match, 1));
    arena_destroy(&arena);
    return lead;
}

static void learn_from_game(const struct subject *subject, double *weights, struct rng *rng,
                            double step, bool duel)
{
    double nudges[FEATURE_COUNT];
    struct weights rivals[2];
    for (int i = 0; i < FEATURE_COUNT; i++) {
        /* A weight of zero marks a feature that this set ignores. */
        const int start = abs(subject->weights->of[i]);
        const double size = start == 0 ? 0 : nudge_least + nudge_share * start;
        nudges[i] = rng_below(rng, 2) ? size : -size;
        rivals[0].of[i] = (int32_t)lround(weights[i] + nudges[i]);
        rivals[1].of[i] = (int32_t)lround(weights[i] - nudges[i]);
    }
    const double lead = play(subject, rivals, rng_next(rng), duel) / TYPICAL_LEAD;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        weights[i] += step * fmax(-2, fmin(lead, 2)) * nudges[i];
    }
}

static void tune(const struct subject *subject, double seconds, uint64_t seed)
{
    double weights[FEATURE_COUNT];
    for (int i = 0; i < FEATURE_COUNT; i++) {
        weights[i] = subject->weights->of[i];
    }
    struct rng rng = rng_start(seed, RNG_BOTS);
    int games = 0;
    for (; arena_cpu_seconds() < seconds; games++) {
        const double step = first_step + (last_step - first_step) * arena_cpu_seconds() / seconds;
        learn_from_game(subject, weights, &rng, step, games % 2 == 0);
    }
    fprintf(stderr, "%d games\n", games);
    printf("const struct weights weights_%s = {{\n", subject->name);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (lround(weights[i]) != 0) {
            printf("    [FEATURE_%s] = %ld,\n", feature_names[i], lround(weights[i]));
        }
    }
    printf("}};\n");
}

int main(int argc, char **argv)
{
    uint64_t seconds = 0;
    uint64_t seed = 1;
    const bool well_formed = (argc == 3 || (argc == 4 && decimal_parse(argv[3], &seed))) &&
                             decimal_parse(argv[2], &seconds);
    for (int i = 0; well_formed && i < COUNT_OF(subjects); i++) {
        if (strcmp(argv[1], subjects[i].name) == 0) {
            tune(&subjects[i], (double)seconds, seed);
            return 0;
        }
    }
    fprintf(stderr, "usage: tune sharp|steady SECONDS [SEED]\n");
    return 2;
}
