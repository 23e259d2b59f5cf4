/* Every message of the wire protocol, in both directions. docs/protocol.md gives their meanings.
 *
 * To send one, fill in a zeroed struct and encode it. A decoded one has every field checked for
 * type and range, and its strings and lists live until it is freed. */
#ifndef PROTOCOL_MESSAGE_H
#define PROTOCOL_MESSAGE_H

#include "protocol/reply.h"
#include "protocol/request.h"

#endif
