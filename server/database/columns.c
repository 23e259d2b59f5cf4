#include "server/database/columns.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/util/text.h"

const char *column_name(sqlite3_stmt *row, int column, struct message_memory *memory)
{
    char *name = message_memory_alloc(memory, NAME_BYTES_MAX + 1, 1);
    text_copy_safe(name, NAME_BYTES_MAX + 1, database_text(row, column));
    return name;
}

int32_t column_clamp(double number)
{
    return (int32_t)lround(fmax(0, fmin(number, INT32_MAX)));
}

int32_t column_number(sqlite3_stmt *row, int column)
{
    return column_clamp(sqlite3_column_double(row, column));
}

struct words column_of_splits(const struct figures *figures)
{
    struct words splits = {""};
    for (int i = 0; i < figures->split_count; i++) {
        splits = words_of("%s%s%d", splits.text, i > 0 ? " " : "", figures->splits[i]);
    }
    return splits;
}

int32_t column_splits(sqlite3_stmt *row, int column, int32_t splits[SPLITS_MAX])
{
    const char *at = database_text(row, column);
    int32_t count = 0;
    while (count < SPLITS_MAX) {
        char *end = NULL;
        const long tick = strtol(at, &end, 10);
        if (end == at) {
            break;
        }
        splits[count++] = column_clamp((double)tick);
        at = end;
    }
    return count;
}

struct words column_of_key(uint64_t key)
{
    return words_of("%" PRIu64, key);
}
