/* A board's `rows` on the wire, in their plain and their packed form. */
#ifndef PROTOCOL_WIRE_ROWS_H
#define PROTOCOL_WIRE_ROWS_H

#include "common/view.h"
#include "protocol/schema/json.h"

/* These append a comma and the member. Bit y of `which` is for row y. */
void rows_append(const struct view *view, uint64_t which, struct buffer *out);
void rows_append_packed(const struct view *view, uint64_t which, struct buffer *out);

/* Reads either form into the view's cells, and adds those rows to `which`. */
bool rows_read(const cJSON *rows, struct view *view, uint64_t *which, struct failure *why);

#endif
