/* Prints a long replay for the seeking benchmarks. `duel` is ten minutes between two bots, `crowd`
 * ten minutes of 99 simpler players, and `practice` one of those until they have locked 10,000
 * pieces. A second argument gives other minutes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bot/pilot.h"
#include "protocol/replay/replay.h"
#include "server/support/outcome.h"
#include "tests/support/greedy.h"

enum {
    MINUTES = 10,
    LEVEL = 4,
    SEEDS_MAX = 50,
    CROWD = 99,
    PIECES = 10 * 1000,
    TICKS_A_MOVE = 6, /* of a simpler player */
};

struct take {
    struct match *match;
    struct buffer text;
    uint64_t chain;
};

static void apply(struct take *take, struct command command)
{
    if (match_apply(take->match, command)) {
        replay_line_encode(&(struct replay_line){.type = REPLAY_COMMAND,
                                                 .command = {match_tick(take->match), command}},
                           &take->chain, &take->text);
    }
}

static void drive(struct take *take, struct pilot *pilot, int seat)
{
    const struct engine *engine = match_engine(take->match, seat);
    struct command command = {.type = COMMAND_ACTION, .seat = seat};
    const enum pilot_order order = pilot_step(pilot, engine, &command.action);
    if (order == PILOT_ACT) {
        apply(take, command);
    } else if (order == PILOT_THINK) {
        const struct bot_position position = bot_position_of(engine);
        pilot_decide(pilot, planner_think(&position, pilot->level, pilot_seed(pilot)));
    }
}

static void begin(struct take *take, struct setup setup)
{
    struct seat seats[CROWD];
    for (int i = 0; i < setup.seat_count; i++) {
        seats[i] = (struct seat){.id = i + 1, .handicap = HANDICAP_MAX, .name = "player"};
    }
    setup.seats = seats;
    *take = (struct take){.match = match_create(&setup)};
    replay_line_encode(&(struct replay_line){.type = REPLAY_HEADER,
                                             .header = {REPLAY_FORMAT, "", "main", 1, setup, true}},
                       &take->chain, &take->text);
}

/* Prints the replay if it is `wanted`, which it returns. */
static bool end(struct take *take, bool wanted)
{
    struct outcome outcome;
    apply(take, (struct command){.type = COMMAND_ABORT});
    outcome_of(take->match, &outcome);
    replay_line_encode(&(struct replay_line){.type = REPLAY_END,
                                             .end = {outcome.result, match_checksum(take->match)}},
                       &take->chain, &take->text);
    fputs(wanted ? take->text.bytes : "", stdout);
    match_destroy(take->match);
    buffer_free(&take->text);
    return wanted;
}

/* Returns whether both lasted. The handicaps are there to make that likely. */
static bool record_duel(uint64_t seed, int32_t ticks)
{
    struct setup setup = {RULES_VERSION, settings_default(), seed, NULL, 2};
    struct pilot pilots[] = {pilot_start(bot_level(LEVEL), 1), pilot_start(bot_level(LEVEL), 2)};
    struct take take;
    setup.settings.sudden_death = 0;
    begin(&take, setup);
    while (match_tick(take.match) < ticks && !match_is_over(take.match)) {
        match_step(take.match);
        drive(&take, &pilots[0], 0);
        drive(&take, &pilots[1], 1);
    }
    return end(&take, match_tick(take.match) == ticks);
}

/* Plays until either limit, and returns whether it reached one. */
static bool record_simple(uint64_t seed, enum mode mode, int players, int32_t ticks, int32_t pieces)
{
    struct setup setup = {RULES_VERSION, settings_default(), seed, NULL, players};
    struct greedy greedy[CROWD] = {0};
    struct take take;
    for (int seat = 0; seat < players; seat++) {
        greedy[seat].daring = -FIELD_HEIGHT; /* so that they last */
    }
    settings_apply(
        &setup.settings,
        &(struct settings_patch){
            .given = 1U << SETTING_MODE | 1U << SETTING_GRAVITY | 1U << SETTING_MAX_PLAYERS,
            .values = {.mode = mode, .gravity = false, .max_players = players},
        });
    begin(&take, setup);
    while (match_tick(take.match) < ticks && match_engine(take.match, 0)->pieces < pieces &&
           !match_is_over(take.match)) {
        match_step(take.match);
        for (int seat = match_tick(take.match) % TICKS_A_MOVE; seat < players;
             seat += TICKS_A_MOVE) {
            struct view view;
            match_view(take.match, seat, &view);
            if (view.has_piece) {
                apply(&take,
                      (struct command){.seat = seat, .action = greedy_next(&greedy[seat], &view)});
            }
        }
    }
    return end(&take, !match_is_over(take.match));
}

static bool record(const char *wanted, int32_t ticks, uint64_t seed)
{
    if (strcmp(wanted, "crowd") == 0) {
        return record_simple(seed, MODE_ENDLESS, CROWD, ticks, PIECES);
    }
    if (strcmp(wanted, "practice") == 0) {
        return record_simple(seed, MODE_PRACTICE, 1, INT32_MAX, PIECES);
    }
    return record_duel(seed, ticks);
}

int main(int argc, char **argv)
{
    const long minutes = argc > 2 ? strtol(argv[2], NULL, 10) : MINUTES;
    bool lasted = false;
    for (uint64_t seed = 1; !lasted && seed <= SEEDS_MAX; seed++) {
        lasted =
            record(argc > 1 ? argv[1] : "duel", (int32_t)minutes * 60 * TICKS_PER_SECOND, seed);
    }
    return !lasted;
}
