/* Boards on the wire: finding what changed in a view, writing that, and applying it.
 *
 * Every value is absolute. A sender therefore needs no copy of what each receiver holds: it adds
 * up which parts changed since it last sent, and writes those parts of the newest view. */
#ifndef PROTOCOL_WIRE_BOARD_H
#define PROTOCOL_WIRE_BOARD_H

#include "common/view.h"
#include "protocol/schema/schema.h"

/* Which parts of a view differ. Zero: none. */
struct changes {
    uint64_t rows;  /* bit y */
    uint32_t parts; /* bit i: row i of the table of parts in board.c */
};

/* How a board is to be written. */
struct board_heading {
    int32_t id;
    bool full;        /* the receiver forgets the board first; every part follows */
    bool summary;     /* without the falling piece, hold and previews */
    bool packed;      /* without `full`: the rows and the piece are in their short form */
    const char *name; /* with `full`; may be NULL */
    int32_t team;     /* with `full` */
};

/* A board as it was received. `heading.summary` is known only with `heading.full`. */
struct board_patch {
    struct board_heading heading;
    struct changes changes;
    struct view values; /* meaningful only where `changes` says */
};

/* A list item for `struct board_patch`. */
extern const struct field board_item;

struct changes board_diff(const struct view *before, const struct view *after);

static inline bool changes_any(struct changes changes)
{
    return changes.rows || changes.parts;
}

static inline struct changes changes_union(struct changes a, struct changes b)
{
    return (struct changes){.rows = a.rows | b.rows, .parts = a.parts | b.parts};
}

/* The changes that a summary shows. */
struct changes changes_in_summary(struct changes changes);

/* Appends one board's object. With `heading->full`, `changes` is ignored. */
void board_encode(const struct board_heading *heading, const struct view *view,
                  struct changes changes, struct buffer *out);

void board_apply(const struct board_patch *patch, struct view *view);

#endif
