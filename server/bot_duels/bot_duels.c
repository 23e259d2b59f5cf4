#include "server/bot_duels/bot_duels.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/util/text.h"
#include "server/bot_duels/duel_worker.h"
#include "server/bot_duels/report.h"
#include "server/support/stop_signals.h"

#define ERASE_LINE "\r\x1b[K"

enum {
    REFRESH_MS = 50,
    USUAL_COLUMNS = 80,
};

/* The main thread only watches: the workers play, each on a thread of its own. */
struct arena_run {
    const struct arena_terms *terms;
    struct scoreboard board;
    struct transcript transcript;
    uv_loop_t loop;
    uv_timer_t refresher;
    struct stop_signals signals;
    uv_thread_t threads[ARENA_JOBS_MAX];
    int thread_count;
    atomic_int workers_done;
    uint64_t began_at;
    int signal_number; /* that stopped it, or 0 */
    bool shows_progress;
};

static void run_worker(void *argument)
{
    struct arena_run *run = argument;
    duel_worker_run(run->terms, &run->board, &run->transcript);
    run->workers_done++;
}

static void start_workers(struct arena_run *run)
{
    const int jobs = run->terms->jobs ? run->terms->jobs : (int)sysconf(_SC_NPROCESSORS_ONLN);
    const int wanted = clamp_int(min_int(jobs, run->terms->rounds), 1, ARENA_JOBS_MAX);
    while (run->thread_count < wanted &&
           uv_thread_create(&run->threads[run->thread_count], run_worker, run) == 0) {
        run->thread_count++;
    }
    if (run->thread_count == 0) {
        scoreboard_stop(&run->board, "no thread could be started");
    }
}

static void draw_progress(const struct arena_report *report)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const int columns = size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
    struct buffer line = {0};
    arena_report_progress(report, &line);
    fprintf(stderr, "\r%.*s\x1b[K", (int)text_fit(line.bytes, columns - 1, line.length),
            line.bytes);
    buffer_free(&line);
}

/* Prints what the workers have posted, and returns how things stand. */
static struct arena_report catch_up(struct arena_run *run)
{
    struct buffer news;
    const struct arena_report report = {.terms = run->terms,
                                        .score = scoreboard_read(&run->board, &news),
                                        .seconds = (double)(uv_hrtime() - run->began_at) / 1e9};
    if (news.length > 0) {
        fprintf(stderr, "%s%s", run->shows_progress ? ERASE_LINE : "", news.bytes);
    }
    buffer_free(&news);
    return report;
}

static void on_refresh(uv_timer_t *timer)
{
    struct arena_run *run = CONTAINER_OF(timer, struct arena_run, refresher);
    const struct arena_report report = catch_up(run);
    if (run->workers_done == run->thread_count) {
        fputs(run->shows_progress ? ERASE_LINE : "", stderr);
        stop_signals_close(&run->signals);
        uv_close((uv_handle_t *)timer, NULL);
    } else if (run->shows_progress) {
        draw_progress(&report);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct arena_run *run = CONTAINER_OF(handle->loop, struct arena_run, loop);
    scoreboard_stop(&run->board, FORMAT("stopped by a signal (%s)", strsignal(number)));
    run->signal_number = number;
}

static bool print_report(struct arena_run *run, struct failure *why)
{
    struct arena_report report = catch_up(run);
    struct buffer text = {0};
    text_copy_safe(why->text, sizeof why->text, run->board.cause.text);
    report.stopped = run->board.stopped ? why->text : NULL;
    if (run->terms->json) {
        arena_report_json(&report, &text);
    } else if (report.score.rounds > 0) {
        arena_report_text(&report, &text);
    }
    const bool written = disk_write_all(STDOUT_FILENO, &text) ||
                         FAIL(why, "cannot write the output: %s", strerror(errno));
    buffer_free(&text);
    return written && !report.stopped;
}

static bool make_replay_dir(const char *directory, struct failure *why)
{
    if (directory && (!*directory || strlen(directory) >= PATH_SIZE / 2)) {
        return FAIL(why, "--replays: the path is empty or too long");
    }
    return !directory || disk_make_parents(PATH_IN(directory, ""), why);
}

static bool play(struct arena_run *run, struct failure *why)
{
    scoreboard_init(&run->board);
    run->shows_progress = isatty(STDERR_FILENO);
    run->began_at = uv_hrtime();
    stop_signals_watch(&run->signals, &run->loop, on_signal);
    uv_timer_init(&run->loop, &run->refresher);
    uv_timer_start(&run->refresher, on_refresh, 0, REFRESH_MS);
    start_workers(run);
    uv_run(&run->loop, UV_RUN_DEFAULT);
    for (int i = 0; i < run->thread_count; i++) {
        uv_thread_join(&run->threads[i]);
    }
    const bool whole = print_report(run, why);
    scoreboard_free(&run->board);
    return whole;
}

bool arena_run(const struct arena_terms *terms, struct failure *why)
{
    struct arena_run run = {.terms = terms};
    const int status = uv_loop_init(&run.loop);
    if (status != 0) {
        return FAIL(why, "cannot start the event loop: %s", uv_strerror(status));
    }
    const bool whole = make_replay_dir(terms->replay_dir, why) &&
                       transcript_open(&run.transcript, &run.loop, terms->transcript, why) &&
                       play(&run, why);
    transcript_close(&run.transcript);
    uv_loop_close(&run.loop);
    if (run.signal_number) {
        fprintf(stderr, "linefall-server: %s\n", why->text);
        raise(run.signal_number);
    }
    return whole;
}
