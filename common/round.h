/* The words for a round: who sits in it, what happens in it and how it ends. Players are named by
 * id, which is never 0. */
#ifndef COMMON_ROUND_H
#define COMMON_ROUND_H

#include "common/limits.h"
#include "common/phrase.h"
#include "common/settings.h"

/* Rises whenever a change to the rules would alter the outcome of a recorded round. */
enum {
    RULES_VERSION = 1
};

struct seat {
    int32_t id;
    int32_t team;     /* 1 to TEAMS_MAX; 0: a side of their own */
    int32_t handicap; /* percent of incoming garbage that is discarded */
    int32_t form;     /* as in help.h; 0 in a round without help */
    int32_t wins;     /* in the series so far; the rules take no notice */
    bool bot;
    char name[NAME_BYTES_MAX + 1];
};

/* All that a round depends on, apart from its commands. */
struct setup {
    int32_t rules_version; /* RULES_VERSION, or an older one that a replay names */
    struct settings settings;
    uint64_t seed;
    const struct seat *seats;
    int32_t seat_count; /* 1 to ROOM_PLAYERS_MAX */
};

/* Whether a seat is the boss's. */
bool setup_is_boss(const struct setup *setup, int seat);

enum spin {
    SPIN_NONE,
    SPIN_MINI,
    SPIN_FULL
};

enum event_type {
    EVENT_CLEAR,   /* a lock that cleared lines or was a spin */
    EVENT_ATTACK,  /* rows were queued on `other` */
    EVENT_GARBAGE, /* rows rose, garbage or unclearable */
    EVENT_OUT,     /* `other` has the credit, or is 0 */
    EVENT_WIPE,    /* a board topped out, and was cleared; `other` as for EVENT_OUT */
    EVENT_TYPE_COUNT
};

/* For display only: no event is needed to rebuild a board. */
struct event {
    enum event_type type;
    int32_t id;
    int32_t other;
    int32_t rows;     /* cleared, queued or risen */
    uint32_t cleared; /* EVENT_CLEAR: bit y is set for each full row under 31, before removal */
    enum spin spin;
    int32_t piece; /* that spun: an index of spun_names */
    int32_t combo;
    int32_t b2b_count; /* how many back-to-back clears in a row this makes; 0 if it is not one */
    bool b2b;
    bool all_clear;
    bool forfeit; /* EVENT_OUT: left or timed out, rather than topped out */
};

enum end_reason {
    END_LAST_STANDING,
    END_DRAW,
    END_GOAL,
    END_TOPPED_OUT,
    END_ABORTED,
};

enum {
    SPLITS_MAX = 10,
    COURSE_SPANS_MAX = 64,
};

/* How well a board was played. The rules count these, and take no notice of them. */
struct figures {
    int32_t keys; /* presses; 0 from a release that does not count them */
    int32_t finesse_faults;
    int32_t quads, t_spins;
    int32_t longest_combo;      /* as in struct event */
    int32_t splits[SPLITS_MAX]; /* the tick at which each tenth of the goal was reached */
    int32_t split_count;
};

/* A sentence with one value. A zeroed one says nothing. */
struct praise {
    enum sentence sentence;
    int32_t value;
};

/* One player's line in a round's ranking. */
struct placing {
    int32_t id;
    const char *name;
    int32_t place; /* from 1; shared by players who tie */
    int32_t score, lines, pieces, attack, knockouts;
    int32_t ticks; /* how long their board was in play */
    struct figures figures;
    int32_t received, dug; /* rows of garbage that rose, and that were cleared */
    /* After a duel, for each of its equal spans of time: the highest that the stack was, and the
     * rows of attack made. */
    const int32_t *heights, *attacks;
    int32_t height_count, attack_count;
    int32_t rate;         /* in a battle, as help_learn() takes it */
    int32_t team_score;   /* in a party */
    struct praise praise; /* likewise */
    bool won;
    bool finished; /* reached the mode's goal */
    bool forfeit;
};

/* The seat of the player with this id, or -1. */
int setup_find_seat(const struct setup *setup, int32_t id);

/* Name tables, as spelled on the wire. */
extern const char *const spin_names[];
extern const char *const spun_names[]; /* T comes first, as an event need not name it */
extern const char *const event_type_names[];
extern const char *const end_reason_names[];

#endif
