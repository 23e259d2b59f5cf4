#include "tests/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/util/base.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum {
    PROCESSES_MAX = 256,
    WORDS_MAX = 64,
};

static struct process processes[PROCESSES_MAX];
static int process_count;

static void become(const struct process *process, int input, const char *const *argv)
{
    dup2(input, STDIN_FILENO);
    dup2(open(process->output_path, O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
    dup2(open(process->errors_path, O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
    for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; descriptor++) {
        close(descriptor);
    }
    signal(SIGPIPE, SIG_DFL);
    execvp(argv[0], (char *const *)argv);
    _exit(127);
}

struct process *process_start(const char *const *argv)
{
    ck_assert_int_lt(process_count, PROCESSES_MAX);
    struct process *process = &processes[process_count++];
    snprintf(process->output_path, sizeof process->output_path, "%s-%d", test_path("output"),
             process_count);
    snprintf(process->errors_path, sizeof process->errors_path, "%s-%d", test_path("errors"),
             process_count);
    int input[2];
    ck_assert_int_eq(pipe(input), 0);
    process->pid = fork();
    if (process->pid == 0) {
        become(process, input[0], argv);
    }
    close(input[0]);
    fcntl(input[1], F_SETFD, FD_CLOEXEC);
    process->input = input[1];
    return process;
}

int process_wait(struct process *process)
{
    close(process->input);
    process->input = -1;
    int status = 0;
    for (const int64_t start = test_now_ms(); waitpid(process->pid, &status, WNOHANG) == 0;) {
        wait_turn(start, "a process to end");
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const char *reread(const char *path, struct buffer *contents)
{
    buffer_free(contents);
    *contents = scratch_load(path);
    return contents->bytes;
}

const char *process_output(struct process *process)
{
    return reread(process->output_path, &process->output);
}

const char *process_errors(struct process *process)
{
    return reread(process->errors_path, &process->errors);
}

static void wait_for(struct process *process, const char *(*stream)(struct process *),
                     const char *text)
{
    for (const int64_t start = test_now_ms(); !strstr(stream(process), text);) {
        struct failure what;
        failure_set(&what, "\"%s\"; its errors: %s", text, process_errors(process));
        wait_turn(start, what.text);
    }
}

void process_wait_for_output(struct process *process, const char *text)
{
    wait_for(process, process_output, text);
}

void process_wait_for_errors(struct process *process, const char *text)
{
    wait_for(process, process_errors, text);
}

static struct process *start_server(const char *program, const char *const *defaults,
                                    const char *const *flags)
{
    const char *argv[WORDS_MAX] = {program};
    int count = 1;
    for (; defaults && *defaults; defaults++) {
        argv[count++] = *defaults;
    }
    for (; flags && *flags; flags++) {
        argv[count++] = *flags;
    }
    struct process *server = process_start(argv);
    process_wait_for_output(server, "\n");
    char *line = server->output.bytes;
    line[strcspn(line, "\n")] = '\0';
    ck_assert_msg(strncmp(line, "listening on ", 13) == 0, "its first line is: %s", line);
    server->port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    snprintf(server->address, sizeof server->address, "127.0.0.1:%d", server->port);
    return server;
}

struct process *server_start(const char *const *flags)
{
    return server_start_program(test_program("linefall-server"), flags);
}

struct process *server_start_program(const char *program, const char *const *flags)
{
    return start_server(
        program, WORDS("--bind", "127.0.0.1", "--port", "0", "--no-discovery", "--countdown", "0"),
        flags);
}

struct process *server_start_plain(const char *const *flags)
{
    return start_server(test_program("linefall-server"), NULL, flags);
}

void server_stop(struct process *server)
{
    kill(server->pid, SIGTERM);
    const int status = process_wait(server);
    const char *errors = process_errors(server);
    const size_t skipped = server->errors.length > 6000 ? server->errors.length - 6000 : 0;
    ck_assert_msg(status == 0, "the server exited with %d:\n%s", status, errors + skipped);
}

/* The test may have reaped it by itself, and then its id is no longer ours to signal. */
static bool is_running(const struct process *process)
{
    return waitpid(process->pid, NULL, WNOHANG) == 0;
}

void process_end_all(void)
{
    for (int i = process_count - 1; i >= 0; i--) {
        if (is_running(&processes[i])) {
            /* In this order: SIGCONT would cancel the stop that the leak check waits for. */
            kill(processes[i].pid, SIGCONT);
            kill(processes[i].pid, SIGTERM);
            process_wait(&processes[i]);
        }
    }
}

void process_kill_all(void)
{
    for (int i = 0; i < process_count; i++) {
        if (is_running(&processes[i])) {
            kill(processes[i].pid, SIGKILL);
            waitpid(processes[i].pid, NULL, 0);
        }
    }
}
