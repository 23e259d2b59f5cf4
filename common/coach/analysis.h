/* One player's round, placement by placement. It takes the decisions from a match that is played
 * again, and then a judgement of each, which may be made on any thread. */
#ifndef COMMON_COACH_ANALYSIS_H
#define COMMON_COACH_ANALYSIS_H

#include "common/coach/judgement.h"

enum {
    ANALYSIS_PIECES_MAX = 2000, /* of one player; later ones are only counted */
    MISTAKES_MAX = 5,
};

/* Accuracy is by one standard for everyone in a mode, so that it can be compared. Advice is by one
 * that suits the player. */
struct standards {
    enum standard accuracy, advice;
};

struct assessment {
    struct judgement accuracy, advice;
};

struct analysis {
    struct lock_watcher watcher;
    struct decision *decisions;
    struct assessment *assessments;
    int32_t count;    /* of decisions */
    int32_t assessed; /* how many of those have an assessment */
    int32_t pieces;   /* that the player locked, which may be more */
    int32_t spins, tucks;
    bool is_race;
};

/* The match must be at its start. The analysis must then stay where it is while the match runs. */
void analysis_begin(struct analysis *analysis, struct match *match, int seat);
void analysis_free(struct analysis *analysis);

/* These two are for once the match has been played. Decisions may be assessed in any order. */
struct standards analysis_standards(const struct analysis *analysis);
void analysis_add(struct analysis *analysis, int index, struct assessment assessment);

struct assessment assessment_of(const struct decision *decision, struct standards standards);

/* Assesses them all, here and now. */
void analysis_complete(struct analysis *analysis);

/* Of what has been assessed: from 0 to 100; and the indexes of the worst, the worst first. */
int32_t analysis_accuracy(const struct analysis *analysis);
int analysis_mistakes(const struct analysis *analysis, int32_t indexes[MISTAKES_MAX]);

#endif
