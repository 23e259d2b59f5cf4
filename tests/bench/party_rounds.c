/* Plays evenings of parties among built-in bots at their own paces, with no server. Each bot starts
 * an evening with no form, and is learnt as a person would be. Prints one line of JSON a round.
 *
 *     party_rounds MODE FIRST_SEED EVENINGS ROUNDS BOT...
 *
 * MODE is party, versus (with help), or a boss's difficulty. A BOT is a level; one that ends in "t"
 * throws its first two rounds, by playing as a level 1. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/game/engine.h"
#include "common/help.h"
#include "server/bot_duels/headless_round.h"

enum {
    BOTS_MAX = 16,
    THROWN_ROUNDS = 2,
};

struct evening {
    struct settings settings;
    char **bots;
    int count;
    int32_t forms[BOTS_MAX];
};

static struct headless_round begin(const struct evening *evening, int number, uint64_t seed)
{
    struct driver_kit kits[BOTS_MAX + 1];
    struct seat seats[BOTS_MAX + 1];
    const int count = evening->count + mode_table[evening->settings.mode].has_boss;
    for (int seat = 0; seat < count; seat++) {
        int level = boss_table[evening->settings.difficulty].level;
        seats[seat] = (struct seat){.id = seat + 1, .bot = true};
        if (seat < evening->count) {
            const bool throws = strchr(evening->bots[seat], 't') && number < THROWN_ROUNDS;
            level = throws ? 1 : clamp_int(evening->bots[seat][0] - '0', 1, BOT_LEVEL_MAX);
            seats[seat].form = evening->forms[seat];
        }
        kits[seat] = (struct driver_kit){.level = *bot_level(level)};
    }
    return headless_round_of(&(struct setup){RULES_VERSION, evening->settings, seed, seats, count},
                             kits);
}

static void play_round(struct evening *evening, int number, uint64_t seed)
{
    struct headless_round round = begin(evening, number, seed);
    int resting[BOTS_MAX] = {0};
    while (!match_is_over(round.match)) {
        headless_round_step(&round);
        for (int seat = 0; seat < evening->count; seat++) {
            resting[seat] += match_engine(round.match, seat)->rest_ticks > 0;
        }
    }
    struct placing ranking[BOTS_MAX + 1];
    match_ranking(round.match, ranking);
    printf("{\"round\":%d,\"ticks\":%d,\"bots\":[", number + 1, match_tick(round.match));
    for (int seat = 0; seat < evening->count; seat++) {
        const struct placing *own = ranking;
        while (own->id != seat + 1) {
            own++;
        }
        printf("%s{\"won\":%d,\"points\":%d,\"rate\":%d,\"resting\":%d}", seat ? "," : "", own->won,
               own->score, own->rate, resting[seat]);
        evening->forms[seat] = help_learn(evening->forms[seat], own->rate);
    }
    puts("]}");
    headless_round_destroy(&round);
}

int main(int argc, char **argv)
{
    uint64_t numbers[3]; /* the first seed, evenings and rounds */
    bool is_valid = argc > 5 && argc <= 5 + BOTS_MAX;
    for (int i = 0; is_valid && i < COUNT_OF(numbers); i++) {
        is_valid = decimal_parse(argv[2 + i], &numbers[i]);
    }
    if (!is_valid) {
        fprintf(stderr, "usage: party_rounds MODE FIRST_SEED EVENINGS ROUNDS BOT...\n");
        return 2;
    }
    const int difficulty = names_find(difficulty_names, argv[1]);
    struct settings settings = settings_default();
    settings.help = strcmp(argv[1], "versus") == 0;
    settings.mode = difficulty >= 0 ? MODE_BOSS : MODE_PARTY;
    settings.mode = settings.help ? MODE_VERSUS : settings.mode;
    settings.difficulty = (enum difficulty)max_int(difficulty, 0);
    for (uint64_t seed = numbers[0]; numbers[1] > 0; numbers[1]--) {
        struct evening evening = {settings, argv + 5, argc - 5, {0}};
        for (int number = 0; (uint64_t)number < numbers[2]; number++) {
            play_round(&evening, number, seed++);
        }
    }
    return 0;
}
