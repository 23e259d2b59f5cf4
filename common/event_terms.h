/* The words for a tournament, as both programs know them. The pairing itself is in
 * common/tournament/, which only the server has. */
#ifndef COMMON_EVENT_TERMS_H
#define COMMON_EVENT_TERMS_H

#include "common/util/base.h"

enum {
    ENTRANTS_MIN = 2,
    ENTRANTS_MAX = 256,
    GROUPS_MAX = ENTRANTS_MAX / ENTRANTS_MIN,
    SWISS_ROUNDS_MAX = 20,
    TIE_BREAKS_MAX = 2,
    TOURNAMENT_NAME_COLUMNS_MAX = 32,
    ARENA_MINUTES_DEFAULT = 20,
    ARENA_MINUTES_MAX = 12 * 60,
    NO_SHOW_SECONDS_DEFAULT = 120,
    NO_SHOW_SECONDS_MAX = 3600,
};

enum tournament_format {
    FORMAT_SINGLE,
    FORMAT_DOUBLE,
    FORMAT_ROUND_ROBIN,
    FORMAT_ARENA,
    FORMAT_SWISS,
    FORMAT_GROUPS, /* and then a single elimination */
    FORMAT_COUNT
};

enum tournament_state {
    TOURNAMENT_NONE,
    TOURNAMENT_OPEN, /* for entries */
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
};

/* The part of a tournament that a match is in. */
enum bracket {
    BRACKET_WINNERS, /* all of a single elimination but its bronze match */
    BRACKET_LOSERS,
    BRACKET_FINAL, /* of a double elimination; round 2 is played if the losers' champion wins */
    BRACKET_BRONZE,
    BRACKET_ROUND_ROBIN,
    BRACKET_ARENA,
    BRACKET_SWISS,
    BRACKET_GROUP,
};

/* How a match was decided, if not by its rounds. */
enum match_award {
    AWARD_NONE,
    AWARD_RULING, /* the organiser's, or the referee's after draws */
    AWARD_NO_SHOW,
    AWARD_WITHDRAWAL,
    AWARD_CORRECTION,
    AWARD_DOUBLE_FORFEIT, /* it has no winner */
};

enum seeding {
    SEEDING_RATING,
    SEEDING_RANDOM,
    SEEDING_ENTRY,
};

/* Name tables, as spelled on the wire and in files. */
extern const char *const format_names[];
extern const char *const tournament_state_names[];
extern const char *const bracket_names[];
extern const char *const award_names[];
extern const char *const seeding_names[];

#endif
