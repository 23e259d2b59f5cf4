/* Declares Check tests that register themselves: a file under tests/unit, tests/integration or
 * tests/terminal needs no list of its tests. Each test runs in its own process, from the
 * project's root, with HOME and the XDG folders in a scratch directory of its own and LAN search
 * confined to loopback. A sanitizer's finding in any program that a test runs fails that test. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>
#include <stdint.h>
#include <string.h>

/* The longest that any wait for a condition may take before it counts as a failure. */
enum {
    TEST_PATIENCE_MS = 20 * 1000
};

/* Runs its body `count` times, with `index` from 0. */
#define TEST_EACH(name, count)                                                                     \
    static void name(int index);                                                                   \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        test_register(&test, count);                                                               \
    }                                                                                              \
    static void name(__attribute__((unused)) int index)

#define TEST(name) TEST_EACH(name, 1)

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.1500s\"", part, text)

void test_register(const TTest *test, int count);

/* Counts the running test as skipped and says why. The test then returns. */
void test_skip(const char *why);

/* The path of `name` in the test's scratch directory, which is removed afterwards. */
const char *test_path(const char *name);

/* The path of "linefall" or "linefall-server", built with the same sanitizers as the tests. */
const char *test_program(const char *name);

/* A monotonic clock, for deadlines. */
int64_t test_now_ms(void);

#endif
