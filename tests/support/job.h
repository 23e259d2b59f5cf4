/* Runs a program on a pseudo-terminal the way a shell would: in the foreground of a session that
 * another process leads. Without that leader, the system would ignore Ctrl-Z. */
#ifndef TESTS_SUPPORT_JOB_H
#define TESTS_SUPPORT_JOB_H

#include "tests/support/screen.h"

struct job {
    int terminal; /* the master side, non-blocking; -1 after a hang-up */
    int reports;  /* readable when job_update() has news; -1 once the program has ended */
    pid_t shell, pid;
    struct termios original;
    bool stopped, ended;
    int status; /* as screen_wait_exit() gives it */
};

/* `options` must give the size, `term` and `lang`. */
struct job job_start(const struct screen_options *options);

void job_resize(const struct job *job, int columns, int rows);
void job_update(struct job *job);
void job_hang_up(struct job *job);

/* Kills the program if it still runs, and releases everything. */
void job_end(struct job *job);

#endif
