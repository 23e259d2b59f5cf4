#include "client/system/key_watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/system/handles.h"
#include "client/system/x11_keys.h"

enum {
    /* The child ends when the display has kept it waiting for this long. Otherwise it would outlive
     * a client that is killed meanwhile. */
    DISPLAY_WAIT_SECONDS = 30,
};

struct key_watcher {
    key_watcher_callback *callback;
    void *context;
    pid_t child;
    int socket;
    struct handles handles;
    uv_poll_t poll;
};

/* Leaves the terminal, its signals and the loop's descriptors to the client. */
static void detach(int socket)
{
    setsid();
    for (int signal_number = 1; signal_number <= SIGSYS; signal_number++) {
        signal(signal_number, SIG_DFL);
    }
    for (int descriptor = 0; descriptor < socket; descriptor++) {
        close(descriptor);
    }
    for (int standard = 0; standard <= STDERR_FILENO; standard++) {
        open("/dev/null", O_RDWR);
    }
}

static void answer_questions(int socket)
{
    alarm(DISPLAY_WAIT_SECONDS);
    const struct x11_keys *x11 = x11_keys_open();
    for (bool open = x11 != NULL; open;) {
        struct key_list keys;
        alarm(0);
        open = read(socket, &keys, sizeof keys) == sizeof keys;
        alarm(DISPLAY_WAIT_SECONDS);
        open = open && x11_keys_keep_down(x11, &keys) &&
               write(socket, &keys, sizeof keys) == sizeof keys;
    }
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)events;
    const struct key_watcher *watcher = poll->data;
    struct key_list down;
    const ssize_t length = read(watcher->socket, &down, sizeof down);
    if (length == sizeof down) {
        watcher->callback(watcher->context, &down);
    } else if (status < 0 || length >= 0 || errno != EAGAIN) {
        uv_poll_stop(poll);
        watcher->callback(watcher->context, NULL);
    }
}

struct key_watcher *key_watcher_start(uv_loop_t *loop, key_watcher_callback *callback,
                                      void *context)
{
    const char *display = getenv("DISPLAY");
    uv_os_sock_t ends[2];
    if (!display || display[0] != ':' || uv_socketpair(SOCK_STREAM, 0, ends, 0, 0) != 0) {
        return NULL;
    }
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        detach(ends[1]);
        answer_questions(ends[1]);
        _exit(0);
    }
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return NULL;
    }
    struct key_watcher *watcher = must_alloc(1, sizeof *watcher);
    *watcher = (struct key_watcher){callback, context, child, .socket = ends[0]};
    uv_poll_init(loop, &watcher->poll, watcher->socket); /* which makes it non-blocking */
    handles_add(&watcher->handles, watcher, &watcher->poll);
    uv_poll_start(&watcher->poll, UV_READABLE, on_readable);
    return watcher;
}

void key_watcher_ask(const struct key_watcher *watcher, const struct key_list *keys)
{
    const ssize_t written = write(watcher->socket, keys, sizeof *keys);
    (void)written; /* it fails only if the child has ended, which on_readable() will find */
}

void key_watcher_stop(struct key_watcher *watcher)
{
    handles_close(&watcher->handles);
    close(watcher->socket);
    kill(watcher->child, SIGKILL);
    waitpid(watcher->child, NULL, 0);
}
