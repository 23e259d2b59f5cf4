#include "protocol/wire/packing.h"

#include <string.h>

enum {
    AT_X = 2, /* after the shape's name */
    AT_Y,
    AT_GHOST,
};

static const char digits[PACKED_NUMBERS + 1] =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";

/* A row is one decimal number, whose digits are its cells' places in this list. */
static const char cell_digits[] = ".IOTJLSZG#";

char pack_number(int number)
{
    return digits[number];
}

int unpack_number(char digit, int limit)
{
    const char *found = memchr(digits, digit, (size_t)limit);
    return found ? (int)(found - digits) : -1;
}

char *pack_numbers(const uint8_t *numbers, int count, char *text)
{
    for (int i = 0; i < count; i++) {
        text[i] = pack_number(numbers[i]);
    }
    return text + count;
}

bool unpack_numbers(const char *text, int count, int limit, uint8_t *numbers)
{
    for (int i = 0; i < count; i++) {
        const int number = unpack_number(text[i], limit);
        if (number < 0) {
            return false;
        }
        numbers[i] = (uint8_t)number;
    }
    return true;
}

bool unpack_shape(const char *text, struct shape *shape)
{
    return shape_parse((const char[]){text[0], text[1], '\0'}, shape);
}

void pack_piece(struct piece piece, int ghost, char text[PACKED_PIECE_LENGTH])
{
    memcpy(text, shape_name(piece.shape), AT_X);
    text[AT_X] = pack_number(piece.x);
    text[AT_Y] = pack_number(piece.y);
    text[AT_GHOST] = pack_number(ghost);
}

bool unpack_piece(const char text[PACKED_PIECE_LENGTH], struct piece *piece, int16_t *ghost)
{
    piece->x = (int16_t)unpack_number(text[AT_X], FIELD_WIDTH);
    piece->y = (int16_t)unpack_number(text[AT_Y], FIELD_HEIGHT);
    *ghost = (int16_t)unpack_number(text[AT_GHOST], FIELD_HEIGHT);
    return piece->x >= 0 && piece->y >= 0 && *ghost >= 0 && unpack_shape(text, &piece->shape) &&
           piece_in_field(*piece) && piece_in_field((struct piece){piece->shape, piece->x, *ghost});
}

void pack_row(int y, const char cells[FIELD_WIDTH], char text[PACKED_ROW_LENGTH])
{
    int64_t number = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        number = number * 10 + (strchr(cell_digits, cells[x]) - cell_digits);
    }
    text[0] = pack_number(y);
    for (int at = PACKED_ROW_LENGTH - 1; at > 0; at--) {
        text[at] = pack_number((int)(number % PACKED_NUMBERS));
        number /= PACKED_NUMBERS;
    }
}

int unpack_row(const char text[PACKED_ROW_LENGTH], char cells[FIELD_HEIGHT][FIELD_WIDTH])
{
    const int y = unpack_number(text[0], FIELD_HEIGHT);
    int64_t number = 0;
    for (int at = 1; at < PACKED_ROW_LENGTH; at++) {
        const int digit = unpack_number(text[at], PACKED_NUMBERS);
        if (y < 0 || digit < 0) {
            return -1;
        }
        number = number * PACKED_NUMBERS + digit;
    }
    for (int x = FIELD_WIDTH - 1; x >= 0; x--) {
        cells[y][x] = cell_digits[number % 10];
        number /= 10;
    }
    return number == 0 ? y : -1;
}
