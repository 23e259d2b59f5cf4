/* What a field shows at one moment, tile by tile: its stack, piece, ghost and effects. Every size
 * of board is drawn from one of these. */
#ifndef CLIENT_UI_FIELD_TILES_H
#define CLIENT_UI_FIELD_TILES_H

#include "client/model/boards.h"
#include "client/ui/scene.h"

enum {
    FIELD_TILES_HEIGHT = FIELD_VISIBLE + 3 /* a new piece reaches over the top */
};

struct field_tiles {
    uint8_t tiles[FIELD_TILES_HEIGHT][FIELD_WIDTH]; /* enum tile, [y][x] from the bottom left */
};

struct field_tiles field_tiles_of_board(struct scene *scene, const struct board_state *board,
                                        bool ghost, bool effects);

/* Each draws the visible rows inside `inside`, which must have the size that is named. */

/* 20x20 characters for each unit of `scale`. What lies higher is drawn over up to `above` more
 * rows, without erasing anything. Only the field rows whose bits are in `which` are drawn. */
void field_tiles_draw_full(struct scene *scene, const struct field_tiles *field, struct rect inside,
                           int scale, int above, uint64_t which);

/* The same without the empty cells, so that what has been drawn there shows through. */
void field_tiles_draw_filled(struct scene *scene, const struct field_tiles *field,
                             struct rect inside, int scale);

/* 10x10, and what lies higher over up to `above` more rows, without erasing anything. */
void field_tiles_draw_half(struct scene *scene, const struct field_tiles *field, struct rect inside,
                           int above);

/* 5x5, in one ink: braille, or a bar of the stack's height. */
void field_tiles_draw_thumb(struct scene *scene, const struct field_tiles *field,
                            struct rect inside, enum ink ink);

#endif
