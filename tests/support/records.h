/* What a server has left in the test's data directory. */
#ifndef TESTS_SUPPORT_RECORDS_H
#define TESTS_SUPPORT_RECORDS_H

#include <sqlite3.h>

/* How many finished replays there are. */
int records_count(void);

/* The path of one, counting from the oldest. Waits until it is there. Valid until the next call. */
const char *records_replay(int index);

const char *records_database(void);

/* The text of the one room's file, or "". Valid until the next scratch_read(). */
const char *records_saved_room(void);

/* Makes it look as if the server had stopped a day ago, so that its rooms and seats are gone. */
void records_forget_rooms(void);

/* Runs SQL on it as another program would. Closing the result ends any transaction. */
sqlite3 *records_run_sql(const char *sql);

#endif
