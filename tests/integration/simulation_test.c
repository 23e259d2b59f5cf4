/* A few seeds of tests/fuzz/simulation, which needs a linker that can stand one function in for
 * another. */
#include <stdio.h>

#include "tests/support/process.h"
#include "tests/support/test.h"

#ifdef __linux__
TEST_EACH(a_simulated_evening_keeps_every_invariant, 4)
{
    char first[12];
    char last[12];
    snprintf(first, sizeof first, "%d", 10 * index + 1);
    snprintf(last, sizeof last, "%d", 10 * index + 10);
    struct process *run = process_start(WORDS(test_program("simulate"), first, last));
    ck_assert_msg(process_wait(run) == 0, "%.300s%.1500s", process_output(run),
                  process_errors(run));
}

TEST(a_seed_replays_byte_for_byte)
{
    struct process *runs[2];
    for (int i = 0; i < 2; i++) {
        runs[i] = process_start(WORDS(test_program("simulate"), "6"));
        ck_assert_int_eq(process_wait(runs[i]), 0);
    }
    assert_contains(process_output(runs[0]), "\"type\":\"result\"");
    ck_assert(strcmp(process_output(runs[0]), process_output(runs[1])) == 0);
}
#endif
