/* What a drop or a hold would do, as plain data beside a table of moves. In open air a shape moves
 * alike over any stack, so its table over an empty field, its *spawn table*, is sent once. A stack
 * then changes only how high each of that table's landings lies. */
#ifndef COMMON_FORECAST_H
#define COMMON_FORECAST_H

#include "common/moves.h"

enum {
    FLOORS_MAX = 48 /* no spawn table has more landings */
};

/* For each landing of a spawn table, the row on which its lowest cell would come to rest. */
struct floors {
    int32_t count; /* 0 if they are not told */
    uint8_t rows[FLOORS_MAX];
};

enum arrival_cause {
    ARRIVAL_OWN,       /* the piece in play, in place of its table of moves */
    ARRIVAL_HOLD,      /* what a hold brings */
    ARRIVAL_NEXT,      /* what a drop brings */
    ARRIVAL_NEXT_HOLD, /* what a hold brings after that drop */
    ARRIVAL_COUNT,
};

/* A piece in the open air above the stack. */
struct arrival {
    struct shape shape;   /* whose spawn table it follows */
    int32_t depth;        /* as in struct moves */
    struct floors floors; /* on the stack as it is */
    int32_t after_count;
    struct floors after[MOVES_POSES_MAX]; /* once the piece in play has made each of its landings */
};

struct forecast {
    struct arrival arrivals[ARRIVAL_COUNT];
    const struct moves *tables[ARRIVAL_COUNT]; /* spawn tables that the client has yet to get */
    int32_t table_count;

    /* For each landing of the piece in play: bit n if the row n above its lowest cell would go. */
    uint8_t clears[MOVES_POSES_MAX];
    int32_t clear_count;
};

/* Makes the table of moves for a spawn table's piece over those floors. Fails if they are not told,
 * or cannot be true. */
bool forecast_moves(const struct moves *table, const struct floors *floors, int depth,
                    struct moves *moves);

#endif
