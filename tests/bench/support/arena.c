#include "tests/bench/support/arena.h"

#include <stdlib.h>
#include <time.h>

struct arena arena_create(struct settings settings, uint64_t seed,
                          const struct bot_level *const *levels, int count)
{
    struct seat seats[ROOM_PLAYERS_MAX] = {0};
    struct arena arena = {.pilots = must_alloc(count, sizeof *arena.pilots), .count = count};
    for (int seat = 0; seat < count; seat++) {
        seats[seat] = (struct seat){.id = seat + 1, .bot = true};
        arena.pilots[seat] = pilot_start(levels[seat], digest_add(seed, seat));
    }
    arena.match = match_create(&(struct setup){RULES_VERSION, settings, seed, seats, count});
    return arena;
}

void arena_destroy(struct arena *arena)
{
    match_destroy(arena->match);
    free(arena->pilots);
}

void arena_step(struct arena *arena)
{
    for (int seat = 0; seat < arena->count; seat++) {
        struct pilot *pilot = &arena->pilots[seat];
        const struct engine *engine = match_engine(arena->match, seat);
        struct command command = {.type = COMMAND_ACTION, .seat = seat};
        const enum pilot_order order = pilot_step(pilot, engine, &command.action);
        if (order == PILOT_THINK) {
            const struct bot_position position = bot_position_of(engine);
            pilot_decide(pilot, planner_think(&position, pilot->level, pilot_seed(pilot)));
        } else if (order == PILOT_ACT) {
            match_apply(arena->match, command);
        }
    }
    match_step(arena->match);
}

void arena_play(struct arena *arena, int pieces)
{
    while (!match_is_over(arena->match) && match_engine(arena->match, 0)->pieces < pieces) {
        arena_step(arena);
    }
}

double arena_cpu_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}
