/* The command that brings a guest in by the SSH door, as invitations spell it. */
#ifndef PROTOCOL_WIRE_SSH_COMMAND_H
#define PROTOCOL_WIRE_SSH_COMMAND_H

#include "common/limits.h"
#include "common/util/base.h"

enum {
    SSH_COMMAND_SIZE = NAME_BYTES_MAX + sizeof "ssh -p 65535 NAME@"
};

/* `address` is the game's HOST:PORT or [IPV6]:PORT. Returns `out`. */
const char *ssh_command(const char *address, int32_t ssh_port, char out[SSH_COMMAND_SIZE]);

#endif
