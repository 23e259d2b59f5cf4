/* Runs the registered tests, several at a time. Arguments are filters: a test runs if its
 * "file:name" contains any of them. TEST_JOBS sets how many run at once. */
#include "tests/support/test.h"

#include <ftw.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/os/paths.h"
#include "common/util/base.h"

enum {
    TESTS_MAX = 2048,
    PATHS_MAX = 256,
    DEFAULT_JOBS = 4,
    TIMEOUT_SECONDS = 90,
    SLOW_MS = 10 * 1000,
};

/* Shared between the worker processes. */
struct tally {
    atomic_int taken, ran, failed, skipped;
};

static struct {
    const TTest *test;
    int count;
} registered[TESTS_MAX];
static int registered_count;
static struct tally *tally;
static const TTest *running;
static char scratch[PATH_SIZE];
static char programs[PATH_SIZE];

void test_register(const TTest *test, int count)
{
    if (registered_count == TESTS_MAX) {
        abort();
    }
    registered[registered_count].test = test;
    registered[registered_count++].count = count;
}

void test_skip(const char *why)
{
    printf("skipped %s:%s: %s\n", running->file, running->name, why);
    tally->skipped++;
}

static const char *kept_path(const char *directory, const char *name)
{
    static char paths[PATHS_MAX][PATH_SIZE];
    static int next;
    char *path = paths[next++ % PATHS_MAX];
    struct failure why;
    if (!path_join(path, directory, name, &why)) {
        abort();
    }
    return path;
}

const char *test_path(const char *name)
{
    return kept_path(scratch, name);
}

const char *test_program(const char *name)
{
    return kept_path(programs, name);
}

int64_t test_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void make_scratch(void)
{
    snprintf(scratch, sizeof scratch, "/tmp/linefall-test-XXXXXX");
    if (!mkdtemp(scratch)) {
        abort();
    }
    setenv("HOME", scratch, 1);
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    setenv("XDG_STATE_HOME", test_path("state"), 1);
    setenv("LINEFALL_DISCOVERY", "127.255.255.255", 1);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void report_failures(SRunner *runner, int index)
{
    TestResult **failures = srunner_failures(runner);
    for (int i = 0; i < srunner_ntests_failed(runner); i++) {
        printf("FAILED %s:%s[%d]\n  %s:%d: %s\n", running->file, running->name, index,
               tr_lfile(failures[i]), tr_lno(failures[i]), tr_msg(failures[i]));
    }
    free(failures);
}

static void run_one(const TTest *test, int index)
{
    running = test;
    make_scratch();
    TCase *tcase = tcase_create(test->name);
    tcase_set_timeout(tcase, TIMEOUT_SECONDS);
    tcase_add_loop_test(tcase, test, index, index + 1);
    Suite *suite = suite_create(test->file);
    suite_add_tcase(suite, tcase);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_FORK);
    const int64_t start = test_now_ms();
    srunner_run_all(runner, CK_SILENT);
    if (test_now_ms() - start > SLOW_MS) {
        printf("slow %s:%s: %d s\n", test->file, test->name, (int)(test_now_ms() - start) / 1000);
    }
    report_failures(runner, index);
    tally->ran += srunner_ntests_run(runner);
    tally->failed += srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static bool is_wanted(const TTest *test, int argc, char **argv)
{
    char label[512];
    snprintf(label, sizeof label, "%s:%s", test->file, test->name);
    for (int i = 1; i < argc; i++) {
        if (strstr(label, argv[i])) {
            return true;
        }
    }
    return argc == 1;
}

/* Every worker walks the same list, and runs the entries whose numbers it draws. */
static void work(int argc, char **argv)
{
    int number = 0;
    int mine = tally->taken++;
    for (int i = 0; i < registered_count; i++) {
        const int count = is_wanted(registered[i].test, argc, argv) ? registered[i].count : 0;
        for (int index = 0; index < count; index++) {
            if (number++ == mine) {
                run_one(registered[i].test, index);
                mine = tally->taken++;
            }
        }
    }
}

int main(int argc, char **argv)
{
    uint64_t jobs = DEFAULT_JOBS;
    const char *asked = getenv("TEST_JOBS");
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED || !realpath(argv[0], programs) ||
        (asked && !decimal_parse(asked, &jobs))) {
        fputs("cannot set up the test run\n", stderr);
        return 1;
    }
    *strrchr(programs, '/') = '\0';
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    check_set_max_msg_size(64 * 1024); /* a failure may show a whole screen */
    for (uint64_t i = 0; i < jobs; i++) {
        if (fork() == 0) {
            work(argc, argv);
            return 0;
        }
    }
    for (int status = 0; wait(&status) > 0;) {
        tally->failed += status != 0;
    }
    printf("%d passed, %d failed, %d skipped\n", tally->ran - tally->failed - tally->skipped,
           (int)tally->failed, (int)tally->skipped);
    return tally->failed > 0 || tally->ran == 0;
}
