/* Values on their way into and out of the database's columns. Anyone can edit the file, so what
 * comes out of it is made fit for the wire. */
#ifndef SERVER_DATABASE_COLUMNS_H
#define SERVER_DATABASE_COLUMNS_H

#include "common/round.h"
#include "protocol/schema/schema.h"
#include "server/database/database.h"

/* It lives as long as `memory` does. */
const char *column_name(sqlite3_stmt *row, int column, struct message_memory *memory);

/* Rounded, and from 0 to INT32_MAX. */
int32_t column_number(sqlite3_stmt *row, int column);
int32_t column_clamp(double number);

/* SQLite's integers are signed, so 64 random bits are kept as text. */
struct words column_of_key(uint64_t key);

/* Splits are kept as ticks with spaces between. column_splits() returns how many there are. */
struct words column_of_splits(const struct figures *figures);
int32_t column_splits(sqlite3_stmt *row, int column, int32_t splits[SPLITS_MAX]);

#endif
