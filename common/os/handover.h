/* Hands an open descriptor to another process, over a local socket. */
#ifndef COMMON_OS_HANDOVER_H
#define COMMON_OS_HANDOVER_H

#include <sys/types.h>

#include "common/util/base.h"

/* Sends at least one byte, along with a copy of `descriptor` unless that is -1. */
bool handover_send(int socket, const void *bytes, size_t length, int descriptor);

/* Returns as recv() does. `*descriptor` is the caller's to close, or -1 if none came. */
ssize_t handover_receive(int socket, void *bytes, size_t size, int *descriptor);

#endif
