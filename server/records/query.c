#include "server/records/query.h"

#include "server/archive/backlog.h"
#include "server/records/coach_db.h"
#include "server/records/history_db.h"
#include "server/records/past_events.h"
#include "server/replays/replay_fumen.h"
#include "server/support/limits.h"

enum source {
    SOURCE_DATABASE,
    SOURCE_REPLAY_FOLDER, /* after the writes that wait, so that a round just ended is listed */
    SOURCE_REPLAY_FILE,
};

/* These append to the query's `answer`, or fail with its `why`. */

static bool read_standings(struct query *query)
{
    struct database *database = &query->archive->database;
    database_begin(database, false);
    standings_db_list(database, &query->answer);
    return database_end(database, &query->why);
}

static bool read_history(struct query *query)
{
    struct database *database = &query->archive->database;
    /* Names have no owners on a player's own server, where any of them may be an earlier one. */
    const bool with_names = !query->archive->options.names_have_owners;
    database_begin(database, false);
    history_db_list(database, query->name, with_names, &query->answer);
    return database_end(database, &query->why);
}

static bool read_puzzles(struct query *query)
{
    struct database *database = &query->archive->database;
    database_begin(database, false);
    coach_db_list_puzzles(database, query->name, &query->answer);
    return database_end(database, &query->why);
}

static bool read_tournaments(struct query *query)
{
    struct database *database = &query->archive->database;
    struct past_tournament all[LISTED_TOURNAMENTS_MAX];
    struct reply reply = {.type = REPLY_TOURNAMENTS, .tournaments.all = all};
    database_begin(database, false);
    reply.tournaments.count = past_events_list(database, all, COUNT_OF(all), &reply.memory);
    reply_encode(&reply, &query->answer);
    reply_free(&reply);
    return database_end(database, &query->why);
}

static bool read_tournament(struct query *query)
{
    struct database *database = &query->archive->database;
    database_begin(database, false);
    past_events_send(database, query->key, &query->answer);
    return database_end(database, &query->why);
}

static bool remove_name(struct query *query)
{
    struct database *database = &query->archive->database;
    database_begin(database, database_exists(database));
    query->removal = standings_db_remove(database, query->name);
    return database_end(database, &query->why);
}

static bool read_replays(struct query *query)
{
    replay_dir_list(&query->archive->replay_dir, query->room_key, &query->answer);
    return true;
}

static bool read_replay_part(struct query *query)
{
    return replay_dir_read_part(&query->archive->replay_dir, query->name, query->offset,
                                &query->answer, &query->why);
}

static bool read_replay_index(struct query *query)
{
    query->index = must_alloc(1, sizeof *query->index);
    return replay_index_load_lean(PATH_IN(query->archive->replay_dir.directory, query->name),
                                  query->index, &query->why);
}

static bool read_placements(struct query *query)
{
    const bool is_read =
        read_replay_index(query) &&
        replay_fumen_reply(&query->index->replay, query->offset, &query->answer, &query->why);
    replay_index_destroy(query->index);
    return is_read;
}

static bool run_task(struct query *query)
{
    return query->task(query);
}

static const struct query_rule {
    bool (*read)(struct query *query); /* on a pool thread */
    enum source source;
    bool shared; /* it depends on nothing in the query but `room_key` */
} rules[] = {
    [QUERY_STANDINGS] = {read_standings, SOURCE_DATABASE, true},
    [QUERY_HISTORY] = {read_history, SOURCE_DATABASE, false},
    [QUERY_PUZZLES] = {read_puzzles, SOURCE_DATABASE, false},
    [QUERY_TOURNAMENTS] = {read_tournaments, SOURCE_DATABASE, true},
    [QUERY_TOURNAMENT] = {read_tournament, SOURCE_DATABASE, false},
    [QUERY_REMOVAL] = {remove_name, SOURCE_DATABASE, false},
    [QUERY_REPLAYS] = {read_replays, SOURCE_REPLAY_FOLDER, true},
    [QUERY_REPLAY_PART] = {read_replay_part, SOURCE_REPLAY_FILE, false},
    [QUERY_REPLAY_INDEX] = {read_replay_index, SOURCE_REPLAY_FILE, false},
    [QUERY_PLACEMENTS] = {read_placements, SOURCE_REPLAY_FILE, false},
    [QUERY_TASK] = {run_task, SOURCE_REPLAY_FILE, false},
};

static struct archive_queue *queue_of(const struct query *query)
{
    switch (rules[query->type].source) {
    case SOURCE_DATABASE:
        return &query->archive->standings;
    case SOURCE_REPLAY_FOLDER:
        return &query->archive->replays;
    default:
        return &query->archive->downloads;
    }
}

static void read_own(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    query->failed = !rules[query->type].read(query);
}

static void read_shared(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    struct archive_queue *queue = queue_of(query);
    const struct answer_sources sources = {
        query->archive->database.path,
        rules[query->type].source == SOURCE_DATABASE ? NULL : query->archive->replay_dir.directory};
    const struct answer_key key = {(int)query->type, query->room_key};
    bool stale = false;
    struct cached_answer *cached =
        answer_cache_get(&queue->cache, &queue->worker, key, sources, query->asked_at, &stale);
    if (stale) {
        read_own(job);
        cached->failed = query->failed;
        cached->why = query->why;
        buffer_append(&cached->line, query->answer.bytes, query->answer.length);
    } else {
        query->reused = true;
        query->failed = cached->failed;
        query->why = cached->why;
        buffer_append(&query->answer, cached->line.bytes, cached->line.length);
    }
}

static void on_read(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    struct archive *archive = query->archive;
    struct archive_queue *queue = queue_of(query);
    if (queue == &archive->standings && !query->reused) {
        backlog_note_use(archive, query->failed ? &query->why : NULL);
    }
    if (queue == &archive->standings && query->failed) {
        /* Only the log gets the file's path. */
        failure_set(&query->why, "the standings cannot be %s: %s",
                    query->type == QUERY_REMOVAL ? "changed" : "read",
                    archive->database.cause.text);
    }
    queue->queries--;
    archive_free_unused(archive);
    struct buffer answer = query->answer;
    query->answered(query, &answer, query->failed ? &query->why : NULL);
    buffer_free(&answer);
}

bool query_ask(struct archive *archive, struct query *query, struct failure *why)
{
    query->archive = archive;
    struct archive_queue *queue = queue_of(query);
    if (queue->queries >= ARCHIVE_READS_MAX) {
        return FAIL(why, "the server's disk is busy; try again");
    }
    query->job =
        (struct job){.work = rules[query->type].shared ? read_shared : read_own, .done = on_read};
    query->asked_at = archive->options.clock->now;
    queue->queries++;
    worker_read(&queue->worker, &query->job);
    return true;
}
