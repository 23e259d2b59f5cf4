/* The rules, matches and records that the functions of tournament.h take and return. */
#ifndef COMMON_TOURNAMENT_TYPES_H
#define COMMON_TOURNAMENT_TYPES_H

#include "common/event_terms.h"

enum {
    NO_ENTRANT = -1,
    STAGE_SIZE = 32,
};

enum pairing_state {
    PAIRING_LATER, /* a player is not known yet, or has another match first */
    PAIRING_DUE,   /* nobody is ever in two of these */
    PAIRING_DECIDED,
};

/* One match. */
struct pairing {
    int32_t id; /* from 1, and never that of another match */
    enum bracket bracket;
    int32_t round, number; /* from 1; byes have numbers too */
    int32_t group;         /* from 1, or 0 */
    int32_t first_to;
    int32_t column, slots; /* in an elimination's tree: from 1, and how many it has with byes */
    int32_t next;          /* the id of the match that its winner goes to, or 0 */
    enum pairing_state state;
    int32_t players[2]; /* or NO_ENTRANT */
    int32_t wins[2];    /* of rounds */
    int32_t winner;     /* or NO_ENTRANT */
    enum match_award awarded;
};

struct entrant_record {
    int32_t wins, losses; /* of matches */
    int32_t points;       /* in a format that has a table */
    int32_t group;        /* from 1, or 0 */
    int32_t place;        /* from 1, shared by those who tie; 0 until it is settled */
    bool withdrawn;
};

/* One row of the table. */
struct table_row {
    int32_t entrant;
    int32_t tie_breaks[TIE_BREAKS_MAX]; /* in a format that has a table; more is better */
    int32_t group_place;                /* from 1, or 0 */
};

/* What a report would bring about. */
struct consequences {
    int32_t undone[2 * ENTRANTS_MAX]; /* other matches, due or decided, lowest id first */
    int32_t undone_count;
    int32_t champion; /* afterwards, or NO_ENTRANT */
};

struct tournament_rules {
    enum tournament_format format;
    int32_t first_to;        /* round wins that take a match */
    bool bronze;             /* a single elimination of four or more has a match for third place */
    int32_t final_first_to;  /* in an elimination; 0: as any other match */
    int32_t rounds;          /* of a Swiss; 0: as many as it needs */
    int32_t groups, advance; /* how many groups there are, and how many go on from each */
};

#endif
