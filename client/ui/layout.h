/* Where a round's boards go, as a pure function of the room there is and how many there are. The
 * main board, of rank 0, is full size, or double where the rest still fit beside it. They get the
 * largest size at which all fit, the first of them one size more if there is room, and past that
 * they are paged. */
#ifndef CLIENT_UI_LAYOUT_H
#define CLIENT_UI_LAYOUT_H

#include "client/ui/canvas.h"
#include "common/limits.h"

enum board_size {
    SIZE_GIANT, /* these three are the next three at double size */
    SIZE_GIANT_SLIM,
    SIZE_GIANT_BARE,
    SIZE_FULL,  /* full size, two columns a cell, with a panel on each side */
    SIZE_SLIM,  /* full size with one panel */
    SIZE_BARE,  /* full size with none */
    SIZE_HALF,  /* two cells a character, with a line of figures */
    SIZE_SQUAT, /* the same without that line */
    SIZE_THUMB, /* eight cells a character */
    SIZE_COUNT
};

struct slot {
    struct rect box;
    enum board_size size;
    int rank;
    int headroom; /* free rows above the box, in which a new piece may show */
};

struct layout_request {
    struct rect area;
    int boards;
    int page;      /* from 0; it goes round */
    bool watching; /* the main board is not our own */
    bool picked;   /* a watcher has chosen it, so it stands out even among few */
};

struct layout {
    struct slot slots[ROOM_PLAYERS_MAX]; /* by rank */
    int count;
    int page, pages;
    int front;         /* how many ranks after the main one are better placed than the others */
    bool even;         /* all boards are alike, and none is the main one */
    struct rect spare; /* free room under the main board */
};

void layout_make(struct layout *layout, const struct layout_request *request);

/* Whether boards are larger, or on fewer pages, than in `other`. Neither may be empty. */
bool layout_is_roomier(const struct layout *layout, const struct layout *other);

/* The columns and rows that a board of this size takes, at (0, 0). */
struct rect layout_extent(enum board_size size);

/* A slot by itself, in the middle of `area`. */
struct slot layout_lone_slot(enum board_size size, struct rect area);

#endif
