/* What the processes that serve an SSH guest may use. A limit is for good, and children inherit
 * it. */
#ifndef COMMON_OS_RESOURCE_LIMITS_H
#define COMMON_OS_RESOURCE_LIMITS_H

enum {
    GUEST_MEMORY_MAX = 64 * 1024 * 1024, /* bytes of data */
    GUEST_CPU_SECONDS_MAX = 60 * 60,
    GUEST_DESCRIPTORS_MAX = 32,
};

/* Bounds this process's memory and CPU time, and lets it write no file, nor dump core. */
void resource_limits_for_guest(void);

/* The same, with few descriptors and no new processes or threads. The last does not bind root. */
void resource_limits_for_guest_client(void);

#endif
