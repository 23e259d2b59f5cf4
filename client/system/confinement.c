#include "client/system/confinement.h"

#include <time.h>
#include <unistd.h>

#include "common/os/resource_limits.h"
#include "common/util/base.h"

#if defined(__linux__) && defined(_GNU_SOURCE)
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

static bool confined;

/* LeakSanitizer asks this at exit. Its search needs /proc, which a confined process cannot read. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void)
{
    return confined;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#ifdef SYS_landlock_create_ruleset

/* The kernel's struct landlock_ruleset_attr, spelled out because the headers that we are built
 * with may be older than the kernel that we run on. Each bit is a right to take away. */
struct rights {
    uint64_t files, network, scopes;
};

/* The rights that each version of Landlock added. A kernel refuses any that it does not know. */
static const struct rights added_by_version[] = {
    [1] = {.files = 0x1FFF},  /* opening, running, making and removing files */
    [2] = {.files = 0x2000},  /* moving them */
    [3] = {.files = 0x4000},  /* truncating them */
    [4] = {.network = 0x3},   /* binding and connecting TCP sockets */
    [5] = {.files = 0x8000},  /* controlling devices */
    [6] = {.scopes = 0x3},    /* others' abstract sockets, and signals to others */
    [9] = {.files = 0x10000}, /* others' named sockets */
    [10] = {.network = 0xC},  /* binding UDP sockets, and connecting or sending from them */
};

static void enter_landlock(void)
{
    const unsigned ask_version = 1;
    const int version = (int)syscall(SYS_landlock_create_ruleset, NULL, (size_t)0, ask_version);
    prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
    if (version < 1) {
        return;
    }
    struct rights all = {0};
    for (int i = 1; i <= version && i < COUNT_OF(added_by_version); i++) {
        all.files |= added_by_version[i].files;
        all.network |= added_by_version[i].network;
        all.scopes |= added_by_version[i].scopes;
    }
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &all, sizeof all, 0U);
    if (ruleset >= 0) {
        syscall(SYS_landlock_restrict_self, ruleset, 0U); /* no rule gives anything back */
        close(ruleset);
    }
}

#else

static void enter_landlock(void)
{
}

#endif

void confinement_begin(void)
{
    confined = true;
    tzset(); /* while the time zone's file can still be read */
    resource_limits_for_guest_client();
    enter_landlock();
}
