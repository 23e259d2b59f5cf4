#include "common/os/resource_limits.h"

#include <sys/resource.h>

/* AddressSanitizer reserves terabytes, so under it there can be no bound on memory. */
#if defined(__SANITIZE_ADDRESS__)
#define MEMORY_MAX RLIM_INFINITY
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MEMORY_MAX RLIM_INFINITY
#endif
#endif
#ifndef MEMORY_MAX
#define MEMORY_MAX GUEST_MEMORY_MAX
#endif

static void lower(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
        limit.rlim_max = limit.rlim_cur;
        setrlimit(resource, &limit);
    }
}

void resource_limits_for_guest(void)
{
    lower(RLIMIT_DATA, MEMORY_MAX);
    lower(RLIMIT_CPU, GUEST_CPU_SECONDS_MAX);
    lower(RLIMIT_FSIZE, 0);
    lower(RLIMIT_CORE, 0);
}

void resource_limits_for_guest_client(void)
{
    resource_limits_for_guest();
    lower(RLIMIT_NOFILE, GUEST_DESCRIPTORS_MAX);
#ifdef RLIMIT_NPROC
    lower(RLIMIT_NPROC, 0);
#endif
}
