/* What the standings hold, and how a round changes them. These calls block, between
 * database_begin() and database_end(). */
#ifndef SERVER_RECORDS_STANDINGS_DB_H
#define SERVER_RECORDS_STANDINGS_DB_H

#include "protocol/wire/reply.h"
#include "server/records/round_record.h"

/* Does nothing with a round that is not ranked. */
void standings_db_add(struct database *database, struct round_record *record);

/* Looks up the best with this name, game and goal. If there is one, it fills in the rest, and the
 * splits of `figures`. */
bool standings_db_find_best(struct database *database, struct best *best, struct figures *figures);

enum removal {
    REMOVED_NOTHING,
    REMOVED_ROWS, /* a name that looks the same still has standings, so its owner stays */
    REMOVED_WITH_OWNER,
};

/* Deletes the rating, bests and history of this name in any letter case, and of no look-alike. */
enum removal standings_db_remove(struct database *database, const char *name);

/* Appends a `standings` message. */
void standings_db_list(struct database *database, struct buffer *out);

#endif
