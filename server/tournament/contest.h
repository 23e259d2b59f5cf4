/* The server's one tournament: its terms, who has entered, and the pairing, with names. It changes
 * only by steps, and knows nothing of rooms or the disk. Start zeroed, apart from `people`. */
#ifndef SERVER_TOURNAMENT_CONTEST_H
#define SERVER_TOURNAMENT_CONTEST_H

#include "common/tournament/tournament.h"
#include "server/people/person.h"
#include "server/tournament/step.h"

struct entrant {
    struct person *person; /* kept for as long as they are listed */
    int32_t no_shows;      /* in a row */
};

struct won_round {
    int32_t match;
    char replay[NAME_BYTES_MAX + 1]; /* or "" */
};

struct contest {
    struct people *people;
    bool exists;
    bool entries_closed; /* by the organiser */
    char name[NAME_BYTES_MAX + 1];
    struct contest_terms terms;
    /* In the order of entering. From the start, in the pairing's order: by seed. */
    struct entrant entrants[ENTRANTS_MAX];
    int32_t entrant_count;
    int64_t running_ms;         /* its own clock, which stands still in a hold or a stop */
    struct tournament *bracket; /* NULL until the start */
    struct won_round *rounds;   /* in order, with those that a correction has undone */
    int32_t round_count;
};

enum tournament_state contest_state(const struct contest *contest);

/* The entrant whose name looks like this, or NO_ENTRANT. */
int32_t contest_find(const struct contest *contest, const char *name);

/* The other player of the entrant's match, or NO_ENTRANT. */
int32_t contest_opponent(const struct pairing *match, int32_t entrant);

/* NULL for NO_ENTRANT. */
struct person *contest_person(const struct contest *contest, int32_t entrant);
const char *contest_name(const struct contest *contest, int32_t entrant);

/* NULL until it has finished. */
const struct person *contest_champion(const struct contest *contest);

/* Whether the entrant has been withdrawn for missing matches. */
bool contest_is_absent(const struct contest *contest, int32_t entrant);

bool contest_takes_entries(const struct contest *contest);
struct phrase contest_format_name(enum tournament_format format);

/* Whether it is an arena that still pairs people. */
bool contest_is_open_arena(const struct contest *contest);

/* A double forfeit by those who are in that match now. */
struct step contest_forfeit_step(const struct contest *contest, int32_t id);

/* Whether the step can be taken now. */
bool contest_allows(const struct contest *contest, const struct step *step, struct phrase *why);

/* The step must be allowed. `entrant` is whom an entry, a release or a claim is about, or NULL
 * when it comes from an earlier run. */
void contest_take(struct contest *contest, const struct step *step, struct person *entrant);

/* Leaves no tournament, and stops keeping its people. */
void contest_clear(struct contest *contest);

#endif
