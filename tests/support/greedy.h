/* A cheap player for load: it sees only a view, drops each piece where it fits best, and keeps the
 * right-hand column open while it safely can, so that it clears several lines at a time. */
#ifndef TESTS_SUPPORT_GREEDY_H
#define TESTS_SUPPORT_GREEDY_H

#include "common/view.h"

/* Start zeroed, apart from `daring`. */
struct greedy {
    int daring; /* extra rows of height that it risks for a bigger clear */
    bool planned;
    int32_t pieces; /* locked when the plan was made */
    int moves;      /* since then */
    struct piece goal;
};

/* The next step towards its goal. The view must have a piece. */
enum action greedy_next(struct greedy *greedy, const struct view *view);

#endif
