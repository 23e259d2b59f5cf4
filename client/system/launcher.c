#include "client/system/launcher.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "client/system/handles.h"
#include "client/system/home.h"
#include "common/os/disk.h"
#include "common/os/link.h"
#include "common/os/program.h"
#include "common/util/text.h"

#define SERVER_PROGRAM "linefall-server"
#define COMPLAINT_PREFIX SERVER_PROGRAM ": "
#define READY_PREFIX "listening on "

enum {
    ARGUMENTS_MAX = 32 + 6 * FLAG_WORDS_MAX,
    LINE_BYTES_MAX = 480, /* the rest of a longer line is dropped */
};

/* The server's standard output or error. */
struct stream {
    uv_pipe_t pipe;
    char line[LINE_BYTES_MAX + 1];
    size_t length;
    bool ended;
};

struct launcher {
    const struct launcher_callbacks *callbacks; /* NULL once closed */
    void *context;
    bool hosted, started, exited;
    bool keeps_records;       /* if not, the player was told at the start, and once is enough */
    struct failure complaint; /* the last one */
    struct failure ending;    /* how the process ended */

    struct handles handles;
    uv_process_t process;
    uv_pipe_t input;
    struct stream output, errors;
    uv_timer_t timer;
};

struct command_line {
    char *words[ARGUMENTS_MAX + 1];
    int count;
};

static void add_word(struct command_line *line, const char *word)
{
    line->words[line->count++] = must_copy(word);
}

static void add_flag(struct command_line *line, const char *flag, const char *value)
{
    if (value) {
        add_word(line, flag);
        add_word(line, value);
    }
}

static void add_each(struct command_line *line, const char *flag, const struct flag_words *values)
{
    for (int i = 0; i < values->count; i++) {
        add_flag(line, flag, values->words[i]);
    }
}

static void add_hosting(struct command_line *line, const struct hosting *hosting)
{
    add_flag(line, "--bind", hosting->bind);
    add_flag(line, "--data-dir", hosting->data_dir);
    add_flag(line, "--tls-cert", hosting->tls_cert);
    add_flag(line, "--tls-key", hosting->tls_key);
    add_flag(line, "--public-url", hosting->public_url);
    add_each(line, "--web-host", &hosting->web_hosts);
    add_each(line, "--trusted-proxy", &hosting->trusted_proxies);
}

static bool has_password(const struct launcher_options *options)
{
    return options->hosted && options->password && options->password[0];
}

/* The server refuses to start with a log that it cannot open. */
static struct path choose_log(void)
{
    const struct path path = home_file(HOME_LOG, NULL);
    const bool opens = disk_make_parents(path.text, NULL) &&
                       disk_write_file(path.text, O_CREAT, 0600, &(struct buffer){0});
    return opens ? path : path_of("/dev/null");
}

static void compose(const struct launcher_options *options, struct command_line *line)
{
    add_word(line, program_find(SERVER_PROGRAM).text);
    add_each(line, "--bot", &options->bots);
    add_flag(line, "--transcript", options->transcript);
    if (!options->hosted) {
        add_word(line, "--private");
        add_flag(line, "--replay", options->replay);
        return;
    }
    add_flag(line, "--exit-when-empty", FORMAT("%d", LAUNCHER_EMPTY_SECONDS));
    add_flag(line, "--log", choose_log().text);
    add_flag(line, "--port", options->port.given ? FORMAT("%d", options->port.value) : NULL);
    add_flag(line, "--ssh-port",
             options->ssh_port.given ? FORMAT("%d", options->ssh_port.value) : NULL);
    if (options->hosting) {
        add_hosting(line, options->hosting);
    }
    add_flag(line, "--name", options->name);
    add_flag(line, "--password-file", has_password(options) ? "-" : NULL);
}

static void on_timeout(uv_timer_t *timer)
{
    struct launcher *launcher = timer->data;
    failure_set(&launcher->complaint, "the server did not start within %d s",
                LAUNCHER_TIMEOUT_MS / 1000);
    uv_process_kill(&launcher->process, SIGKILL);
}

/* The end is told once the process is gone and its last output has been read, in either order. */
static void tell_end(struct launcher *launcher)
{
    if (launcher->exited && launcher->errors.ended && launcher->callbacks) {
        const bool explained = !launcher->started && launcher->complaint.text[0];
        launcher->callbacks->ended(launcher->context,
                                   explained ? launcher->complaint.text : launcher->ending.text);
    }
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal_number)
{
    struct launcher *launcher = process->data;
    launcher->exited = true;
    uv_timer_stop(&launcher->timer);
    if (signal_number) {
        failure_set(&launcher->ending, "the server was killed (%s)", strsignal(signal_number));
    } else if (status) {
        failure_set(&launcher->ending, "the server failed with status %d", (int)status);
    } else {
        failure_set(&launcher->ending, "the server has stopped");
    }
    if (launcher->callbacks) {
        tell_end(launcher);
    } else {
        handles_close(&launcher->handles);
    }
}

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void take_announcement(struct launcher *launcher, const char *line)
{
    const char *where = after(line, READY_PREFIX);
    struct address address;
    if (launcher->started || launcher->exited || !where || !address_parse(where, &address, NULL)) {
        return;
    }
    if (strcmp(address.host, "::") == 0 || strcmp(address.host, "0.0.0.0") == 0) {
        snprintf(address.host, sizeof address.host, "127.0.0.1");
    }
    launcher->started = true;
    uv_timer_stop(&launcher->timer);
    launcher->callbacks->started(launcher->context, &address);
}

