/* Numbers, pieces and rows as a few characters each, for what is sent most often. */
#ifndef PROTOCOL_WIRE_PACKING_H
#define PROTOCOL_WIRE_PACKING_H

#include "common/shape.h"

enum {
    PACKED_NUMBERS = 64,  /* one character holds a number below this */
    PACKED_NOTHING = '.', /* in place of one that is not told */
    PACKED_PIECE_LENGTH = 5,
    PACKED_ROW_LENGTH = 7,
};

char pack_number(int number);

/* Returns -1 unless the character stands for a number below `limit`. */
int unpack_number(char digit, int limit);

/* A character for each. pack_numbers() writes no NUL, and returns where it stopped. */
char *pack_numbers(const uint8_t *numbers, int count, char *text);
bool unpack_numbers(const char *text, int count, int limit, uint8_t *numbers);

/* Reads the first two characters. */
bool unpack_shape(const char *text, struct shape *shape);

/* These write no NUL. `ghost` is the centre's y on landing. */
void pack_piece(struct piece piece, int ghost, char text[PACKED_PIECE_LENGTH]);
void pack_row(int y, const char cells[FIELD_WIDTH], char text[PACKED_ROW_LENGTH]);

/* Fails unless the piece and its ghost are in the field. */
bool unpack_piece(const char text[PACKED_PIECE_LENGTH], struct piece *piece, int16_t *ghost);

/* Fills in one row of `cells`, and returns its y; or returns -1. */
int unpack_row(const char text[PACKED_ROW_LENGTH], char cells[FIELD_HEIGHT][FIELD_WIDTH]);

#endif
