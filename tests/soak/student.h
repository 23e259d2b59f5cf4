/* Practises from a position: takes a hint, drops a piece and takes it back, a few times over. The
 * game must start with that position's field, and each undo must restore the board exactly. */
#ifndef TESTS_SOAK_STUDENT_H
#define TESTS_SOAK_STUDENT_H

#include "tests/soak/caller.h"

struct student {
    struct caller caller;
    struct settings settings;
    struct buffer before; /* the fumen that an undo must bring back; empty until it is known */
    int undos_left;       /* in this lesson */
    bool busy, begun;     /* a lesson has been asked for; its first frame has come */
};

/* `student` must be zeroed. */
void student_start(struct student *student, struct subject *subject);

/* Starts a lesson, unless one is under way. */
void student_play_on(struct student *student, const char *fumen);

void student_beat(struct student *student);
void student_stop(struct student *student);

#endif
