#include "common/event_terms.h"

#include "common/language.h"

const char *const format_names[] = {"single", "double", "round_robin", "arena",
                                    "swiss",  "groups", NULL};
const char *const tournament_state_names[] = {"none", N_("open"), N_("running"), N_("finished"),
                                              NULL};
const char *const bracket_names[] = {"winners", "losers", "final", "bronze", "round_robin",
                                     "arena",   "swiss",  "group", NULL};
const char *const award_names[] = {"none",       "ruling",         "no_show", "withdrawal",
                                   "correction", "double_forfeit", NULL};
const char *const seeding_names[] = {"rating", "random", "entry", NULL};
