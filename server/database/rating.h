/* Elo ratings for a round of any size. Each player is scored against each opponent as if they had
 * played a game, and those changes are averaged, so a round of 100 moves a rating no further than
 * a duel does. */
#ifndef SERVER_DATABASE_RATING_H
#define SERVER_DATABASE_RATING_H

#include <stdint.h>

enum {
    RATING_START = 1500,
    RATING_K = 32,
};

struct rated {
    double rating;
    int32_t place;
    int32_t team; /* 0: none. Team-mates are not opponents. */
};

/* The change for `players[who]`. */
double rating_change(const struct rated *players, int count, int who);

#endif
