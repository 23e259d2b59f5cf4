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

/* All the rights that each version of Landlock knows. A kernel refuses any that it does not. */
static const struct rights rights_by_version[] = {
    [1] = {0x1FFF, 0, 0},     /* opening, running, making and removing files */
    [2] = {0x3FFF, 0, 0},     /* moving them */
    [3] = {0x7FFF, 0, 0},     /* truncating them */
    [4] = {0x7FFF, 0x3, 0},   /* binding and connecting TCP sockets */
    [5] = {0xFFFF, 0x3, 0},   /* controlling devices */
    [6] = {0xFFFF, 0x3, 0x3}, /* others' abstract sockets, and signals to others */
};

static void enter_landlock(void)
{
    const unsigned ask_version = 1;
    const int version = (int)syscall(SYS_landlock_create_ruleset, NULL, (size_t)0, ask_version);
    prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
    if (version < 1) {
        return;
    }
    const struct rights *all =
        &rights_by_version[min_int(version, COUNT_OF(rights_by_version) - 1)];
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, all, sizeof *all, 0U);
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
