/* A table of moves as JSON. */
#ifndef PROTOCOL_WIRE_MOVE_TABLE_H
#define PROTOCOL_WIRE_MOVE_TABLE_H

#include "common/moves.h"
#include "protocol/schema/schema.h"

extern const struct codec codec_moves; /* const struct moves *, or NULL */

#endif
