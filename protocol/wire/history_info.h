/* A player's finished runs, as the `history` message sums them up. */
#ifndef PROTOCOL_WIRE_HISTORY_INFO_H
#define PROTOCOL_WIRE_HISTORY_INFO_H

#include "common/round.h"
#include "protocol/schema/schema.h"

enum {
    HISTORY_GAMES_MAX = 32,
    HISTORY_POINTS_MAX = 60,
    HISTORY_RECENT_MAX = 10, /* runs that are given whole, and make the recent average */
    HISTORY_NAMES_MAX = 16,
};

/* What a run's result is. Only in the first is less better. */
enum measure {
    MEASURE_TICKS,
    MEASURE_SCORE,
    MEASURE_APM_X10, /* attack a minute, times 10 */
    MEASURE_ACCURACY,
};

/* Some runs in a row: a single one, until there are more than HISTORY_POINTS_MAX in all. */
struct history_point {
    int32_t run;    /* the number of the last of them, from 1 */
    int32_t result; /* their mean */
    int32_t best;   /* of all runs up to there */
};

struct history_run {
    int32_t run;
    const char *ended; /* UTC, as 2026-12-25T19:04:00Z; NULL for a best from before histories */
    int32_t result;
    int32_t score, lines, pieces, attack, ticks;
    struct figures figures;
    bool best; /* it is the best of all */
};

struct history_game {
    const char *rules, *mode; /* names, which may be from a later release */
    int32_t goal;             /* or 0 */
    bool unranked;            /* such runs are kept apart, as they may have been easier */
    enum measure measure;
    int32_t runs;
    int32_t best, average;              /* the average is of the recent runs */
    const char *since;                  /* when the first run with a date ended, or NULL */
    const struct history_point *points; /* oldest first */
    int32_t point_count;
    const struct history_run *recent; /* newest first */
    int32_t recent_count;
};

struct history_info {
    const char *name;
    const struct history_game *games; /* the last played first */
    int32_t game_count;
    const char *const *names; /* that have played here, the last first */
    int32_t name_count;
};

extern const struct field history_game_item;

enum measure measure_of(enum mode mode);

/* Whether `result` beats `other`. */
bool measure_prefers(enum measure measure, int32_t result, int32_t other);

#endif
