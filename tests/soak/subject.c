#include "tests/soak/subject.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/os/disk.h"
#include "common/os/flags.h"
#include "server/replays/replay_runner.h"

/* ASan holds freed memory back, by default 256 MiB of it, and then keeps the pages. Either would
 * pass for growth. */
#define SANITIZER_OPTIONS "quarantine_size_mb=4:allocator_release_to_os_interval_ms=1000"
#define SHOWN_REPLAY "shown.jsonl"

enum {
    LOG_TAIL_BYTES = 6000
};

static void path_in(struct subject *subject, const char *name, char path[PATH_SIZE])
{
    copy_text(path, PATH_SIZE, PATH_IN(subject->directory, name));
}

void subject_fail(struct subject *subject, const char *format, ...)
{
    if (subject->pid > 0) {
        kill(subject->pid, SIGKILL);
    }
    char path[PATH_SIZE];
    struct buffer log = {0};
    struct failure why;
    path_in(subject, "log", path);
    if (disk_read_text(path, INT32_MAX, &log, &why) && log.length > 0) {
        fputs(log.bytes + max_int(0, (int)log.length - LOG_TAIL_BYTES), stderr);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.text, sizeof why.text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "soak failed: %s\nThe server's log and replays are in %s\n", why.text,
            subject->directory);
    exit(EXIT_FAILED);
}

static _Noreturn void become_server(struct subject *subject, int output)
{
    char log[PATH_SIZE];
    char replay[PATH_SIZE];
    path_in(subject, "log", log);
    path_in(subject, SHOWN_REPLAY, replay);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
    setenv("ASAN_OPTIONS", SANITIZER_OPTIONS, 0);
    execl(subject->program, subject->program, "--bind", "127.0.0.1", "--port", "0",
          "--no-discovery", "--countdown", "1", "--grace", "3", "--replay-budget", "1048576",
          "--data-dir", subject->directory, subject->shows_replay ? "--replay" : "--ssh-port",
          subject->shows_replay ? replay : "0", (char *)NULL);
    perror(subject->program);
    _exit(EXIT_FAILED);
}

/* From the next line of the server's output that starts so. */
static int read_port(struct subject *subject, FILE *output, const char *start)
{
    char line[256];
    while (fgets(line, sizeof line, output)) {
        if (strncmp(line, start, strlen(start)) == 0) {
            return (int)strtol(line + strlen(start), NULL, 10);
        }
    }
    subject_fail(subject, "the server never said \"%s\"", start);
}

static void store_replay(struct subject *subject, const struct buffer *replay)
{
    char path[PATH_SIZE];
    path_in(subject, SHOWN_REPLAY, path);
    FILE *file = fopen(path, "w");
    SOAK_REQUIRE(subject, file, "cannot make %s", path);
    const bool written = fwrite(replay->bytes, replay->length, 1, file) == 1;
    SOAK_REQUIRE(subject, fclose(file) == 0 && written, "cannot write %s", path);
}

void subject_start(struct subject *subject, const struct buffer *replay)
{
    int output[2];
    snprintf(subject->directory, sizeof subject->directory, "/tmp/linefall-soak-XXXXXX");
    SOAK_REQUIRE(subject, mkdtemp(subject->directory) && pipe2(output, O_CLOEXEC) == 0,
                 "cannot make a folder and a pipe");
    subject->shows_replay = replay;
    if (replay) {
        store_replay(subject, replay);
    }
    subject->pid = fork();
    if (subject->pid == 0) {
        become_server(subject, output[1]);
    }
    close(output[1]);
    FILE *lines = fdopen(output[0], "r");
    SOAK_REQUIRE(subject, lines, "cannot read the server's output");
    subject->port = read_port(subject, lines, "listening on 127.0.0.1:");
    subject->ssh_port = replay ? 0 : read_port(subject, lines, "ssh on 127.0.0.1:");
    fclose(lines);
}

int subject_connect(struct subject *subject, bool small_buffer)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", subject->port, &address);
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (small_buffer) {
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){8 * 1024}, sizeof(int));
    }
    SOAK_REQUIRE(subject, connect(fd, (struct sockaddr *)&address, sizeof address) == 0,
                 "the server takes no connections");
    subject->connections++;
    return fd;
}

