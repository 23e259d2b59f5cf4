/* Every message of the wire protocol, in both directions. docs/protocol.md gives their meanings.
 *
 * To send one, fill in a zeroed struct and encode it. A decoded one has every field checked for
 * type and range, and its strings and lists live until it is freed. */
#ifndef PROTOCOL_WIRE_MESSAGE_H
#define PROTOCOL_WIRE_MESSAGE_H

#include "protocol/wire/reply.h"
#include "protocol/wire/request.h"

#endif
