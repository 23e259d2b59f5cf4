#include "server/database/best_replays.h"

#include <stdlib.h>
#include <string.h>

#include "server/database/database.h"

struct best_replays best_replays_read(const char *database_path, bool with_tournaments)
{
    /* Checking the whole file here would keep the standings from being written meanwhile. */
    struct database database = {.checked = CHECKED_ALL};
    struct best_replays bests = {0};
    COPY_TEXT(database.path, database_path);
    database_begin(&database, false);
    sqlite3_stmt *row = database_query(&database,
                                       "SELECT replay FROM bests WHERE replay NOT NULL"
                                       " UNION SELECT replay FROM event_replays WHERE ? ORDER BY 1",
                                       "i", (int32_t)with_tournaments);
    while (database_step(&database, row)) {
        bests.names = must_grow(bests.names, bests.count, sizeof *bests.names);
        bests.names[bests.count++] = must_copy(database_text(row, 0));
    }
    bests.are_known = database_end(&database, NULL);
    return bests;
}

static int compare_with_name(const void *name, const void *entry)
{
    return strcmp(name, *(char *const *)entry);
}

bool best_replays_include(const struct best_replays *bests, const char *name)
{
    return bests->count > 0 && bsearch(name, bests->names, (size_t)bests->count,
                                       sizeof *bests->names, compare_with_name);
}

void best_replays_free(struct best_replays *bests)
{
    for (int i = 0; i < bests->count; i++) {
        free(bests->names[i]);
    }
    free(bests->names);
}
