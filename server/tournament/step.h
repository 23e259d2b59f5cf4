/* One change to a tournament, and its line in the journal. A tournament is nothing but its steps
 * taken in order, so a step holds all that was decided by chance or by the clock.
 * docs/formats.md describes the lines. */
#ifndef SERVER_TOURNAMENT_STEP_H
#define SERVER_TOURNAMENT_STEP_H

#include "common/tournament/types.h"
#include "protocol/wire/reply.h"
#include "server/support/identity.h"

enum step_type {
    STEP_CREATE,
    STEP_ENTER,
    STEP_WITHDRAW,
    STEP_START,
    STEP_WIN, /* of one round */
    STEP_REPORT,
    STEP_NO_SHOW,
    STEP_PAIR,
    STEP_CLOSE, /* an arena's time is up */
    STEP_CANCEL,
    STEP_RELEASE, /* an entrant's place is for whoever next asks for their name */
    STEP_CLAIM,   /* and somebody has */
    STEP_STAMP,   /* changes nothing, but keeps `second` and `held` */
    STEP_ENTRIES, /* are closed, or opened again */
    STEP_FORFEIT, /* by both players of a match */
    STEP_TYPE_COUNT
};

/* What the organiser chose. */
struct contest_terms {
    uint64_t key;                  /* random: tells this tournament from any other */
    struct tournament_rules rules; /* its `first_to` is that of the settings */
    struct settings settings;
    int32_t minutes;
    int32_t no_show; /* seconds */
};

/* Other steps may be taken between the making of one and its turn. So it names the tournament and
 * the two players that it was meant for, and is refused if they are no longer the same. */
struct step {
    enum step_type type;
    uint64_t key;       /* of the tournament, or 0 for any */
    int32_t second;     /* of the tournament's running time */
    bool held;          /* all starts were, at that time */
    const char *name;   /* of the tournament, the entrant, or a match's winner */
    const char *other;  /* their opponent, or NULL for any */
    const char *replay; /* of a round that was won, or NULL */
    int32_t match;
    struct maybe
        side; /* the winner's in that match: a correction can bring the same two together afresh */
    bool attended; /* the winner of an awarded match came to it */
    union {
        struct contest_terms create;
        bool closed; /* entries */
        struct {
            struct person_key key;
            int32_t level; /* of a bot, or 0 */
        } enter;           /* and a claim */
        struct {
            const char *const *seeds; /* names, the best first */
            int32_t count;
        } start;
    };
    struct message_memory memory;
};

/* Appends the line and its ending. */
void step_encode(const struct step *step, struct buffer *out);

/* A NUL must follow the line. Call step_free() whatever the outcome. */
bool step_decode(const char *line, size_t length, struct step *step, struct failure *why);
void step_free(struct step *step);

#endif
