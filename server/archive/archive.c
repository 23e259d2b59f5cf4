#include "server/archive/archive.h"

#include <stdio.h>
#include <string.h>

#include "server/archive/data_files.h"

bool archive_init(struct archive *archive, const struct archive_options *options,
                  struct failure *why)
{
    memset(archive, 0, sizeof *archive);
    archive->options = *options;
    archive->replays.consequence = "replays are not being recorded";
    archive->standings.consequence = "standings are not being kept";
    archive->replay_dir.budget.given_mib = options->replay_budget;
    worker_init(&archive->replays.worker, options->loop);
    worker_init(&archive->standings.worker, options->loop);
    worker_init(&archive->downloads.worker, options->loop);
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
    replay_budget_publish(&archive->replay_dir.budget);
    return true;
}

bool archive_is_busy(const struct archive *archive)
{
    return archive->replays.worker.running || archive->standings.worker.running ||
           archive->downloads.worker.running;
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

void archive_report(struct archive *archive, struct archive_queue *queue, const struct failure *why)
{
    if (why && !queue->troubled) {
        log_problem(archive->options.log, "%s, and play goes on: %s", queue->consequence,
                    why->text);
    } else if (!why && queue->troubled) {
        log_note(archive->options.log, "no longer so: %s", queue->consequence);
    }
    queue->troubled = why != NULL;
}
