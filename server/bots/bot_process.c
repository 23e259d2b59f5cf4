#include "server/bots/bot_process.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/support/limits.h"

enum {
    QUIT_WAIT_MS = 250
};

static void release(struct bot_process *bot)
{
    if (--bot->open_handles == 0) {
        free(bot);
    }
}

static void on_handle_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static void close_handles(struct bot_process *bot)
{
    link_close(&bot->link);
    uv_close((uv_handle_t *)&bot->child, on_handle_closed);
    uv_close((uv_handle_t *)&bot->kill_timer, on_handle_closed);
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct bot_process *bot = CONTAINER_OF(link, struct bot_process, link);
    tbp_session_hear(&bot->session, line, length);
    link_flush(link);
    if (bot->session.state == TBP_SESSION_FAILED) {
        link_pause(link);
    }
}

static void on_ended(struct link *link, int status)
{
    tbp_session_fail(&CONTAINER_OF(link, struct bot_process, link)->session,
                     status == UV_E2BIG ? "it sent an overlong line" : "it exited");
}

static void on_link_closed(struct link *link)
{
    release(CONTAINER_OF(link, struct bot_process, link));
}

static void on_exit_reaped(uv_process_t *process, int64_t status, int signal_number)
{
    (void)status, (void)signal_number;
    struct bot_process *bot = process->data;
    bot->running = false;
    kill(-process->pid, SIGKILL); /* whatever it left behind, which also ends the link */
    if (bot->dismissed) {
        close_handles(bot);
    }
}

static void on_deadline(uv_timer_t *timer)
{
    const struct bot_process *bot = timer->data;
    kill(-bot->child.pid, SIGKILL);
}

static int spawn(struct bot_process *bot, uv_loop_t *loop, const char *command, int socket)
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
    const int status = uv_spawn(loop, &bot->child, &options);
    free(arguments[2]);
    return status;
}

struct bot_process *bot_process_start(uv_loop_t *loop, const char *command)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_link_closed};
    struct bot_process *bot = must_alloc(1, sizeof *bot);
    link_init(&bot->link, loop, &hooks, TBP_LINE_MAX);
    uv_timer_init(loop, &bot->kill_timer);
    bot->session.out = &bot->link.output;
    bot->open_handles = 3;

    int pair[2] = {-1, -1}; /* if this fails, so does the spawn */
    if (uv_socketpair(SOCK_STREAM, 0, pair, UV_NONBLOCK_PIPE, 0) == 0) {
        uv_tcp_open(&bot->link.tcp, pair[0]);
        link_start(&bot->link);
    }
    const int status = spawn(bot, loop, command, pair[1]);
    close(pair[1]);
    bot->child.data = bot->kill_timer.data = bot;
    bot->running = status == 0;
    if (status != 0) {
        struct failure why;
        failure_set(&why, "it could not be started: %s", uv_strerror(status));
        tbp_session_fail(&bot->session, why.text);
    }
    return bot;
}

enum tbp_session_answer bot_process_tick(struct bot_process *bot, struct placement *placement)
{
    const enum tbp_session_answer answer = tbp_session_tick(&bot->session, placement);
    link_flush(&bot->link);
    if (link_backlog(&bot->link) > OUTPUT_SOFT_LIMIT) {
        tbp_session_fail(&bot->session, "it stopped reading");
    }
    return answer;
}

void bot_process_dismiss(struct bot_process *bot)
{
    bot->dismissed = true;
    if (!bot->running) {
        close_handles(bot);
        return;
    }
    const bool failed = bot->session.state == TBP_SESSION_FAILED;
    tbp_session_say_goodbye(&bot->session);
    link_flush(&bot->link);
    link_pause(&bot->link);
    uv_timer_start(&bot->kill_timer, on_deadline, failed ? 0 : QUIT_WAIT_MS, 0);
}
