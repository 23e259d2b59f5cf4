/* What a board shows, as plain data: the rules fill it in, the wire carries it, clients draw it. */
#ifndef COMMON_VIEW_H
#define COMMON_VIEW_H

#include "common/action.h"
#include "common/shape.h"

enum {
    PREVIEWS_MAX = 5
};

/* A locked cell is one of these, or its kind's letter. */
enum {
    CELL_EMPTY = '.',
    CELL_GARBAGE = 'G',
    CELL_SOLID = '#', /* unclearable */
};

enum surprise {
    SURPRISE_NONE,
    SURPRISE_SWEEP,
    SURPRISE_SHIELD,
    SURPRISE_SLOW,
    SURPRISE_LONG,
    SURPRISE_DOUBLE,
    SURPRISE_STORM,
    SURPRISE_COUNT
};

extern const char *const surprise_names[];

struct view {
    char cells[FIELD_HEIGHT][FIELD_WIDTH]; /* [y][x], without the falling piece */
    struct piece piece;
    int16_t ghost; /* the centre's y on landing */
    struct shape next[PREVIEWS_MAX];
    struct shape hold;
    uint8_t next_count;
    bool has_piece;
    bool has_hold;
    bool hold_used; /* hold is spent until this piece locks */
    bool alive;     /* false once topped out or forfeited */

    int32_t pending; /* rows of garbage queued */
    int32_t ripe;    /* how many of those rise at the next lock that clears nothing */
    int32_t charge;  /* rows that breaking the chain would send */
    int32_t score, lines, level, pieces, attack;
    int32_t garbage_left; /* rows still to dig through, on the field and below it */
    int32_t knockouts;
    int32_t place;  /* 0 until it is settled */
    int32_t ended;  /* the tick at which this board stopped playing; 0 while it plays */
    int32_t target; /* the id of the player whom the next attack goes to, or 0 */
    enum target_mode target_mode;
    int32_t help; /* the percentage that its clears are worth; 0 if it has no help */

    /* In a party, where `score` is its points. */
    int32_t team_score;
    int32_t health, health_max; /* of the boss, on its own board */
    int32_t rescuer;            /* the id of a team-mate who has just dug it out, or 0 */
    enum surprise surprise;     /* that it has, or has just had */
    bool resting;               /* after a top-out: its piece does not move yet */
};

/* Writes a piece into the cells, and takes out the rows that are named. */
void cells_lock(char cells[FIELD_HEIGHT][FIELD_WIDTH], struct piece piece, uint64_t rows);

/* An empty field with nothing in play. */
void view_clear(struct view *view);

/* Rows from the bottom up to the highest locked cell. */
int view_height(const struct view *view);

/* Bit y is set for each row that the piece or its ghost is in. */
uint64_t view_piece_rows(const struct view *view);

#endif
