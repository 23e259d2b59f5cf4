#include "server/bots/bot_process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/support/limits.h"

enum {
    ENDING_WAIT_MS = 250, /* for a bot to quit, or for the rest of what it wrote as it went */
    ERROR_READ_SIZE = 4 * 1024,
    ERROR_BYTES_PER_PASS = 16 * 1024, /* past which a bot has to wait, and the loop does not */
    ERROR_BYTES_AT_EXIT = 64 * 1024,  /* what a pipe holds */
};

static void release(struct bot_process *bot)
{
    if (--bot->open_handles == 0) {
        buffer_free(&bot->session.out);
        free(bot);
    }
}

static void on_handle_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static void on_link_closed(struct link *link)
{
    release(CONTAINER_OF(link, struct bot_process, link));
}

static void close_handles(struct bot_process *bot)
{
    link_close(&bot->link);
    uv_close((uv_handle_t *)&bot->error_pipe, on_handle_closed);
    uv_close((uv_handle_t *)&bot->timer, on_handle_closed);
    if (bot->child.data) {
        uv_close((uv_handle_t *)&bot->child, on_handle_closed);
    }
}

static void transcribe(struct bot_process *bot, enum transcript_mark mark, const char *text)
{
    transcript_add(bot->options.transcript, bot->label, mark, text, strlen(text));
}

static void kill_group(const struct bot_process *bot)
{
    if (bot->running) {
        kill(-bot->child.pid, SIGKILL);
    }
}

bool bot_process_has_failed(const struct bot_process *bot)
{
    return bot->session.state == TBP_SESSION_FAILED;
}

static void send_lines(struct bot_process *bot)
{
    struct buffer *out = &bot->session.out;
    buffer_append(&bot->link.output, out->bytes, out->length);
    link_flush(&bot->link);
    char *rest = NULL;
    for (const char *line = strtok_r(out->bytes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        transcribe(bot, TRANSCRIPT_TO_BOT, line);
    }
    buffer_truncate(out, 0);
    if (link_backlog(&bot->link) > OUTPUT_SOFT_LIMIT) {
        tbp_session_fail(&bot->session, "it stopped reading");
    }
}

void bot_process_flush(struct bot_process *bot)
{
    if (bot->session.out.length > 0) {
        send_lines(bot);
    }
    const enum tbp_session_state was = bot->seen_state;
    bot->seen_state = bot->session.state;
    if (was == bot->seen_state || bot->dismissed) {
        return;
    }
    if (bot_process_has_failed(bot)) {
        transcribe(bot, TRANSCRIPT_NOTE, bot->session.failure.text);
        link_pause(&bot->link);
        kill_group(bot);
    }
    if (bot->options.changed && (bot_process_has_failed(bot) || was == TBP_SESSION_AWAITING_INFO)) {
        bot->options.changed(bot);
    }
}

static void on_ended_wholly(uv_timer_t *timer)
{
    struct bot_process *bot = timer->data;
    const char *last_words = bot->errors.last_words;
    tbp_session_fail(&bot->session, "%s%s%s", bot->ending.text, *last_words ? ": " : "",
                     last_words);
    bot_process_flush(bot);
}

/* The exit and the ends of its two streams come in any order, and not all of them need come. */
static void note_ending(struct bot_process *bot)
{
    const bool whole = !bot->running && bot->errors_ended && bot->link.state != LINK_OPEN;
    if (bot->ending.text[0] && !bot->dismissed) {
        uv_timer_start(&bot->timer, on_ended_wholly, whole ? 0 : ENDING_WAIT_MS, 0);
    }
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct bot_process *bot = CONTAINER_OF(link, struct bot_process, link);
    transcript_add(bot->options.transcript, bot->label, TRANSCRIPT_FROM_BOT, line, length);
    tbp_session_hear(&bot->session, line, length, uv_now(bot->options.loop));
    bot_process_flush(bot);
}

static void on_link_ended(struct link *link, int status)
{
    struct bot_process *bot = CONTAINER_OF(link, struct bot_process, link);
    if (status == UV_E2BIG) {
        tbp_session_fail(&bot->session, "it sent an overlong line");
        bot_process_flush(bot);
    } else if (bot->running) {
        failure_set(&bot->ending, "it closed its input or output");
    }
    note_ending(bot);
}

static void on_error_alloc(uv_handle_t *pipe, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    link_lend_space(pipe, ERROR_READ_SIZE, space);
}

static void take_error_byte(struct bot_process *bot, char byte)
{
    const char *line = bot_stderr_take(&bot->errors, byte);
    if (line) {
        transcribe(bot, TRANSCRIPT_STDERR, line);
    }
}

static void on_error_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *space)
{
    struct bot_process *bot = pipe->data;
    for (ssize_t i = 0; i < count; i++) {
        take_error_byte(bot, space->base[i]);
    }
    bot->error_bytes += count > 0 ? (size_t)count : 0;
    if (count < 0) {
        take_error_byte(bot, '\n');
        bot->errors_ended = true;
        note_ending(bot);
    }
    if (count < 0 ||
        bot->error_bytes > (bot->running ? ERROR_BYTES_PER_PASS : ERROR_BYTES_AT_EXIT)) {
        uv_read_stop(pipe);
    }
}

