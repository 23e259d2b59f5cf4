#include "tests/support/mock_bot.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

const char *mock_bot_offer(const char *behaviour)
{
    static char offer[512];
    snprintf(offer, sizeof offer, "Mock=exec python3 tests/support/tbp_bot.py %s %s", behaviour,
             test_path("mock"));
    return offer;
}

const char *mock_bot_log(void)
{
    return scratch_read(test_path("mock"));
}

int mock_bot_count(enum mock_bots which)
{
    int count = 0;
    char *at = strpbrk(mock_bot_log(), "0123456789");
    for (; at; at = strpbrk(at, "0123456789")) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%ld/cwd", strtol(at, &at, 10)); /* a zombie has none */
        count += which == MOCK_BOTS_STARTED || access(path, F_OK) == 0;
    }
    return count;
}
