#include "server/bots/outsider.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/support/limits.h"

enum {
    QUIT_WAIT_MS = 250
};

static void release(struct outsider *outsider)
{
    if (--outsider->open_handles == 0) {
        free(outsider);
    }
}

static void on_handle_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static void close_handles(struct outsider *outsider)
{
    link_close(&outsider->link);
    uv_close((uv_handle_t *)&outsider->process, on_handle_closed);
    uv_close((uv_handle_t *)&outsider->executioner, on_handle_closed);
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct outsider *outsider = CONTAINER_OF(link, struct outsider, link);
    dialogue_hear(&outsider->dialogue, line, length);
    link_flush(link);
    if (outsider->dialogue.state == DIALOGUE_FAILED) {
        link_pause(link);
    }
}

static void on_ended(struct link *link, int status)
{
    dialogue_fail(&CONTAINER_OF(link, struct outsider, link)->dialogue,
                  status == UV_E2BIG ? "it sent an overlong line" : "it exited");
}

static void on_link_closed(struct link *link)
{
    release(CONTAINER_OF(link, struct outsider, link));
}

static void on_exit_reaped(uv_process_t *process, int64_t status, int signal_number)
{
    (void)status, (void)signal_number;
    struct outsider *outsider = process->data;
    outsider->running = false;
    kill(-process->pid, SIGKILL); /* whatever it left behind, which also ends the link */
    if (outsider->dismissed) {
        close_handles(outsider);
    }
}

static void on_deadline(uv_timer_t *timer)
{
    const struct outsider *outsider = timer->data;
    kill(-outsider->process.pid, SIGKILL);
}

static int spawn(struct outsider *outsider, uv_loop_t *loop, const char *command, int socket)
{
    char shell[] = "/bin/sh";
    char flag[] = "-c";
    char *arguments[] = {shell, flag, must_copy(command), NULL};
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, {.fd = socket}}, {UV_INHERIT_FD, {.fd = socket}}, {UV_IGNORE, {0}}};
    const uv_process_options_t options = {
        .file = shell,
        .args = arguments,
        .flags = UV_PROCESS_DETACHED,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
        .exit_cb = on_exit_reaped,
    };
    const int status = uv_spawn(loop, &outsider->process, &options);
    free(arguments[2]);
    return status;
}

struct outsider *outsider_start(uv_loop_t *loop, const char *command)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_link_closed};
    struct outsider *outsider = must_alloc(1, sizeof *outsider);
    link_init(&outsider->link, loop, &hooks, TBP_LINE_MAX);
    uv_timer_init(loop, &outsider->executioner);
    outsider->dialogue.out = &outsider->link.output;
    outsider->open_handles = 3;

    int pair[2] = {-1, -1}; /* if this fails, so does the spawn */
    if (uv_socketpair(SOCK_STREAM, 0, pair, UV_NONBLOCK_PIPE, 0) == 0) {
        uv_tcp_open(&outsider->link.tcp, pair[0]);
        link_start(&outsider->link);
    }
    const int status = spawn(outsider, loop, command, pair[1]);
    close(pair[1]);
    outsider->process.data = outsider->executioner.data = outsider;
    outsider->running = status == 0;
    if (status != 0) {
        struct failure why;
        failure_set(&why, "it could not be started: %s", uv_strerror(status));
        dialogue_fail(&outsider->dialogue, why.text);
    }
    return outsider;
}

enum dialogue_answer outsider_tick(struct outsider *outsider, struct placement *placement)
{
    const enum dialogue_answer answer = dialogue_tick(&outsider->dialogue, placement);
    link_flush(&outsider->link);
    if (link_backlog(&outsider->link) > OUTPUT_SOFT_LIMIT) {
        dialogue_fail(&outsider->dialogue, "it stopped reading");
    }
    return answer;
}

void outsider_dismiss(struct outsider *outsider)
{
    outsider->dismissed = true;
    if (!outsider->running) {
        close_handles(outsider);
        return;
    }
    const bool failed = outsider->dialogue.state == DIALOGUE_FAILED;
    dialogue_say_goodbye(&outsider->dialogue);
    link_flush(&outsider->link);
    link_pause(&outsider->link);
    uv_timer_start(&outsider->executioner, on_deadline, failed ? 0 : QUIT_WAIT_MS, 0);
}
