/* Requests that read the disk. The sender's reading pauses until its answer is ready, so each
 * connection has at most one under way. */
#include "server/requests/handlers.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/util/text.h"
#include "server/archive/archive.h"
#include "server/archive/standings_db.h"

struct query {
    struct job job;
    struct archive *archive;
    struct peer *peer; /* NULL if it has gone */
    uint64_t room_key;
    char name[REPLAY_NAME_SIZE];
    int32_t offset;
    struct buffer answer;
    bool failed;
    struct failure why;
};

static void read_standings(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    struct database *database = &query->archive->database;
    if (access(database->path, F_OK) != 0) { /* looking must not create it */
        reply_encode(&(struct reply){.type = REPLY_STANDINGS}, &query->answer);
        return;
    }
    database_begin(database, false);
    standings_db_list(database, &query->answer);
    query->failed = !database_end(database, &query->why);
}

static void read_replays(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    replay_dir_list(&query->archive->replay_dir, query->room_key, &query->answer);
}

static void read_replay_part(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    query->failed = !replay_dir_read_part(&query->archive->replay_dir, query->name, query->offset,
                                          &query->answer, &query->why);
}

static void on_answered(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    struct archive *archive = query->archive;
    struct peer *peer = query->peer;
    if (query->failed && job->work == read_standings) {
        archive_report(archive, &archive->standings, &query->why);
        failure_set(&query->why, "the standings cannot be read: %s", archive->database.cause.text);
    }
    if (peer && query->failed) {
        peer_refuse(peer, ERROR_UNAVAILABLE, "%s", query->why.text);
    } else if (peer) {
        buffer_append(peer_output(peer), query->answer.bytes, query->answer.length);
    }
    buffer_free(&query->answer);
    free(query);
    if (peer) {
        peer->awaiting = NULL;
        peer_resume(peer);
    }
}

static uint64_t key_of(const struct call *call)
{
    return call->room ? room_archive_key(call->room) : OPEN_ROOM;
}

static void ask(const struct call *call, void (*work)(struct job *job), const char *name)
{
    struct archive *archive = call->lobby->archive;
    if (!archive) {
        peer_refuse(call->peer, ERROR_UNAVAILABLE, "this server keeps no standings or replays");
        return;
    }
    struct worker *worker =
        &(work == read_standings ? &archive->standings : &archive->replays)->worker;
    if (worker->unfinished >= ARCHIVE_READS_MAX) {
        peer_refuse(call->peer, ERROR_UNAVAILABLE, "the server's disk is busy; try again");
        return;
    }
    struct query *query = must_alloc(1, sizeof *query);
    query->job = (struct job){.work = work, .done = on_answered};
    query->archive = archive;
    query->peer = call->peer;
    query->room_key = key_of(call);
    if (name) {
        text_copy_safe(query->name, sizeof query->name, name);
        query->offset = call->request->get_replay.offset;
    }
    call->peer->awaiting = &query->peer;
    worker_read(worker, &query->job);
}

void handle_list_standings(const struct call *call)
{
    ask(call, read_standings, NULL);
}

void handle_list_replays(const struct call *call)
{
    ask(call, read_replays, NULL);
}

void handle_get_replay(const struct call *call)
{
    const char *name = call->request->get_replay.name;
    if (replay_dir_offers(name, key_of(call))) {
        ask(call, read_replay_part, name);
    } else {
        peer_refuse(call->peer, ERROR_UNAVAILABLE, "there is no replay named %s", name);
    }
}
