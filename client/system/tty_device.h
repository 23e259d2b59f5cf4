/* A descriptor of the terminal on standard output, for an event loop to read. */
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

#endif
