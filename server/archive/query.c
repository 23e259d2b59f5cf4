#include "server/archive/query.h"

#include <unistd.h>

#include "server/archive/standings_db.h"
#include "server/support/limits.h"

static bool read_standings(struct query *query)
{
    struct database *database = &query->archive->database;
    if (access(database->path, F_OK) != 0) { /* looking must not create it */
        reply_encode(&(struct reply){.type = REPLY_STANDINGS}, &query->answer);
        return true;
    }
    database_begin(database, false);
    standings_db_list(database, query->dialect, &query->answer);
    return database_end(database, &query->why);
}

static void read_answer(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    const struct replay_dir *dir = &query->archive->replay_dir;
    switch (query->type) {
    case QUERY_STANDINGS:
        query->failed = !read_standings(query);
        break;
    case QUERY_REPLAYS:
        replay_dir_list(dir, query->room_key, query->dialect, &query->answer);
        break;
    case QUERY_REPLAY_PART:
        query->failed =
            !replay_dir_read_part(dir, query->name, query->offset, &query->answer, &query->why);
        break;
    }
}

static void on_read(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    struct archive *archive = query->archive;
    if (query->failed && query->type == QUERY_STANDINGS) {
        archive_report(archive, &archive->standings, &query->why);
        /* Only the log gets the file's path. */
        failure_set(&query->why, "the standings cannot be read: %s", archive->database.cause.text);
    }
    struct buffer answer = query->answer;
    query->answered(query, &answer, query->failed ? &query->why : NULL);
    buffer_free(&answer);
}

bool query_ask(struct archive *archive, struct query *query, struct failure *why)
{
    struct archive_queue *queue =
        query->type == QUERY_STANDINGS ? &archive->standings : &archive->replays;
    if (queue->worker.unfinished >= ARCHIVE_READS_MAX) {
        return FAIL(why, "the server's disk is busy; try again");
    }
    query->job = (struct job){.work = read_answer, .done = on_read};
    query->archive = archive;
    worker_read(&queue->worker, &query->job);
    return true;
}
