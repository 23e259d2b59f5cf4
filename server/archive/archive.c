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
    return access(archive->replay_dir.directory, F_OK) == 0 ||
           access(PATH_IN(archive->directory, ORGANISER_KEY_FILE), F_OK) == 0;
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

    COPY_TEXT(archive->directory,
              options->directory ? options->directory : path_home(PATH_DATA, "", why).text);
    if (!options->directory && !archive->directory[0]) {
        return false;
    }
    COPY_TEXT(archive->replay_dir.directory, PATH_IN(archive->directory, REPLAYS_FOLDER));
    COPY_TEXT(archive->replay_dir.budget.path, PATH_IN(archive->directory, REPLAY_BUDGET_FILE));
    COPY_TEXT(archive->database.path, PATH_IN(archive->directory, DATABASE_FILE));
    archive->replay_dir.database_path = archive->database.path;
    archive->database.expects_content = has_been_used(archive);
    struct failure cause;
    if (!replay_budget_open(&archive->replay_dir.budget, &cause)) {
        archive_report_loss(archive, "%s", cause.text);
    }
    return true;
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

static struct words describe_trouble(const struct archive *archive, enum store store)
{
    return words_of("not being saved: %s (%s)", stores[store].contents,
                    archive->causes[store].text);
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

void archive_add_loss(struct archive *archive, struct words loss)
{
    if (archive->loss_count < LOSSES_KEPT) {
        failure_put(&archive->losses[archive->loss_count++], loss.text);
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
        failure_set(summary, "%s (%s)", contents.bytes, cause);
    }
    buffer_free(&contents);
    return cause != NULL;
}

bool archive_has_unsaved(const struct archive *archive)
{
    return archive && (archive->backlog.count > 0 || archive->dropped_changes ||
                       archive->is_troubled[STORE_TOURNAMENT]);
}