static void take_complaint(struct launcher *launcher, const char *line)
{
    const char *cause = after(line, COMPLAINT_PREFIX);
    text_copy_safe(launcher->complaint.text, sizeof launcher->complaint.text, cause ? cause : line);
    if (launcher->started && launcher->keeps_records && launcher->callbacks->complained) {
        launcher->callbacks->complained(launcher->context, launcher->complaint.text);
    }
}

static void end_line(struct launcher *launcher, struct stream *stream)
{
    stream->line[stream->length] = '\0';
    if (stream->length > 0 && launcher->callbacks) {
        if (stream == &launcher->output) {
            take_announcement(launcher, stream->line);
        } else {
            take_complaint(launcher, stream->line);
        }
    }
    stream->length = 0;
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *space)
{
    struct launcher *launcher = pipe->data;
    struct stream *stream = CONTAINER_OF(pipe, struct stream, pipe);
    for (ssize_t i = 0; i < count; i++) {
        if (space->base[i] == '\n') {
            end_line(launcher, stream);
        } else if (stream->length < LINE_BYTES_MAX) {
            stream->line[stream->length++] = space->base[i];
        }
    }
    if (count < 0) {
        uv_read_stop(pipe);
        end_line(launcher, stream);
        stream->ended = true;
        if (stream == &launcher->errors) {
            tell_end(launcher);
        }
    }
}

/* Sends `line`, if there is one, and then the end of file. The pipe is empty, so a line fits. */
static void finish_input(struct launcher *launcher, const char *line)
{
    uv_os_fd_t descriptor = -1;
    if (uv_fileno((uv_handle_t *)&launcher->input, &descriptor) == 0) {
        if (line) {
            dprintf(descriptor, "%s\n", line);
        }
        shutdown(descriptor, SHUT_WR); /* libuv's pipes to children are sockets */
    }
}

static uv_stdio_container_t add_pipe(struct launcher *launcher, uv_loop_t *loop, uv_pipe_t *pipe,
                                     uv_stdio_flags direction)
{
    uv_pipe_init(loop, pipe, 0);
    handles_add(&launcher->handles, launcher, pipe);
    return (uv_stdio_container_t){.flags = UV_CREATE_PIPE | direction,
                                  .data.stream = (uv_stream_t *)pipe};
}

static bool spawn(struct launcher *launcher, uv_loop_t *loop, struct command_line *line,
                  struct failure *why)
{
    uv_stdio_container_t streams[3];
    streams[0] = add_pipe(launcher, loop, &launcher->input, UV_READABLE_PIPE);
    streams[1] = add_pipe(launcher, loop, &launcher->output.pipe, UV_WRITABLE_PIPE);
    streams[2] = add_pipe(launcher, loop, &launcher->errors.pipe, UV_WRITABLE_PIPE);
    const uv_process_options_t options = {
        .file = line->words[0],
        .args = line->words,
        .flags = UV_PROCESS_DETACHED,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
        .exit_cb = on_process_exit,
    };
    const int status = uv_spawn(loop, &launcher->process, &options);
    handles_add(&launcher->handles, launcher, &launcher->process); /* even after a failure */
    if (status == UV_ENOENT) {
        return FAIL(why, "cannot find " SERVER_PROGRAM " beside this program or on PATH");
    }
    return status == 0 || FAIL(why, "cannot run %s: %s", line->words[0], uv_strerror(status));
}

struct launcher *launcher_start(uv_loop_t *loop, const struct launcher_options *options,
                                const struct launcher_callbacks *callbacks, void *context,
                                struct failure *why)
{
    struct launcher *launcher = must_alloc(1, sizeof *launcher);
    launcher->callbacks = callbacks;
    launcher->context = context;
    launcher->hosted = options->hosted;
    launcher->keeps_records =
        home_can_keep(HOME_STANDINGS, NULL) && home_can_keep(HOME_REPLAYS, NULL);
    handles_add_timer(&launcher->handles, launcher, loop, &launcher->timer);

    struct command_line line = {0};
    compose(options, &line);
    const bool running = spawn(launcher, loop, &line, why);
    while (line.count > 0) {
        free(line.words[--line.count]);
    }
    if (!running) {
        handles_close(&launcher->handles);
        return NULL;
    }
    if (options->hosted) {
        finish_input(launcher, has_password(options) ? options->password : NULL);
    }
    uv_read_start((uv_stream_t *)&launcher->output.pipe, link_lend_space, on_read);
    uv_read_start((uv_stream_t *)&launcher->errors.pipe, link_lend_space, on_read);
    uv_timer_start(&launcher->timer, on_timeout, LAUNCHER_TIMEOUT_MS, 0);
    return launcher;
}

void launcher_stop(struct launcher *launcher)
{
    if (!launcher->exited) {
        uv_process_kill(&launcher->process, SIGTERM);
    }
}

void launcher_close(struct launcher *launcher)
{
    launcher->callbacks = NULL;
    if (launcher->exited || (launcher->hosted && launcher->started)) {
        handles_close(&launcher->handles);
    } else {
        launcher_stop(launcher);
        uv_timer_start(&launcher->timer, on_timeout, LAUNCHER_TIMEOUT_MS, 0);
    }
}
