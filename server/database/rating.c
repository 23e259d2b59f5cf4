#include "server/database/rating.h"

#include <math.h>

static double score_against(const struct rated *self, const struct rated *other)
{
    if (self->place == other->place) {
        return 0.5;
    }
    return self->place < other->place ? 1 : 0;
}

double rating_change(const struct rated *players, int count, int who)
{
    const struct rated *self = &players[who];
    double surprise = 0;
    int opponents = 0;
    for (int i = 0; i < count; i++) {
        const struct rated *other = &players[i];
        if (i == who || (self->team != 0 && self->team == other->team)) {
            continue;
        }
        const double expected = 1 / (1 + pow(10, (other->rating - self->rating) / 400));
        surprise += score_against(self, other) - expected;
        opponents++;
    }
    return opponents ? (double)RATING_K * surprise / opponents : 0;
}
