/* Well-behaved clients that use one feature over and over beside the storm, and check its answers.
 * Each file says what it requires. */
#ifndef TESTS_SOAK_PART_H
#define TESTS_SOAK_PART_H

#include "tests/soak/subject.h"

enum {
    STEADY_ENTRANTS = 4 /* who are in every tournament */
};

struct part {
    /* Connects, and returns the state that the other two are given. */
    void *(*start)(struct subject *subject, uint64_t seed);
    void (*beat)(void *state);
    /* Disconnects, and frees the state. */
    void (*stop)(void *state);
};

extern const struct part organiser_part, entrants_part, projector_part, racer_part, reviewer_part,
    visitors_part, ssh_guests_part;

#endif
