#include "server/records/best_splits.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"
#include "server/records/standings_db.h"
#include "server/support/limits.h"

struct lookup {
    struct job job;
    struct archive *archive;
    uint64_t room_key;
    int count;
    struct runner {
        int32_t id;
        char name[NAME_BYTES_MAX + 1];
        bool has_best;
        struct best best;
        struct figures figures;
    } runners[];
};

static void read_bests(struct job *job)
{
    struct lookup *lookup = CONTAINER_OF(job, struct lookup, job);
    struct database *database = &lookup->archive->database;
    database_begin(database, false);
    for (int i = 0; i < lookup->count; i++) {
        struct runner *runner = &lookup->runners[i];
        runner->has_best = standings_db_find_best(database, &runner->best, &runner->figures);
    }
    database_end(database, NULL);
}

static void on_read(struct job *job)
{
    struct lookup *lookup = CONTAINER_OF(job, struct lookup, job);
    struct archive *archive = lookup->archive;
    for (int i = 0; i < lookup->count && !archive->closing; i++) {
        const struct runner *runner = &lookup->runners[i];
        struct reply news = {.type = REPLY_BEST_SPLITS,
                             .best_splits = {.id = runner->id,
                                             .best = runner->best,
                                             .split_count = runner->figures.split_count}};
        memcpy(news.best_splits.splits, runner->figures.splits, sizeof news.best_splits.splits);
        if (runner->has_best) {
            archive->options.stored(archive, lookup->room_key, &news);
        }
    }
    free(lookup);
}

void best_splits_look_up(struct archive *archive, const struct settings *settings,
                         const struct racer *runners, int count, uint64_t room_key)
{
    if (!archive || count == 0 || mode_table[settings->mode].battle ||
        mode_table[settings->mode].practice || archive->is_troubled[STORE_DATABASE] ||
        archive->standings.worker.unfinished >= ARCHIVE_READS_MAX) {
        return;
    }
    struct lookup *lookup = must_alloc(1, sizeof *lookup + (size_t)count * sizeof *lookup->runners);
    lookup->job = (struct job){.work = read_bests, .done = on_read};
    lookup->archive = archive;
    lookup->room_key = room_key;
    lookup->count = count;
    for (int i = 0; i < count; i++) {
        struct runner *runner = &lookup->runners[i];
        runner->id = runners[i].id;
        text_copy_safe(runner->name, sizeof runner->name, runners[i].name);
        runner->best = (struct best){.name = runner->name,
                                     .game = game_names(settings->rules, settings->mode),
                                     .goal = mode_goal(settings->mode, settings->goal)};
    }
    worker_read(&archive->standings.worker, &lookup->job);
}
