/* A clock that never goes back, for deadlines. Unlike uv_now(), it needs no running loop. */
#ifndef COMMON_OS_UPTIME_H
#define COMMON_OS_UPTIME_H

#include <uv.h>

static inline int64_t uptime_ms(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

#endif
