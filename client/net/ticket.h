/* A resume token kept on disk, so that a restarted client gets its seat back. A ticket belongs to
 * one server and one name. Its file is private, and locked for as long as a client holds it, so
 * two running clients never share one. Where the disk refuses, a ticket works without a file. */
#ifndef CLIENT_NET_TICKET_H
#define CLIENT_NET_TICKET_H

#include "common/limits.h"
#include "common/os/address.h"
#include "common/os/paths.h"

enum {
    TICKETS_MAX = 16 /* for one server and name */
};

/* A zeroed ticket has no token and no file. */
struct ticket {
    char token[TOKEN_BYTES_MAX + 1]; /* "" for none */
    bool on_disk;
    int descriptor;
    char path[PATH_SIZE];
};

/* Takes a ticket that no running client holds, one with a token if there is any. */
void ticket_claim(struct ticket *ticket, const struct address *server, const char *name);

/* Replaces the token. "" says that there is no seat to come back to. */
void ticket_store(struct ticket *ticket, const char *token);

/* Lets go of the file, and removes it if it holds no token. */
void ticket_release(struct ticket *ticket);

#endif
