/* Prints the replay of a ten-minute duel between two bots, for the seeking benchmark. */
#include <stdio.h>

#include "common/bot/pilot.h"
#include "protocol/replay.h"
#include "server/support/outcome.h"

enum {
    TICKS = 10 * 60 * TICKS_PER_SECOND,
    LEVEL = 4,
    SEEDS_MAX = 50,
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

/* Returns whether both lasted. The handicaps are there to make that likely. */
static bool record(uint64_t seed, struct take *take)
{
    const struct seat seats[] = {{1, 0, HANDICAP_MAX, true, "one"},
                                 {2, 0, HANDICAP_MAX, true, "two"}};
    struct setup setup = {RULES_VERSION, settings_default(), seed, seats, COUNT_OF(seats)};
    setup.settings.sudden_death = 0;
    struct pilot pilots[] = {pilot_start(bot_level(LEVEL), 1), pilot_start(bot_level(LEVEL), 2)};
    *take = (struct take){.match = match_create(&setup)};
    replay_line_encode(&(struct replay_line){.type = REPLAY_HEADER,
                                             .header = {REPLAY_FORMAT, "", "main", 1, setup}},
                       &take->chain, &take->text);
    while (match_tick(take->match) < TICKS && !match_is_over(take->match)) {
        match_step(take->match);
        drive(take, &pilots[0], 0);
        drive(take, &pilots[1], 1);
    }
    apply(take, (struct command){.type = COMMAND_ABORT});
    struct outcome outcome;
    outcome_of(take->match, &outcome);
    replay_line_encode(&(struct replay_line){.type = REPLAY_END,
                                             .end = {outcome.result, match_checksum(take->match)}},
                       &take->chain, &take->text);
    match_destroy(take->match);
    return outcome.result.ticks == TICKS;
}

int main(void)
{
    bool lasted = false;
    for (uint64_t seed = 1; !lasted && seed <= SEEDS_MAX; seed++) {
        struct take take;
        lasted = record(seed, &take);
        fputs(lasted ? take.text.bytes : "", stdout);
        buffer_free(&take.text);
    }
    return !lasted;
}
