/* Measures the built-in bots' strength, pace and cost, and prints rows of a Markdown table. Apart
 * from the processor times, every figure follows from fixed seeds. Exits with 1 if one misses its
 * "must". */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/support/arena.h"

enum {
    SOLO_GAMES = 20,
    SOLO_PIECES = 500,
    SPEED_GAMES = 4,
    DUELS = 100,
    DUELS_TO_WIN = 80,
    CROWD = 98,
    CROWD_SECONDS = 60,
    THREADS_MAX = 16,
};

/* Sums over games, all for the first seat. */
struct totals {
    double pieces, attack, seconds, cpu_seconds;
    int wins, top_outs;
};

/* Games that differ only in their seeds, shared out among threads. */
struct series {
    struct settings settings;
    const struct bot_level *levels[2];
    int players, games, pieces;
    atomic_int started;
    pthread_mutex_t lock;
    struct totals totals;
};

static void play_game(struct series *series, uint64_t seed)
{
    const double start = arena_cpu_seconds();
    struct arena arena = arena_create(series->settings, seed, series->levels, series->players);
    arena_play(&arena, series->pieces);
    const struct engine *engine = match_engine(arena.match, 0);

    pthread_mutex_lock(&series->lock);
    struct totals *totals = &series->totals;
    totals->pieces += engine->pieces;
    totals->attack += (double)engine->ledger.attack;
    totals->seconds += (double)engine->tick / TICKS_PER_SECOND;
    totals->cpu_seconds += arena_cpu_seconds() - start;
    totals->top_outs += engine->state == ENGINE_OUT;
    totals->wins += engine->state == ENGINE_HALTED;
    pthread_mutex_unlock(&series->lock);
    arena_destroy(&arena);
}

static void *work(void *argument)
{
    struct series *series = argument;
    for (int game = ++series->started; game <= series->games; game = ++series->started) {
        play_game(series, game);
    }
    return NULL;
}

static struct totals run(struct series *series)
{
    const int wanted = clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, THREADS_MAX) - 1;
    pthread_t threads[THREADS_MAX];
    int count = 0;
    pthread_mutex_init(&series->lock, NULL);
    while (count < wanted && pthread_create(&threads[count], NULL, work, series) == 0) {
        count++;
    }
    work(series);
    while (count > 0) {
        pthread_join(threads[--count], NULL);
    }
    pthread_mutex_destroy(&series->lock);
    return series->totals;
}

/* With gravity, 500 pieces take either rule set to its top speed. */
static struct totals play_alone(int level, enum rules rules, bool gravity, int games)
{
    struct series series = {
        .settings = settings_default(),
        .levels = {bot_level(level)},
        .players = 1,
        .games = games,
        .pieces = SOLO_PIECES,
    };
    series.settings.rules = rules;
    series.settings.mode = MODE_ENDLESS;
    series.settings.gravity = gravity;
    return run(&series);
}

static bool measure_top_level(void)
{
    const struct totals totals = play_alone(BOT_LEVEL_MAX, RULES_MODERN, false, SOLO_GAMES);
    const double attack = totals.attack / totals.pieces;
    const double milliseconds = 1000 * totals.cpu_seconds / totals.pieces;
    printf("| Level 5: attack a piece, %d games of %d pieces | %.3f | 0.55 | 0.73 |\n", SOLO_GAMES,
           SOLO_PIECES, attack);
    printf("| Level 5: top-outs in those games | %d | 0 | |\n", totals.top_outs);
    printf("| Level 5: CPU a piece | %.1f ms | 20 ms | |\n", milliseconds);
    printf("| Level 5: pieces a second | %.2f | | 4 |\n", totals.pieces / totals.seconds);
    return attack >= 0.55 && totals.top_outs == 0 && milliseconds <= 20;
}

static void measure_top_speed(enum rules rules)
{
    const struct totals totals = play_alone(BOT_LEVEL_MAX, rules, true, SPEED_GAMES);
    printf("| Level 5, %s, up to the fastest gravity: top-outs in %d games | %d | | 0 |\n",
           rules_names[rules], SPEED_GAMES, totals.top_outs);
}

static void measure_lower_level(int level)
{
    const struct totals totals = play_alone(level, RULES_MODERN, false, SPEED_GAMES);
    printf("| Level %d: pieces a second; attack and CPU a piece | %.2f; %.2f, %.1f ms | | %s|\n",
           level, totals.pieces / totals.seconds, totals.attack / totals.pieces,
           1000 * totals.cpu_seconds / totals.pieces, level == 1 ? "0.6 a second " : "");
}

static bool measure_duels(int level)
{
    struct series series = {
        .settings = settings_default(),
        .levels = {bot_level(level), bot_level(level - 1)},
        .players = 2,
        .games = DUELS,
        .pieces = INT32_MAX,
    };
    const int wins = run(&series).wins;
    printf("| Level %d against level %d: wins in %d rounds | %d | %d | |\n", level, level - 1,
           DUELS, wins, DUELS_TO_WIN);
    return wins >= DUELS_TO_WIN;
}

static void measure_crowd(void)
{
    const struct bot_level *levels[CROWD];
    for (int i = 0; i < CROWD; i++) {
        levels[i] = bot_level(2);
    }
    const double start = arena_cpu_seconds();
    struct arena arena = arena_create(settings_default(), 1, levels, CROWD);
    while (!match_is_over(arena.match) &&
           match_tick(arena.match) < CROWD_SECONDS * TICKS_PER_SECOND) {
        arena_step(&arena);
    }
    const double share = (arena_cpu_seconds() - start) * TICKS_PER_SECOND / match_tick(arena.match);
    printf("| %d level-2 bots, first minute of a round: share of one core | %.1f%% | | |\n", CROWD,
           100 * share);
    arena_destroy(&arena);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    bool met = measure_top_level();
    measure_top_speed(RULES_MODERN);
    measure_top_speed(RULES_CLASSIC);
    for (int level = BOT_LEVEL_MAX - 1; level >= 1; level--) {
        measure_lower_level(level);
    }
    for (int level = BOT_LEVEL_MAX; level > 1; level--) {
        met &= measure_duels(level);
    }
    measure_crowd();
    return met ? 0 : 1;
}
