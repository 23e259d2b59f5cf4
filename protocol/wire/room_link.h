/* The address that takes a browser straight into a room. */
#ifndef PROTOCOL_WIRE_ROOM_LINK_H
#define PROTOCOL_WIRE_ROOM_LINK_H

#include "common/util/base.h"

/* `page` itself if `room` is "". */
struct words room_link(const char *page, const char *room);

#endif
