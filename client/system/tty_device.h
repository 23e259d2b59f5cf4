/* A descriptor of the terminal on standard output, for an event loop to read, and to write on. */
#ifndef CLIENT_SYSTEM_TTY_DEVICE_H
#define CLIENT_SYSTEM_TTY_DEVICE_H

#include <uv.h>

#include "common/util/base.h"

struct tty_device {
    int descriptor;
    bool blocking; /* so read only what poll() has announced */
};

/* Opens the device and initialises `poll` on it. Standard output stays blocking, as a screen
 * library needs. The caller closes both. */
bool tty_device_open(struct tty_device *device, uv_loop_t *loop, uv_poll_t *poll,
                     struct failure *why);

/* Waits for an event of poll(), and returns whether it came. */
bool tty_device_wait(const struct tty_device *device, short event, int64_t milliseconds);

/* Gives up on a terminal that is gone, or takes nothing for a second. */
void tty_device_write(const struct tty_device *device, const char *bytes);

#endif
