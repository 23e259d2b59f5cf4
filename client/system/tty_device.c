#include "client/system/tty_device.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    WRITE_WAIT_MS = 1000
};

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

bool tty_device_wait(const struct tty_device *device, short event, int64_t milliseconds)
{
    struct pollfd wanted = {.fd = device->descriptor, .events = event};
    return milliseconds >= 0 && poll(&wanted, 1, (int)milliseconds) > 0;
}

void tty_device_write(const struct tty_device *device, const char *bytes)
{
    while (*bytes) {
        const ssize_t written = write(device->descriptor, bytes, strlen(bytes));
        if (written > 0) {
            bytes += written;
        } else if (errno != EAGAIN || !tty_device_wait(device, POLLOUT, WRITE_WAIT_MS)) {
            return;
        }
    }
}
