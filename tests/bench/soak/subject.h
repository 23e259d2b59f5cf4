/* The server under a soak: its process, what it holds, and what it leaves on disk. It is measured
 * through /proc, so the soak needs Linux. */
#ifndef TESTS_BENCH_SOAK_SUBJECT_H
#define TESTS_BENCH_SOAK_SUBJECT_H

#include <sys/types.h>

#include "common/os/paths.h"
#include "common/util/base.h"
#include "common/util/buffer.h"

enum {
    BEATS_PER_SECOND = 20,
    PATIENCE_BEATS = 60 * BEATS_PER_SECOND,
};

struct subject {
    pid_t pid; /* 0 once it has ended */
    int port;
    char directory[PATH_SIZE]; /* its data and its log; kept after a failure */
    struct buffer seeds;       /* a uint64_t for each `result` that a client got */
    int connections;
    long requests, replies;
};

struct sample {
    int memory_kib; /* resident */
    int descriptors;
};

/* Unless the condition holds, ends the server and this program, with a format and its values. */
#define SOAK_REQUIRE(subject, condition, ...)                                                      \
    ((condition) ? (void)0 : subject_fail(subject, __VA_ARGS__))
_Noreturn void subject_fail(struct subject *subject, const char *format, ...) PRINTF_LIKE(2, 3);

/* On 127.0.0.1, with a temporary data directory. Returns once it listens. */
void subject_start(struct subject *subject, const char *program);
void subject_require_alive(struct subject *subject);
struct sample subject_sample(struct subject *subject);

/* Requires a clean exit, which a leak or any other sanitizer's finding spoils. */
void subject_stop(struct subject *subject);

/* After the stop: requires that every replay is whole and verifies, and that each result that was
 * seen has exactly one. Returns how many there are. */
int subject_audit_replays(struct subject *subject);

void subject_clean_up(struct subject *subject);

#endif
