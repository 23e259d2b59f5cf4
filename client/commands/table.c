#include "client/commands/table.h"

#include <string.h>

#include "common/util/text.h"

enum {
    GAP = 2,
};

void table_add_row(struct table *table, struct words row)
{
    char *cell = row.text;
    for (int column = 0; table->alignment[column]; column++) {
        const size_t length = strcspn(cell, "\t");
        const bool more = cell[length] != '\0';
        cell[length] = '\0';
        buffer_append(&table->cells, cell, length + 1);
        table->widths[column] = max_int(table->widths[column], text_width(cell));
        cell += length + more;
    }
}

/* Returns the next row's first cell. Spaces are written only before text, so none trail. */
static const char *append_row(const struct table *table, const char *cell, struct buffer *out)
{
    int spaces = table->indent;
    for (int column = 0; table->alignment[column]; column++, cell += strlen(cell) + 1) {
        const int padding = table->widths[column] - text_width(cell);
        const bool right = table->alignment[column] == '>';
        if (right) {
            spaces += padding;
        }
        for (; cell[0] && spaces > 0; spaces--) {
            buffer_append_text(out, " ");
        }
        buffer_append_text(out, cell);
        spaces += GAP + (right ? 0 : padding);
    }
    buffer_append_text(out, "\n");
    return cell;
}

void table_finish(struct table *table, struct buffer *out)
{
    for (size_t at = 0; at < table->cells.length;) {
        at = (size_t)(append_row(table, table->cells.bytes + at, out) - table->cells.bytes);
    }
    buffer_free(&table->cells);
}
