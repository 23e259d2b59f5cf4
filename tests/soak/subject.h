/* The server under a soak: its process, what it holds, and what it leaves on disk. It is measured
 * through /proc, so the soak needs Linux. */
#ifndef TESTS_SOAK_SUBJECT_H
#define TESTS_SOAK_SUBJECT_H

#include <sys/types.h>

#include "common/os/paths.h"
#include "common/util/base.h"
#include "common/util/buffer.h"
#include "tests/soak/happenings.h"

enum {
    BEATS_PER_SECOND = 20,
    PATIENCE_BEATS = 60 * BEATS_PER_SECOND,
};

/* Set the first two members, and zero the rest. */
struct subject {
    const char *program;
    struct happenings *happenings;

    pid_t pid; /* 0 once it has ended */
    int port, ssh_port;
    bool shows_replay;
    char directory[PATH_SIZE]; /* its data and its log; kept after a failure */
    struct buffer seeds;       /* a uint64_t for each `result` that a client got */
    int connections;
    long requests, replies;
};

struct sample {
    int memory_kib; /* resident, and not a mapped file, whose pages come and go as the kernel likes
                     */
    int descriptors;
};

/* Unless the condition holds, ends the server and this program, with a format and its values. */
#define SOAK_REQUIRE(subject, condition, ...)                                                      \
    ((condition) ? (void)0 : subject_fail(subject, __VA_ARGS__))
_Noreturn void subject_fail(struct subject *subject, const char *format, ...) PRINTF_LIKE(2, 3);

/* On 127.0.0.1, with a temporary data directory. It shows the replay if there is one, and otherwise
 * hosts games, with its SSH door open. Returns once it listens. */
void subject_start(struct subject *subject, const struct buffer *replay);

/* Returns a connected socket. */
int subject_connect(struct subject *subject, bool small_buffer);

/* Appends a file of its data directory. */
void subject_read(struct subject *subject, const char *name, struct buffer *text);

void subject_require_alive(struct subject *subject);
struct sample subject_sample(struct subject *subject);

/* Requires a clean exit, which a leak or any other sanitizer's finding spoils, and a log with no
 * finding in its other processes. */
void subject_stop(struct subject *subject);

/* After the stop: requires that every replay is whole and verifies, and that each result that was
 * seen has exactly one. Returns how many there are. */
int subject_audit_replays(struct subject *subject);

void subject_clean_up(struct subject *subject);

#endif
