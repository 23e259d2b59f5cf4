/* A resume token kept on disk, so that a restarted client gets its seat back. Each belongs to one
 * server's key and one name. Its file is private, and locked for as long as a client holds it, so
 * two running clients never share one. If no file can be made, the token is kept in memory alone.
 */
#ifndef CLIENT_NET_SEAT_TOKEN_H
#define CLIENT_NET_SEAT_TOKEN_H

#include "common/limits.h"
#include "common/os/paths.h"

enum {
    SEAT_TOKEN_FILES_MAX = 16 /* for one server and name */
};

/* A zeroed one has no token and no file. */
struct seat_token {
    char token[TOKEN_BYTES_MAX + 1]; /* "" for none */
    bool on_disk;
    int descriptor;
    char path[PATH_SIZE];
};

/* Takes a file that no running client holds, one with a token if there is any. */
void seat_token_claim(struct seat_token *seat, const char *server_key, const char *name);

/* Replaces the token. "" says that there is no seat to come back to. */
void seat_token_store(struct seat_token *seat, const char *token);

/* Lets go of the file, and removes it if it holds no token. */
void seat_token_release(struct seat_token *seat);

#endif
