/* The versions of the protocol, and what a client of each may be sent.
 *
 * A version 1 client exits at the name of a mode or rule set that it does not know. From version 2
 * every set of names is open, so a new name needs no new version. */
#ifndef PROTOCOL_DIALECT_H
#define PROTOCOL_DIALECT_H

#include "protocol/reply.h"

enum {
    PROTOCOL_OLDEST = 1,
    PROTOCOL_VERSION = 2,
};

struct dialect {
    int32_t version;
    /* It may hear of this many rule sets and modes, counted from the start of their enums. */
    int32_t rules_count, mode_count;
    bool goals;  /* it may hear of a goal other than a mode's usual one */
    bool events; /* it is sent tournaments and ratings unasked, and announcements as such */
};

/* What to speak with someone whose highest version is `offered`, or NULL if that is too old. */
const struct dialect *dialect_agree(int32_t offered);

/* Whether the client can be in a room that plays this, or be told that there is one. */
bool dialect_knows(const struct dialect *dialect, enum rules rules, enum mode mode, int32_t goal);

/* Whether the client may be sent this message at all. */
bool dialect_allows(const struct dialect *dialect, const struct reply *reply);

/* As reply_encode(), without any message, best or replay that the client would refuse. */
void dialect_encode(const struct dialect *dialect, const struct reply *reply, struct buffer *out);

#endif
