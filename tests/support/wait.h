/* The one way to wait. Meanwhile everything that a test has started goes on: scripted clients,
 * screens, puppets and a server inside the test's own process. */
#ifndef TESTS_SUPPORT_WAIT_H
#define TESTS_SUPPORT_WAIT_H

#include <uv.h>

#include "tests/support/test.h"

/* Fails the test unless the condition comes to hold within TEST_PATIENCE_MS. */
#define WAIT_UNTIL(condition)                                                                      \
    for (const int64_t wait_start = test_now_ms(); !(condition);) {                                \
        wait_turn(wait_start, #condition);                                                         \
    }

/* A loop for the code under test, which every wait then runs. */
uv_loop_t *wait_loop(void);

/* One step of that, for a loop that has more to do. */
void wait_turn(int64_t start, const char *what);

#endif
