/* What a simulation has seen from outside the server: what each guest asked for and was told, and
 * how each round really went. The invariants are checked against this alone. There is one logbook,
 * as each seed has a process of its own. */
#ifndef TESTS_FUZZ_SIMULATION_LOGBOOK_H
#define TESTS_FUZZ_SIMULATION_LOGBOOK_H

#include "tests/fuzz/support/stage.h"

enum {
    HOST = STAGE_GUESTS - 1, /* an organiser who is always there, and so hears every announcement */
    NO_SHOW_SECONDS = 10,
    NAMES_MAX = 128,
};

struct visitor {
    const char *name; /* that they ask for */
    int identity;     /* a number that is theirs alone, or 0 for none */
    bool is_organiser;
};

struct logbook {
    struct stage stage;
    struct visitor visitors[STAGE_GUESTS];
    int64_t cue;        /* counts them */
    int64_t earlier_ms; /* that earlier runs of the server lasted */

    /* The host has been told that these are not being saved, and has not seen that end. */
    bool tournament_in_doubt, database_in_doubt;
};

extern struct logbook logbook;

/* A small number for a name. Look-alikes share one. */
int logbook_name(const char *name);

/* The number of the name that a guest now has, or -1. */
int logbook_name_of(int guest);

/* Whether no job is under way and no request is waiting. */
bool logbook_is_idle(void);

/* The invariants. Each may follow what guests send, what they hear, and the server's restarts. */
struct invariant {
    void (*sent)(int guest, const struct request *request);
    void (*heard)(int guest, const struct reply *reply, const char *line);
    void (*cut)(int guest); /* they have dropped their link */
    void (*settled)(void);  /* after each cue */
    void (*stopped)(bool killed);
};

extern const struct invariant fair_matches, lasting_tournament, just_bans, earned_ratings,
    own_names;

/* Each passes its news on to every invariant. */
void logbook_note_cue(const struct cue *cue);
void logbook_note_reply(const struct guest *guest, const struct reply *reply, const char *line);
void logbook_note_settled(void);
void logbook_note_stop(bool killed);

/* From witness.c, for each round of a real room, as soon as it is over. `began` is a cue. */
void fair_matches_note_round(const struct result *result);
void earned_ratings_note_round(const struct setup *setup, const struct result *result,
                               int64_t began);

/* Whether the organiser has asked for a ban on an identity that has had this name. */
bool just_bans_cover(int name);

bool just_bans_await_answer(void);

/* Whether the organiser may have made two guests one member. */
bool own_names_are_shared(void);

/* For a guest who has changed machines. */
void just_bans_forget_identity(int guest);

#endif
