#include "server/archive/archive.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/util/text.h"
#include "server/archive/data_files.h"

static const struct {
    const char *contents;    /* for an organiser */
    const char *consequence; /* for the log, which a solo player is shown */
} stores[STORE_COUNT] = {
    [STORE_DATABASE] = {"ratings, bans and kept rooms", "standings are not being kept"},
    [STORE_TOURNAMENT] = {"the tournament", "the tournament is not being saved"},
    [STORE_REPLAYS] = {"replays", "replays are not being recorded"},
    [STORE_ROOMS] = {"rooms and seats", "rooms will not outlast a restart"},
};

static bool has_been_used(const struct archive *archive)
{
    char key[PATH_SIZE];
    return access(archive->replay_dir.directory, F_OK) == 0 ||
           (path_join(key, archive->directory, ORGANISER_KEY_FILE, &(struct failure){0}) &&
            access(key, F_OK) == 0);
}

bool archive_init(struct archive *archive, const struct archive_options *options,
                  struct failure *why)
{
    memset(archive, 0, sizeof *archive);
    archive->options = *options;
    archive->replay_dir.budget.given_mib = options->replay_budget;
    worker_init(&archive->replays.worker, options->loop);
    worker_init(&archive->standings.worker, options->loop);
    worker_init(&archive->downloads.worker, options->loop);
    worker_init(&archive->room_files, options->loop);
    worker_init(&archive->guesses, options->loop);
    counted_list_init(&archive->backlog);

    char *directory = archive->directory;
    if (options->directory) {
        snprintf(directory, PATH_SIZE, "%s", options->directory); /* if cut, the joins fail */
    }
    if ((!options->directory && !path_home(PATH_DATA, directory, why)) ||
        !path_join(archive->replay_dir.directory, directory, REPLAYS_FOLDER, why) ||
        !path_join(archive->replay_dir.budget.path, directory, REPLAY_BUDGET_FILE, why) ||
        !path_join(archive->database.path, directory, DATABASE_FILE, why)) {
        return false;
    }
    archive->replay_dir.database_path = archive->database.path;
    archive->database.expects_content = has_been_used(archive);
    struct failure cause;
    if (!replay_budget_open(&archive->replay_dir.budget, &cause)) {
        archive_report_loss(archive, "%s", cause.text);
    }
    return true;
}

bool archive_is_busy(const struct archive *archive)
{
    return archive->replays.worker.running || archive->standings.worker.running ||
           archive->downloads.worker.running || archive->guesses.running ||
           archive->room_files.running;
}

void archive_free_unused(struct archive *archive)
{
    if (archive->closing && archive->standings.queries == 0) {
        answer_cache_free(&archive->standings.cache);
    }
    if (archive->closing && archive->replays.queries == 0) {
        answer_cache_free(&archive->replays.cache);
    }
}

static struct failure describe_trouble(const struct archive *archive, enum store store)
{
    struct failure trouble;
    failure_set(&trouble, "not being saved: %s (%s)", stores[store].contents,
                archive->causes[store].text);
    return trouble;
}

void archive_report(struct archive *archive, enum store store, const struct failure *why)
{
    const bool was_troubled = archive->is_troubled[store];
    archive->is_troubled[store] = why != NULL;
    if (why) {
        archive->causes[store] = *why;
    }
    if (why && !was_troubled) {
        log_problem(archive->options.log, "%s, and play goes on: %s", stores[store].consequence,
                    why->text);
        archive->options.troubled(archive, describe_trouble(archive, store).text);
    } else if (!why && was_troubled) {
        log_note(archive->options.log, "no longer so: %s", stores[store].consequence);
    }
}

void archive_report_loss(struct archive *archive, const char *format, ...)
{
    struct failure loss;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(loss.text, sizeof loss.text, format, arguments);
    va_end(arguments);
    if (archive->loss_count < LOSSES_KEPT) {
        archive->losses[archive->loss_count++] = loss;
    }
    log_problem(archive->options.log, "%s", loss.text);
    archive->options.troubled(archive, loss.text);
}

void archive_list_troubles(const struct archive *archive,
                           void (*tell)(void *context, const char *trouble), void *context)
{
    for (int i = 0; archive && i < archive->loss_count; i++) {
        tell(context, archive->losses[i].text);
    }
    for (enum store store = 0; archive && store < STORE_COUNT; store++) {
        if (archive->is_troubled[store]) {
            tell(context, describe_trouble(archive, store).text);
        }
    }
}

bool archive_sum_up_troubles(const struct archive *archive, struct failure *summary)
{
    struct buffer contents = {0};
    const char *cause = NULL;
    for (enum store store = 0; archive && store < STORE_COUNT; store++) {
        if (archive->is_troubled[store]) {
            buffer_append_text(&contents, cause ? "; " : "");
            buffer_append_text(&contents, stores[store].contents);
            cause = cause ? cause : archive->causes[store].text;
        }
    }
    if (cause) {
        struct failure raw;
        failure_set(&raw, "%s (%s)", contents.bytes, cause);
        text_copy_safe(summary->text, sizeof summary->text, raw.text);
    }
    buffer_free(&contents);
    return cause != NULL;
}

bool archive_has_unsaved(const struct archive *archive)
{
    return archive && (archive->backlog.count > 0 || archive->dropped_changes ||
                       archive->is_troubled[STORE_TOURNAMENT]);
}
