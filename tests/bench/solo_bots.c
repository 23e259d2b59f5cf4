/* Measures each built-in bot with no rival, and a crowd of them, and prints rows of a Markdown
 * table. Apart from the processor times, every figure follows from fixed seeds. */
#include <stdio.h>

#include "server/bot_duels/cpu_time.h"
#include "server/bot_duels/headless_round.h"

enum {
    GAMES = 4,
    PIECES = 500, /* with gravity, enough to take either rule set to its top speed */
    CROWD = 98,
    CROWD_SECONDS = 60,
};

struct totals {
    double pieces, attack, seconds, cpu_seconds;
    int top_outs;
};

static struct totals play_alone(int level, enum rules rules, bool gravity)
{
    struct settings settings = settings_default();
    settings.rules = rules;
    settings.mode = MODE_ENDLESS;
    settings.gravity = gravity;
    struct totals totals = {0};
    for (int seed = 1; seed <= GAMES; seed++) {
        struct headless_round round = headless_round_begin(
            &settings, seed, &(struct driver_kit){.level = *bot_level(level)}, NULL, 1);
        const struct engine *engine = match_engine(round.match, 0);
        while (!match_is_over(round.match) && engine->pieces < PIECES) {
            headless_round_step(&round);
        }
        totals.pieces += engine->pieces;
        totals.attack += (double)engine->ledger.attack;
        totals.seconds += (double)engine->tick / TICKS_PER_SECOND;
        totals.cpu_seconds += round.seats[0].cpu_seconds;
        totals.top_outs += engine->state == ENGINE_OUT;
        headless_round_destroy(&round);
    }
    return totals;
}

static void measure_level(int level)
{
    const struct totals totals = play_alone(level, RULES_MODERN, false);
    printf("| Level %d alone: pieces a second; attack and CPU a piece; top-outs | %.2f; %.2f, "
           "%.1f ms; %d | | |\n",
           level, totals.pieces / totals.seconds, totals.attack / totals.pieces,
           1000 * totals.cpu_seconds / totals.pieces, totals.top_outs);
}

static void measure_top_speed(enum rules rules)
{
    printf("| Level 5, %s, up to the fastest gravity: top-outs in %d games | %d | | 0 |\n",
           rules_names[rules], GAMES, play_alone(BOT_LEVEL_MAX, rules, true).top_outs);
}

static void measure_crowd(void)
{
    static struct driver_kit kits[CROWD];
    for (int seat = 0; seat < CROWD; seat++) {
        kits[seat].level = *bot_level(2);
    }
    const struct settings settings = settings_default();
    const double start = cpu_time_of_thread();
    struct headless_round round = headless_round_begin(&settings, 1, kits, NULL, CROWD);
    while (!match_is_over(round.match) &&
           match_tick(round.match) < CROWD_SECONDS * TICKS_PER_SECOND) {
        headless_round_step(&round);
    }
    const double share =
        (cpu_time_of_thread() - start) * TICKS_PER_SECOND / match_tick(round.match);
    printf("| %d level-2 bots, first minute of a round: share of one core | %.1f%% | | |\n", CROWD,
           100 * share);
    headless_round_destroy(&round);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int level = BOT_LEVEL_MAX; level >= 1; level--) {
        measure_level(level);
    }
    for (enum rules rules = 0; rules < RULES_COUNT; rules++) {
        measure_top_speed(rules);
    }
    measure_crowd();
    return 0;
}
