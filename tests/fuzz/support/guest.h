/* The far end of one of a fuzzed server's connections. It requires that all it is sent is fit for
 * the real client's model, and within what this connection may know. */
#ifndef TESTS_FUZZ_SUPPORT_GUEST_H
#define TESTS_FUZZ_SUPPORT_GUEST_H

#include "common/util/framing.h"
#include "protocol/message.h"

/* Start zeroed. */
struct guest {
    struct model *model; /* NULL unless it is connected */
    int fd;
    struct framing framing;
    bool stalled;
    bool dismissed;       /* by a fatal error */
    bool may_know_secret; /* it has sent what may be a password or a token */
    /* These outlast a connection. */
    char token[TOKEN_BYTES_MAX + 1];
    char replay[NAME_BYTES_MAX + 1]; /* the newest that was listed */
};

/* Takes over a non-blocking socket. */
void guest_open(struct guest *guest, int fd);
void guest_close(struct guest *guest);

/* What the socket has no room for is lost. */
void guest_send(struct guest *guest, const char *bytes, size_t length);

/* Takes in what has come, and returns whether anything had. No line but its own `welcome` may hold
 * the token of any of `all`. */
bool guest_read(struct guest *guest, const struct guest *all, int count);

/* A board as rebuilt from frames, or NULL. */
const struct view *guest_view(const struct guest *guest, int32_t id);

#endif
