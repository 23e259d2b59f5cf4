/* What a tournament holds. Only the files of this folder see it. */
#ifndef COMMON_TOURNAMENT_STATE_H
#define COMMON_TOURNAMENT_STATE_H

#include "common/tournament/types.h"
#include "common/util/base.h"

struct entrant_state {
    struct entrant_record record;
    int32_t due;              /* the id of their match that is due, or 0 */
    int32_t round_difference; /* rounds won less rounds lost, in decided matches */
    int32_t withdrawal;       /* higher for those who withdrew later; 0 unless withdrawn */
};

/* One entrant's matches in a round robin or a group. */
struct schedule {
    int32_t ids[ENTRANTS_MAX - 1]; /* in the order of play */
    int32_t count;
    int32_t done; /* so many at the start are known to be decided */
};

struct tournament {
    struct tournament_rules rules;
    struct entrant_state entrants[ENTRANTS_MAX];
    int32_t entrant_count, withdrawal_count;
    struct pairing *matches; /* by id, less one */
    int32_t match_count, decided_count;
    int32_t table_match_count;  /* the first so many are a round robin's, or the groups' */
    struct schedule *schedules; /* of those, by entrant; or NULL */
    bool open;                  /* an arena that may still get more matches */
    void *format_state;         /* one allocation, which the format makes when it starts */
    size_t format_state_size;
};

static inline void *state_alloc(struct tournament *tournament, size_t size)
{
    tournament->format_state_size = size;
    tournament->format_state = must_alloc(1, size);
    return tournament->format_state;
}

static inline bool state_is_over(const struct tournament *tournament)
{
    return !tournament->open && tournament->decided_count == tournament->match_count;
}

#endif
