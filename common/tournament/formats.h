/* What differs between the formats. */
#ifndef COMMON_TOURNAMENT_FORMATS_H
#define COMMON_TOURNAMENT_FORMATS_H

#include "common/tournament/state.h"

/* How one entrant is doing. */
struct rank_entry {
    int32_t entrant;
    int32_t tier; /* compared before the merits, and less is better */
    int32_t group_place;
    int32_t merits[1 + TIE_BREAKS_MAX]; /* compared in turn, and more is better; the seed breaks
                                           what ties remain */

    /* Only a format that eliminates fills these in. Otherwise the order gives the places, and the
     * end of the tournament settles them. */
    int32_t place; /* until it is settled, the best that is still possible */
    bool settled;
};

struct format {
    /* Makes the matches that are known at the start. */
    void (*start)(struct tournament *tournament);

    /* Each of these three acts on what has just been recorded. */
    void (*after_result)(struct tournament *tournament, const struct pairing *match);
    void (*after_correction)(struct tournament *tournament, const struct pairing *match);
    void (*after_withdrawal)(struct tournament *tournament, int32_t entrant);

    /* Fills in each entrant's entry, at the entrant's number. */
    void (*assess)(const struct tournament *tournament, struct rank_entry *entries);

    struct words (*stage)(const struct tournament *tournament, const struct pairing *match);

    /* Results decide who plays in later matches, and a place is settled on going out. */
    bool eliminates;
};

extern const struct format elimination_format;
extern const struct format round_robin_format;
extern const struct format arena_format;
extern const struct format swiss_format;
extern const struct format groups_format;

/* What groups take from the other formats. The first adds a round robin for each group; the second
 * carries the bracket's entrants and results through it. */
void round_robin_add_matches(struct tournament *tournament, enum bracket bracket);
void elimination_update(struct tournament *tournament);

const struct format *format_of(const struct tournament *tournament);

#endif
