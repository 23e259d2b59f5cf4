#include "server/archive/archive.h"

#include <string.h>

#include "server/runtime/lobby.h"

bool archive_init(struct archive *archive, struct lobby *lobby, struct failure *why)
{
    memset(archive, 0, sizeof *archive);
    archive->lobby = lobby;
    archive->replays.consequence = "replays are not being recorded";
    archive->standings.consequence = "standings are not being kept";
    archive->shelf.budget.given_mib = lobby->options->replay_budget;
    worker_init(&archive->replays.worker, lobby->loop);
    worker_init(&archive->standings.worker, lobby->loop);
    list_init(&archive->backlog);

    char home[PATH_SIZE];
    const char *directory = lobby->options->data_dir ? lobby->options->data_dir : home;
    if ((directory == home && !path_home(PATH_DATA, home, why)) ||
        !path_join(archive->shelf.directory, directory, "replays", why) ||
        !path_join(archive->shelf.budget.path, directory, "replay-budget", why) ||
        !path_join(archive->database.path, directory, "standings.db", why)) {
        return false;
    }
    replay_budget_publish(&archive->shelf.budget);
    return true;
}

void archive_report(struct archive *archive, struct department *department,
                    const struct failure *why)
{
    if (why && !department->troubled) {
        log_problem(archive->lobby->log, "%s, and play goes on: %s", department->consequence,
                    why->text);
    } else if (!why && department->troubled) {
        log_note(archive->lobby->log, "no longer so: %s", department->consequence);
    }
    department->troubled = why != NULL;
}
