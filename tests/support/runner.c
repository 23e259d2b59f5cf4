/* Runs the registered tests, several at a time. Arguments are filters: a test runs if its
 * "file:name[index]" contains any of them. TEST_JOBS sets how many run at once.
 *
 * With CK_FORK=no they run one by one in this process, for a debugger. They then have no time limit
 * and this process is not checked for leaks. A test that crashes ends the run, and one that changes
 * the process's namespaces or limits changes them for those after it. */
#include "tests/support/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/locale_variables.h"
#include "common/os/paths.h"
#include "common/util/base.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/screen.h"

enum {
    TESTS_MAX = 2048,
    PATHS_MAX = 256,
    DEFAULT_JOBS = 7,
    TIMEOUT_SECONDS = 90,
    SLOW_MS = 10 * 1000,
    LABEL_SIZE = 512,
    VARIABLES_MAX = 1024,
    DESCRIPTORS_MAX = 1024,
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
    copy_text(path, PATH_SIZE, PATH_IN(directory, name));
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

/* Sends the findings of every program that the test starts, however indirectly, to files. */
static void collect_findings(const char *variable)
{
    const char *given = getenv(variable);
    char options[2 * PATH_SIZE];
    snprintf(options, sizeof options, "%s:log_path=%s", given ? given : "", test_path("sanitizer"));
    setenv(variable, options, 1);
}

static void make_scratch(void)
{
    snprintf(scratch, sizeof scratch, "/tmp/linefall-test-XXXXXX");
    if (!mkdtemp(scratch)) {
        abort();
    }
    for (int i = 0; i < LOCALE_VARIABLE_COUNT - 1; i++) {
        unsetenv(locale_variables[i]); /* all but LANG, which each screen is given */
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

/* Prints what the sanitizers found in other programs, and returns whether there was anything. */
static bool report_findings(int index)
{
    glob_t found = {0};
    glob(test_path("sanitizer.*"), 0, NULL, &found);
    bool any = false;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *text = scratch_read(found.gl_pathv[i]);
        if (strstr(text, "ERROR: ") || strstr(text, "runtime error: ")) {
            printf("FAILED %s:%s[%d]\n  a program that it ran reported:\n%s\n", running->file,
                   running->name, index, text);
            any = true;
        }
    }
    globfree(&found);
    return any;
}

static void before_test(void)
{
    collect_findings("ASAN_OPTIONS");
    collect_findings("UBSAN_OPTIONS");
    char *leaks = realpath("tests/support/leaks.txt", NULL);
    setenv("LSAN_OPTIONS", FORMAT("suppressions=%s:print_suppressions=0", leaks), 1);
    free(leaks);
}

static void after_test(void)
{
    screen_end_all();
    process_end_all();
}

static void run_one(const TTest *test, int index)
{
    running = test;
    make_scratch();
    TCase *tcase = tcase_create(test->name);
    tcase_set_timeout(tcase, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tcase, before_test, after_test);
    tcase_add_loop_test(tcase, test, index, index + 1);
    Suite *suite = suite_create(test->file);
    suite_add_tcase(suite, tcase);
    SRunner *runner = srunner_create(suite);
    const int64_t start = test_now_ms();
    srunner_run_all(runner, CK_SILENT);
    if (test_now_ms() - start > SLOW_MS) {
        printf("slow %s:%s: %d s\n", test->file, test->name, (int)(test_now_ms() - start) / 1000);
    }
    report_failures(runner, index);
    tally->ran += srunner_ntests_run(runner);
    const bool has_findings = report_findings(index);
    tally->failed += has_findings || srunner_ntests_failed(runner) > 0;
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static bool is_wanted(const TTest *test, int index, char **argv)
{
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, "%s:%s[%d]", test->file, test->name, index);
    for (char **filter = argv + 1; *filter; filter++) {
        if (strstr(label, *filter)) {
            return true;
        }
    }
    return !argv[1];
}

/* Runs the first of the wanted tests that nobody has taken. Returns false if none is left. */
static bool run_next(char **argv)
{
    int to_pass = tally->taken++;
    for (int i = 0; i < registered_count; i++) {
        for (int index = 0; index < registered[i].count; index++) {
            if (is_wanted(registered[i].test, index, argv) && to_pass-- == 0) {
                run_one(registered[i].test, index);
                return true;
            }
        }
    }
    return false;
}

static void run_in_workers(uint64_t jobs, char **argv)
{
    for (uint64_t i = 0; i < jobs; i++) {
        if (fork() == 0) {
            while (run_next(argv)) {
            }
            exit(0);
        }
    }
    for (int status = 0; wait(&status) > 0;) {
        tally->failed += status != 0;
    }
}

/* Tests count on fresh static variables, so after each one the process executes itself again, which
 * a debugger follows. TEST_TALLY carries the counts across. */
static void run_in_this_process(char **argv)
{
    atomic_int *const counts[] = {&tally->taken, &tally->ran, &tally->failed, &tally->skipped};
    char *carried = getenv("TEST_TALLY");
    for (int i = 0; carried && i < COUNT_OF(counts); i++) {
        *counts[i] = (int)strtol(carried, &carried, 10);
    }
    unsetenv("TEST_TALLY");

    static char *environment[VARIABLES_MAX + 2]; /* as it is before the test changes it */
    int variables = 0;
    for (; environ[variables] && variables < VARIABLES_MAX; variables++) {
        environment[variables] = environ[variables];
    }
    char folder[PATH_SIZE];
    if (!getcwd(folder, sizeof folder) || !run_next(argv)) {
        return;
    }
    screen_kill_all();
    process_kill_all();
    for (int descriptor = STDERR_FILENO + 1; descriptor < DESCRIPTORS_MAX; descriptor++) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    char counted[64];
    snprintf(counted, sizeof counted, "TEST_TALLY=%d %d %d %d", (int)tally->taken, (int)tally->ran,
             (int)tally->failed, (int)tally->skipped);
    environment[variables] = counted;
    if (chdir(folder) == 0) {
        execve(argv[0], argv, environment);
    }
    perror("cannot go on to the next test");
    _exit(1);
}

int main(int argc, char **argv)
{
    (void)argc;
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
    const char *forking = getenv("CK_FORK");
    if (forking && strcmp(forking, "no") == 0) {
        run_in_this_process(argv);
    } else {
        run_in_workers(jobs, argv);
    }
    printf("%d passed, %d failed, %d skipped\n", tally->ran - tally->failed - tally->skipped,
           (int)tally->failed, (int)tally->skipped);
    /* Not exit(): the leak check that it starts cannot run under a debugger. */
    _exit(tally->failed > 0 || tally->ran == 0);
}
