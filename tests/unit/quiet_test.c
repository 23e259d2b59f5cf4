#include "common/game/quiet.h"

#include "common/game/engine.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static void assert_nothing_happens(struct match *match, int ticks)
{
    int events = 0;
    match_take_changes(match);
    match_take_events(match, &events);
    for (int i = 0; i < ticks; i++) {
        match_step(match);
        ck_assert(!engine_may_wait(match_engine(match, 0)));
    }
    match_take_events(match, &events);
    ck_assert(seat_set_is_empty(match_take_changes(match)) && events == 0 && !match_is_over(match));
}

TEST_EACH(nothing_happens_in_the_ticks_that_are_foreseen_as_quiet, 2 * RULES_COUNT * MODE_COUNT)
{
    const struct seat seats[] = {{.id = 1}, {.id = 2}};
    struct setup setup = {RULES_VERSION, settings_default(), (uint64_t)index, seats, 2};
    setup.settings.gravity = index % 2;
    setup.settings.rules = index / 2 % RULES_COUNT;
    setup.settings.mode = index / 2 / RULES_COUNT;
    setup.settings.sudden_death = 100;
    struct match *match = match_create(&setup);
    struct rng rng = rng_start(setup.seed, RNG_BOTS);
    int quiet = 0;
    while (!match_is_over(match) && match_tick(match) < 150 * TICKS_PER_SECOND) {
        const int ticks = quiet_ticks(match);
        assert_nothing_happens(match, ticks);
        quiet += ticks;
        match_step(match);
        if (rng_below(&rng, 4) == 0) {
            match_apply(match, (struct command){.seat = rng_below(&rng, 2),
                                                .action = rng_below(&rng, ACTION_COUNT)});
        }
    }
    ck_assert_int_gt(quiet, match_tick(match) / 4);
    match_destroy(match);
}
