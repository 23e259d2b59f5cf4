/* Questions that the archive answers from disk, later. Each worker takes them in the order of
 * asking, so clients take turns as long as each asks one at a time. */
#ifndef SERVER_RECORDS_QUERY_H
#define SERVER_RECORDS_QUERY_H

#include "server/archive/archive.h"
#include "server/records/standings_db.h"
#include "server/replays/replay_index.h"

/* Each has a row in query.c. */
enum query_type {
    QUERY_STANDINGS,
    QUERY_HISTORY,
    QUERY_PUZZLES, /* a line for each that is to return */
    QUERY_TOURNAMENTS,
    QUERY_TOURNAMENT, /* the one with `key`; the answer is empty if there is none */
    QUERY_REMOVAL,    /* deletes all that a name has, fills in `removal`, and has an empty answer */
    QUERY_REPLAYS,
    QUERY_REPLAY_PART,
    QUERY_REPLAY_INDEX, /* fills `index`, and has an empty answer */
    QUERY_PLACEMENTS,   /* a replay's, as a fumen; `offset` is the seat */
    QUERY_TASK,         /* runs `task`, which may take long */
};

struct query {
    /* Set by whoever asks. */
    enum query_type type;
    uint64_t room_key;             /* whose locked replays may be listed, or OPEN_ROOM */
    char name[NAME_BYTES_MAX + 1]; /* a player's, or a replay's that replay_dir_offers() accepts */
    int32_t offset;
    uint64_t key;
    bool (*task)(struct query *query); /* on a pool thread: appends to `answer`, or sets `why` */
    /* Called on the loop with the encoded message, or else with why there is none. It may free
     * the query. */
    void (*answered)(struct query *query, const struct buffer *answer, const struct failure *why);

    struct job job;
    struct archive *archive;
    int64_t asked_at;
    struct buffer answer;
    struct replay_index *index; /* whoever asks destroys it, whatever the outcome */
    enum removal removal;
    bool failed, reused;
    struct failure why;
};

/* Fails, and never calls back, if too many are waiting already. */
bool query_ask(struct archive *archive, struct query *query, struct failure *why);

#endif
