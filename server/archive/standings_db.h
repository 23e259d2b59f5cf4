/* What the standings hold, and how a round changes them. These calls block, between
 * database_begin() and database_end(). */
#ifndef SERVER_ARCHIVE_STANDINGS_DB_H
#define SERVER_ARCHIVE_STANDINGS_DB_H

#include "protocol/dialect.h"
#include "server/archive/backlog.h"

/* A finished round, in one allocation that points to nothing else. */
struct tally {
    struct db_change change;
    uint64_t room_key;
    int32_t round;
    enum rules rules;
    enum mode mode;
    int32_t count;
    struct tally_line {
        struct seat seat;
        struct placing placing; /* its name is the seat's */
        bool set_best;          /* this and the rest are filled in by standings_db_add() */
        struct maybe previous;
        int32_t rating, rating_change;
    } lines[];
};

/* Returns NULL for a round that does not count. Needs no database. Release with free(). */
struct tally *tally_of(const struct setup *setup, const struct result *result);

void standings_db_add(struct database *database, struct tally *tally);

/* Appends a `standings` message. */
void standings_db_list(struct database *database, const struct dialect *dialect,
                       struct buffer *out);

struct best tally_best(const struct tally *tally, const struct tally_line *line);

#endif