void subject_read(struct subject *subject, const char *name, struct buffer *text)
{
    char path[PATH_SIZE];
    struct failure why;
    path_in(subject, name, path);
    SOAK_REQUIRE(subject, disk_read_text(path, INT32_MAX, text, &why), "%s: %s", name, why.text);
}

static bool has_ended(struct subject *subject, int *status)
{
    if (waitpid(subject->pid, status, WNOHANG) == subject->pid) {
        subject->pid = 0;
    }
    return subject->pid == 0;
}

void subject_require_alive(struct subject *subject)
{
    int status = 0;
    SOAK_REQUIRE(subject, !has_ended(subject, &status), "the server died (status %d)", status);
}

/* Calls `visit`, unless it is NULL, with each file's path. Returns how many there are. */
static int each_file(struct subject *subject, const char *folder,
                     void (*visit)(struct subject *, const char *, struct buffer *),
                     struct buffer *findings)
{
    DIR *directory = opendir(folder);
    SOAK_REQUIRE(subject, directory, "cannot read %s", folder);
    int count = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(directory));) {
        count += entry->d_name[0] != '.';
        if (visit && entry->d_name[0] != '.') {
            visit(subject, PATH_IN(folder, entry->d_name), findings);
        }
    }
    closedir(directory);
    return count;
}

struct sample subject_sample(struct subject *subject)
{
    char path[PATH_SIZE];
    struct buffer status = {0};
    struct failure why;
    snprintf(path, sizeof path, "/proc/%d/status", (int)subject->pid);
    const char *resident =
        disk_read_text(path, 64 * 1024, &status, &why) ? strstr(status.bytes, "RssAnon:") : NULL;
    SOAK_REQUIRE(subject, resident, "the server is gone");
    snprintf(path, sizeof path, "/proc/%d/fd", (int)subject->pid);
    const struct sample sample = {(int)strtol(strchr(resident, ':') + 1, NULL, 10),
                                  each_file(subject, path, NULL, NULL)};
    buffer_free(&status);
    return sample;
}

void subject_stop(struct subject *subject)
{
    int status = 0;
    kill(subject->pid, SIGTERM);
    for (int beats = 0; !has_ended(subject, &status); beats++) {
        SOAK_REQUIRE(subject, beats < PATIENCE_BEATS, "the server does not stop");
        poll(NULL, 0, 1000 / BEATS_PER_SECOND);
    }
    SOAK_REQUIRE(subject, status == 0, "the server did not exit cleanly (status %d)", status);
    struct buffer log = {0};
    subject_read(subject, "log", &log);
    SOAK_REQUIRE(subject,
                 log.length == 0 ||
                     !(strstr(log.bytes, "Sanitizer") || strstr(log.bytes, "runtime error")),
                 "the log has a sanitizer's finding");
    buffer_free(&log);
}

static void verify(struct subject *subject, const char *path, struct buffer *seeds)
{
    struct replay replay;
    struct failure why;
    SOAK_REQUIRE(subject, replay_runner_load(path, &replay, &why), "%s", why.text);
    SOAK_REQUIRE(subject, replay.end_line, "%s has no result", path);
    buffer_append(seeds, &replay.first.header.setup.seed, sizeof(uint64_t));
    replay_free(&replay);
}

static int compare_seeds(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

/* Each round has a fresh seed, which therefore names it. */
int subject_audit_replays(struct subject *subject)
{
    const size_t size = sizeof(uint64_t);
    char folder[PATH_SIZE];
    struct buffer recorded = {0};
    path_in(subject, "replays", folder);
    const int count = each_file(subject, folder, verify, &recorded);
    SOAK_REQUIRE(subject, recorded.bytes, "no round was recorded");
    qsort(recorded.bytes, (size_t)count, size, compare_seeds);
    for (size_t at = size; at < recorded.length; at += size) {
        SOAK_REQUIRE(subject, compare_seeds(recorded.bytes + at - size, recorded.bytes + at) != 0,
                     "two replays have one seed");
    }
    for (size_t at = 0; at < subject->seeds.length; at += size) {
        const char *seed = subject->seeds.bytes + at;
        SOAK_REQUIRE(subject, bsearch(seed, recorded.bytes, (size_t)count, size, compare_seeds),
                     "a round has a result and no replay");
    }
    buffer_free(&recorded);
    return count;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void subject_clean_up(struct subject *subject)
{
    nftw(subject->directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    buffer_free(&subject->seeds);
}
