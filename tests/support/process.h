/* Runs programs without a terminal. A process that a test leaves running is ended after it. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <stdint.h>
#include <sys/types.h>

#include "common/util/buffer.h"
#include "tests/support/wait.h"

/* A list of strings that ends with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct process {
    pid_t pid;
    int input; /* the write end of its standard input, or -1 once closed */
    int port;  /* of a server */
    char address[32];
    char output_path[256], errors_path[256];
    struct buffer output, errors;
};

/* The first word is a path, or a name on PATH. */
struct process *process_start(const char *const *argv);

/* Closes its standard input, waits for its end, and returns its exit status, or 128 plus the
 * signal. */
int process_wait(struct process *process);

/* What it has written so far. Valid until the next call for the same stream. */
const char *process_output(struct process *process);
const char *process_errors(struct process *process);

void process_wait_for_output(struct process *process, const char *text);
void process_wait_for_errors(struct process *process, const char *text);

/* Starts linefall-server on 127.0.0.1 with a free port, no discovery and no countdown, and waits
 * until it listens. `flags` may be NULL, and override those. Sets `port` and `address`. */
struct process *server_start(const char *const *flags);

/* The same with another build of the server. */
struct process *server_start_program(const char *program, const char *const *flags);

/* Like server_start() with only the given flags, for a server that is to answer searches. */
struct process *server_start_plain(const char *const *flags);

/* Stops it with SIGTERM, and fails the test unless it exits with 0: a leak or a sanitizer's
 * finding makes it exit otherwise. */
void server_stop(struct process *server);

/* For the runner. After a test that has passed so far, what still runs gets SIGTERM and time to
 * end, so that its leaks are found. After one that failed, it is killed. */
void process_end_all(void);
void process_kill_all(void);

#endif
