/* What the database is told of a finished round. */
#ifndef SERVER_RECORDS_ROUND_RECORD_H
#define SERVER_RECORDS_ROUND_RECORD_H

#include "protocol/wire/reply.h"
#include "server/archive/backlog.h"

/* One allocation that points to nothing else. */
struct round_record {
    struct db_change change;
    uint64_t room_key;
    int32_t round;
    enum rules rules;
    enum mode mode;
    int32_t goal; /* as mode_goal() */
    bool ranked;  /* it counts in the standings; otherwise it only goes into histories */
    char replay[REPLAY_NAME_SIZE]; /* or "" */
    int32_t count;
    struct record_line {
        struct seat seat;
        struct placing placing; /* its name is the seat's */
        bool is_run;            /* a person played it to its end, so it goes into their history */
        bool set_best;          /* this and the rest are filled in by standings_db_add() */
        struct maybe previous;
        int32_t rating, rating_change;
    } lines[];
};

/* Whether a round that begins like this can count in the standings. */
bool round_record_is_fair(const struct setup *setup);

/* Returns NULL for a round that leaves nothing to keep. Release with free(). */
struct round_record *round_record_of(const struct setup *setup, const struct result *result);

struct best round_record_best(const struct round_record *record, const struct record_line *line);

#endif
