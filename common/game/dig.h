/* The garbage of a mode that digs. The lowest rows of the field are the top of a pile, which rises
 * as they are cleared. A seed always gives the same pile, and no row has the hole of the last. */
#ifndef COMMON_GAME_DIG_H
#define COMMON_GAME_DIG_H

#include "common/game/board.h"

enum {
    DIG_ROWS_SHOWN = 10 /* on the field at a time */
};

/* A zeroed one has no rows. */
struct dig {
    uint32_t seed;
    int16_t left; /* not yet cleared */
    int8_t shown; /* how many of those are on the field */
    int8_t hole;  /* of the lowest row shown */
};

struct dig dig_start(uint64_t seed, int rows);

/* Takes note of the rows that a lock has cleared. */
void dig_clear(struct dig *dig, uint64_t cleared_rows);

/* Raises rows until the field has its share, or the pile is used up. */
void dig_refill(struct dig *dig, struct board *board);

#endif
