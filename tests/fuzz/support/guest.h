/* The far end of one of a fuzzed server's connections. It requires that all it is sent is fit for
 * the real client's model, and within what this connection may know. */
#ifndef TESTS_FUZZ_SUPPORT_GUEST_H
#define TESTS_FUZZ_SUPPORT_GUEST_H

#include "client/model/model.h"
#include "protocol/wire/request.h"
#include "tests/fuzz/support/wire.h"
#include "tests/support/oracle.h"

/* Start zeroed. */
struct guest {
    struct wire wire;
    bool connected;
    struct model model;
    struct oracle boards, side_boards;
    bool dismissed; /* by a fatal error */
    bool garbled;   /* it has sent bytes that its transport may take as a goodbye */

    /* These outlast a connection. */
    void (*overhear)(const struct guest *guest, const struct reply *reply, const char *line);
    bool may_know_secret; /* it has sent what may be a password, a token or a key */
    char token[TOKEN_BYTES_MAX + 1];
    char replay[NAME_BYTES_MAX + 1]; /* the newest that was listed */
};

/* Forgets all that came on its connection. The wire must have been cut. */
void guest_disconnect(struct guest *guest);

void guest_say(struct guest *guest, const char *bytes, size_t length);
void guest_request(struct guest *guest, struct request request);

/* Takes in what has come, and returns its size. No line but its own `welcome` may hold the token
 * of any of `all`. */
size_t guest_listen(struct guest *guest, const struct guest *all, int count);

#endif
