/* Text in columns that line up whatever the width of their characters. */
#ifndef CLIENT_COMMANDS_TABLE_H
#define CLIENT_COMMANDS_TABLE_H

#include "common/util/base.h"
#include "common/util/buffer.h"

enum {
    TABLE_COLUMNS_MAX = 8
};

/* Set the first two fields and zero the rest. */
struct table {
    const char *alignment; /* '<' or '>' for each column */
    int indent;
    struct buffer cells; /* each with its NUL */
    int widths[TABLE_COLUMNS_MAX];
};

/* Adds a row, in which tabs part one cell for each column. */
void table_add_row(struct table *table, struct words row);
#define table_add(table, ...) table_add_row(table, words_of(__VA_ARGS__))

/* Appends the rows to `out`, and releases the table. */
void table_finish(struct table *table, struct buffer *out);

#endif
