/* One change to a tournament, and its line in the journal. A tournament is nothing but its steps
 * taken in order, so a step holds all that was decided by chance or by the clock.
 * docs/formats.md describes the lines. */
#ifndef SERVER_EVENT_STEP_H
#define SERVER_EVENT_STEP_H

#include "protocol/reply.h"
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
    STEP_TYPE_COUNT
};

/* What the organiser chose. */
struct contest_terms {
    uint64_t key; /* random: tells this tournament from any other */
    enum tournament_format format;
    struct settings settings;
    bool bronze;
    int32_t minutes;
    int32_t no_show; /* seconds */
};

struct step {
    enum step_type type;
    int32_t second;   /* of the tournament's running time */
    const char *name; /* of the tournament, the entrant, or a match's winner */
    int32_t match;
    union {
        struct contest_terms create;
        struct {
            enum proof proof;
            const char *identity; /* its hash */
            uint64_t asked;       /* the likeness of the name that they asked for */
            int32_t level;        /* of a bot, or 0 */
        } enter;
        struct {
            const char *const *seeds; /* names, the best first */
            int32_t count;
        } start;
        struct {
            const char *other;
        } pair;
    };
    struct message_memory memory;
};

/* Appends the line and its ending. */
void step_encode(const struct step *step, struct buffer *out);

/* A NUL must follow the line. Call step_free() whatever the outcome. */
bool step_decode(const char *line, size_t length, struct step *step, struct failure *why);
void step_free(struct step *step);

#endif
