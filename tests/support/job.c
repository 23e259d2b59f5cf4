#include "tests/support/job.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/test.h"

enum {
    REPORTS = 3, /* the shell's descriptor for them */
    DESCRIPTORS_MAX = 1024,
    CANNOT_RUN = 127,
};

static pid_t foreground;

static void set_environment(const struct screen_options *options)
{
    static const char *const cleared[] = {"LC_ALL",    "LC_CTYPE", "NO_COLOR", "COLORTERM",
                                          "COLORFGBG", "COLUMNS",  "LINES",    "TMUX",
                                          "DISPLAY",   "ESCDELAY"};
    for (size_t i = 0; i < sizeof cleared / sizeof *cleared; i++) {
        unsetenv(cleared[i]);
    }
    setenv("TERM", options->term, 1);
    setenv("LANG", options->lang, 1);
    for (const char *const *entry = options->env; entry && *entry; entry++) {
        if (strchr(*entry, '=')) {
            putenv((char *)*entry);
        } else {
            unsetenv(*entry);
        }
    }
}

static void run_program(const struct screen_options *options)
{
    close(REPORTS);
    setpgid(0, 0);
    tcsetpgrp(STDIN_FILENO, getpid());
    for (int signal_number = 1; signal_number <= SIGSYS; signal_number++) {
        signal(signal_number, SIG_DFL);
    }
    set_environment(options);
    if (options->call) {
        _exit(options->call());
    }
    execv(options->argv[0], (char *const *)options->argv);
    _exit(CANNOT_RUN);
}

static void pass_on_hang_up(int signal_number)
{
    kill(-foreground, signal_number);
    kill(-foreground, SIGCONT);
}

static void report(int value)
{
    if (write(REPORTS, &value, sizeof value) != sizeof value) {
        _exit(1);
    }
}

/* Reports the program's pid, and then each of its wait statuses. */
static void run_shell(const struct screen_options *options, int terminal, int reports)
{
    setsid();
    ioctl(terminal, TIOCSCTTY, 0);
    for (int descriptor = 0; descriptor < REPORTS; descriptor++) {
        dup2(terminal, descriptor);
    }
    dup2(reports, REPORTS);
    for (int descriptor = REPORTS + 1; descriptor < DESCRIPTORS_MAX; descriptor++) {
        close(descriptor);
    }
    signal(SIGTTOU, SIG_IGN);
    foreground = fork();
    if (foreground == 0) {
        run_program(options);
    }
    setpgid(foreground, foreground);
    signal(SIGHUP, pass_on_hang_up);
    report(foreground);
    for (int status = 0; waitpid(foreground, &status, WUNTRACED) > 0;) {
        report(status);
    }
    _exit(0);
}

struct job job_start(const struct screen_options *options)
{
    struct job job = {.terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)};
    ck_assert(job.terminal >= 0 && grantpt(job.terminal) == 0 && unlockpt(job.terminal) == 0);
    const int inside = open(ptsname(job.terminal), O_RDWR | O_NOCTTY);
    int ends[2] = {-1, -1};
    ck_assert(inside >= 0 && tcgetattr(inside, &job.original) == 0 && pipe(ends) == 0);
    job_resize(&job, options->columns, options->rows);
    job.shell = fork();
    if (job.shell == 0) {
        run_shell(options, inside, ends[1]);
    }
    close(inside);
    close(ends[1]);
    job.reports = ends[0];
    ck_assert_int_eq(read(job.reports, &job.pid, sizeof job.pid), sizeof job.pid);
    ck_assert_int_gt(job.pid, 0);
    fcntl(job.reports, F_SETFL, O_NONBLOCK);
    fcntl(job.reports, F_SETFD, FD_CLOEXEC);
    return job;
}

void job_resize(const struct job *job, int columns, int rows)
{
    const struct winsize size = {.ws_col = (unsigned short)columns, .ws_row = (unsigned short)rows};
    ck_assert_int_eq(ioctl(job->terminal, TIOCSWINSZ, &size), 0);
}

void job_update(struct job *job)
{
    int status = 0;
    while (!job->ended && read(job->reports, &status, sizeof status) == sizeof status) {
        job->stopped = WIFSTOPPED(status);
        if (!job->stopped) {
            job->ended = true;
            job->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
            close(job->reports);
            job->reports = -1;
        }
    }
}

void job_hang_up(struct job *job)
{
    if (job->terminal >= 0) {
        close(job->terminal);
        job->terminal = -1;
    }
}

void job_end(struct job *job)
{
    job_update(job);
    if (!job->ended) {
        kill(-job->pid, SIGKILL);
    }
    waitpid(job->shell, NULL, 0);
    job_update(job);
    job_hang_up(job);
}
