/* The gateway's clock, for deadlines. */
#ifndef SERVER_SSH_UPTIME_H
#define SERVER_SSH_UPTIME_H

#include <uv.h>

static inline int64_t uptime_ms(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

#endif
