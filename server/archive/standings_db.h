/* What the standings hold, and how a round changes them. These calls block, between
 * database_begin() and database_end(). */
#ifndef SERVER_ARCHIVE_STANDINGS_DB_H
#define SERVER_ARCHIVE_STANDINGS_DB_H

#include "common/util/list.h"
#include "protocol/dialect.h"
#include "server/archive/database.h"

/* A finished round, in one allocation that points to nothing else. */
struct tally {
    struct list in_backlog;
    enum rules rules;
    enum mode mode;
    int32_t count;
    struct tally_line {
        struct seat seat;
        struct placing placing; /* its name is the seat's */
        bool set_best;          /* these two are filled in by store_add() */
        struct maybe previous;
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
