/* A frame's events in JSON. */
#ifndef PROTOCOL_WIRE_EVENT_H
#define PROTOCOL_WIRE_EVENT_H

#include "common/round.h"
#include "protocol/schema/schema.h"

/* A list item for `struct event`. An event of a newer kind reads as type EVENT_TYPE_COUNT. */
extern const struct field event_item;

/* Appends one event's object. */
void event_encode(const struct event *event, struct buffer *out);

#endif
