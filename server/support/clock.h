/* The server's time. No layer reads the system's clock or keeps a timer: each borrows this, and
 * whoever runs the server moves it. */
#ifndef SERVER_SUPPORT_CLOCK_H
#define SERVER_SUPPORT_CLOCK_H

#include <stdint.h>

struct server_clock {
    int64_t now;   /* ms, as of the last sweep */
    int64_t ticks; /* it stands still while no room needs ticks */
};

#endif
