/* simulate SEED        plays one evening, and prints all that is said in it
 * simulate FIRST LAST  plays each of those seeds in a process of its own, and lists any that fail
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/fuzz/simulation/evening.h"
#include "tests/fuzz/support/fuzz.h"

static bool passes(uint64_t seed, bool shows)
{
    fuzz_enter_scratch();
    const pid_t child = fork();
    if (child == 0) {
        evening_play(seed, shows);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    FUZZ_REQUIRE(child > 0 && waitpid(child, &status, 0) == child, "cannot play a seed");
    fuzz_leave_scratch();
    if (status != 0) {
        printf("seed %" PRIu64 " failed\n", seed);
    }
    return status == 0;
}

int main(int argc, char **argv)
{
    uint64_t first = 0;
    uint64_t last = 0;
    if (argc < 2 || argc > 3 || !decimal_parse(argv[1], &first) ||
        !decimal_parse(argv[argc - 1], &last) || last < first) {
        fputs("usage: simulate SEED | simulate FIRST LAST\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    uint64_t failures = 0;
    for (uint64_t seed = first; seed - first <= last - first; seed++) {
        failures += !passes(seed, argc == 2);
    }
    printf("seeds %" PRIu64 " to %" PRIu64 ": %" PRIu64 " failed\n", first, last, failures);
    return failures > 0;
}
