/* The command that brings a guest in by the SSH door, as invitations spell it. */
#ifndef PROTOCOL_WIRE_SSH_COMMAND_H
#define PROTOCOL_WIRE_SSH_COMMAND_H

#include "common/util/base.h"

/* `address` is the game's HOST:PORT or [IPV6]:PORT. */
struct words ssh_command(const char *address, int32_t ssh_port);

#endif
