/* Plays level 5 under the league rules against itself as it plays the modern ones: on their
 * weights, and looking for T-spins alone. Prints how many rounds the first won.
 *
 *     league_duels FIRST_SEED SEEDS
 *
 * Each seed is played twice, with the seats swapped. */
#include <stdio.h>

#include "server/bot_duels/headless_round.h"

static bool wins_from(int seat, uint64_t seed)
{
    struct settings settings = settings_default();
    settings.rules = RULES_LEAGUE;
    struct driver_kit kits[2] = {{.level = *bot_level(BOT_LEVEL_MAX)},
                                 {.level = *bot_level(BOT_LEVEL_MAX)}};
    struct bot_level *rival = &kits[1 - seat].level;
    rival->weights[RULES_LEAGUE] = rival->weights[RULES_MODERN];
    rival->spins_any = false;
    struct headless_round round = headless_round_begin(&settings, seed, kits, NULL, 2);
    while (!match_is_over(round.match)) {
        headless_round_step(&round);
    }
    const bool wins = match_engine(round.match, seat)->state != ENGINE_OUT;
    headless_round_destroy(&round);
    return wins;
}

int main(int argc, char **argv)
{
    uint64_t first = 0;
    uint64_t count = 0;
    if (argc != 3 || !decimal_parse(argv[1], &first) || !decimal_parse(argv[2], &count)) {
        fprintf(stderr, "usage: league_duels FIRST_SEED SEEDS\n");
        return 2;
    }
    int wins = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        wins += wins_from(0, seed) + wins_from(1, seed);
    }
    printf("%d\n", wins);
    return 0;
}
