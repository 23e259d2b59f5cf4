#include "client/system/tty_device.h"

#include <fcntl.h>
#include <unistd.h>

/* By its own name, as macOS cannot poll /dev/tty, and a process may have no controlling terminal.
 */
static int open_by_name(void)
{
    const char *name = ttyname(STDOUT_FILENO);
    return name ? open(name, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
}

bool tty_device_open(struct tty_device *device, uv_loop_t *loop, uv_poll_t *poll,
                     struct failure *why)
{
    if (!isatty(STDOUT_FILENO)) {
        return FAIL(why, "playing needs a terminal, and standard output is not one");
    }
    const int output_flags = fcntl(STDOUT_FILENO, F_GETFL);
    device->descriptor = open_by_name();
    /* After su, the device is another user's, and only the inherited descriptors reach it. */
    device->blocking = device->descriptor < 0;
    if (device->blocking && (output_flags & O_ACCMODE) == O_RDWR) {
        device->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    }
    if (device->descriptor < 0) {
        return FAIL(why, "playing needs a terminal, and this one cannot be opened for reading");
    }
    const int status = uv_poll_init(loop, poll, device->descriptor);
    fcntl(STDOUT_FILENO, F_SETFL, output_flags); /* a copy shares them, and libuv changed them */
    if (status != 0) {
        close(device->descriptor);
        return FAIL(why, "playing needs a terminal, and this one cannot be polled: %s",
                    uv_strerror(status));
    }
    return true;
}
