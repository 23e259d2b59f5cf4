/* libssh, without its oldest names, one of which is also ours: buffer_free. */
#ifndef SERVER_SSH_LIBSSH_H
#define SERVER_SSH_LIBSSH_H

#define LIBSSH_LEGACY_0_4

#include <libssh/callbacks.h>
#include <libssh/libssh.h>
#include <libssh/server.h>

#endif
