/* Automatic help. A player's *form* is how many points a minute they have been making unhelped, or
 * 0 while that is unknown. Their *worth* is the percentage of those that they are then given. */
#ifndef COMMON_HELP_H
#define COMMON_HELP_H

#include "common/settings.h"

enum {
    WORTH_USUAL = 100,
    WORTH_MAX = 2000,
    FORM_MAX = 100 * 1000,
};

/* The form that follows a round which was played at that rate. A rate of 0 says nothing. */
int32_t help_learn(int32_t form, int32_t rate);

/* The form that help brings players near to. `best` is the highest among the round's. */
int32_t help_aim(const struct settings *settings, int32_t best);

/* `rate` is the player's so far in this round. */
int32_t help_worth(int32_t aim, int32_t form, int32_t rate);

/* What a worth comes to in play, as percentages of the usual. */
struct help {
    int32_t attack;
    int32_t garbage;  /* that is taken */
    int32_t row_time; /* for a piece to fall */
};

struct help help_of(int32_t worth);

#endif