/* Starting again is harmless if it reads already, or has no pipe yet. */
static void read_errors(struct bot_process *bot)
{
    bot->error_bytes = 0;
    if (!bot->errors_ended) {
        uv_read_start((uv_stream_t *)&bot->error_pipe, on_error_alloc, on_error_read);
    }
}

static void on_exit_reaped(uv_process_t *process, int64_t status, int signal_number)
{
    struct bot_process *bot = process->data;
    kill_group(bot); /* whatever it left behind, which also ends its streams */
    bot->running = false;
    if (bot->dismissed) {
        close_handles(bot);
        return;
    }
    if (signal_number) {
        failure_set(&bot->ending, "it died of signal %d (%s)", signal_number,
                    strsignal(signal_number));
    } else {
        failure_set(&bot->ending, "it exited with status %d", (int)status);
    }
    read_errors(bot);
    note_ending(bot);
}

static int spawn(struct bot_process *bot, int socket, int error_pipe)
{
    char shell[] = "/bin/sh";
    char flag[] = "-c";
    char *arguments[] = {shell, flag, must_copy(bot->options.command), NULL};
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, {.fd = socket}},
                                      {UV_INHERIT_FD, {.fd = socket}},
                                      {UV_INHERIT_FD, {.fd = error_pipe}}};
    const uv_process_options_t options = {
        .file = shell,
        .args = arguments,
        .flags = UV_PROCESS_DETACHED,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
        .exit_cb = on_exit_reaped,
    };
    const int status = uv_spawn(bot->options.loop, &bot->child, &options);
    bot->child.data = bot; /* it must be closed even after a failure */
    bot->open_handles++;
    free(arguments[2]);
    return status;
}

/* Its standard error is a real pipe, as a program cannot open /dev/stderr if that is a socket. */
static int connect_and_spawn(struct bot_process *bot)
{
    int sockets[2];
    int pipe_ends[2];
    int status = uv_socketpair(SOCK_STREAM, 0, sockets, UV_NONBLOCK_PIPE, 0);
    if (status != 0) {
        return status;
    }
    uv_tcp_open(&bot->link.tcp, sockets[0]);
    status = uv_pipe(pipe_ends, UV_NONBLOCK_PIPE, 0);
    if (status == 0) {
        uv_pipe_open(&bot->error_pipe, pipe_ends[0]);
        status = spawn(bot, sockets[1], pipe_ends[1]);
        close(pipe_ends[1]);
    }
    close(sockets[1]);
    return status;
}

static void on_start_due(uv_timer_t *timer)
{
    struct bot_process *bot = timer->data;
    const int status = connect_and_spawn(bot);
    bot->running = status == 0;
    if (bot->running) {
        const size_t used = strlen(bot->label);
        snprintf(bot->label + used, sizeof bot->label - used, "[%d]", bot->child.pid);
        link_start(&bot->link);
        read_errors(bot);
    } else {
        tbp_session_fail(&bot->session, "it could not be started: %s", uv_strerror(status));
        bot_process_flush(bot);
    }
}

struct bot_process *bot_process_start(const struct bot_process_options *options)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_link_ended, .closed = on_link_closed};
    struct bot_process *bot = must_alloc(1, sizeof *bot);
    bot->options = *options;
    bot->session.think_ms = options->think_ms;
    COPY_TEXT(bot->label, options->name);
    link_init(&bot->link, options->loop, &hooks, TBP_LINE_MAX);
    uv_pipe_init(options->loop, &bot->error_pipe, 0);
    uv_timer_init(options->loop, &bot->timer);
    bot->error_pipe.data = bot->timer.data = bot;
    bot->open_handles = 3;
    uv_timer_start(&bot->timer, on_start_due, (uint64_t)options->delay_ms, 0);
    return bot;
}

void bot_process_pass(struct bot_process *bot, int64_t now)
{
    tbp_session_pass(&bot->session, now);
    bot_process_flush(bot);
    read_errors(bot);
}

void bot_process_tick(struct bot_process *bot)
{
    bot_process_pass(bot, ++bot->ticks * 1000 * 1000 / TICKS_PER_SECOND);
}

static void on_quit_overdue(uv_timer_t *timer)
{
    kill_group(timer->data);
}

void bot_process_dismiss(struct bot_process *bot)
{
    if (!bot) {
        return;
    }
    bot->dismissed = true;
    if (!bot->running) {
        close_handles(bot);
        return;
    }
    if (!bot_process_has_failed(bot)) {
        tbp_session_say_goodbye(&bot->session);
        bot_process_flush(bot);
    }
    link_pause(&bot->link);
    uv_update_time(bot->options.loop); /* an arena's loop may not have turned for a while */
    uv_timer_start(&bot->timer, on_quit_overdue, ENDING_WAIT_MS, 0);
}
