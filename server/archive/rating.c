#include "server/archive/rating.h"

#include <math.h>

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
        const double scored =
            (1 + (self->place < other->place) - (self->place > other->place)) / 2.0;
        surprise += scored - expected;
        opponents++;
    }
    return opponents ? RATING_K * surprise / opponents : 0;
}
