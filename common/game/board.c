#include "common/game/board.h"

#include <string.h>

#include "common/game/rng.h"

void board_clear(struct board *board)
{
    board->grid = (struct grid){0};
    memset(board->cells, CELL_EMPTY, sizeof board->cells);
}

void board_fill(struct board *board, const struct start_board *start)
{
    static const struct start_board empty;
    board_clear(board);
    if (memcmp(start->pairs, empty.pairs, sizeof empty.pairs) == 0) {
        return; /* as it is for every board of a large round */
    }
    for (int from = 0, y = 0; from < START_ROWS; from++) {
        char row[FIELD_WIDTH];
        for (int x = 0; x < FIELD_WIDTH; x++) {
            row[x] = start_board_cell(start, x, from);
        }
        /* A full row is left out, or one piece could clear more lines than the rules can score. */
        if (memchr(row, CELL_EMPTY, sizeof row)) {
            for (int x = 0; x < FIELD_WIDTH; x++) {
                board->cells[y][x] = row[x];
                board->grid.columns[x] |= (uint64_t)(row[x] != CELL_EMPTY) << y;
            }
            y++;
        }
    }
}

uint64_t board_garbage_rows(const struct board *board, int from, int count)
{
    uint64_t rows = 0;
    for (int y = from; y < min_int(from + count, FIELD_HEIGHT); y++) {
        rows |= (uint64_t)(memchr(board->cells[y], CELL_GARBAGE, FIELD_WIDTH) != NULL) << y;
    }
    return rows;
}

uint64_t board_lock(struct board *board, struct piece piece)
{
    const uint64_t full = grid_lock(&board->grid, piece);
    cells_lock(board->cells, piece, full);
    return full;
}

bool board_raise(struct board *board, int hole)
{
    const int y = board->grid.solid;
    memmove(board->cells + y + 1, board->cells + y, (size_t)(FIELD_HEIGHT - 1 - y) * FIELD_WIDTH);
    memset(board->cells[y], hole == NO_HOLE ? CELL_SOLID : CELL_GARBAGE, FIELD_WIDTH);
    if (hole != NO_HOLE) {
        board->cells[y][hole] = CELL_EMPTY;
    }
    return grid_raise(&board->grid, hole);
}

void board_lower(struct board *board)
{
    memmove(board->cells, board->cells + 1, sizeof board->cells - sizeof *board->cells);
    memset(board->cells[FIELD_HEIGHT - 1], CELL_EMPTY, FIELD_WIDTH);
    for (int x = 0; x < FIELD_WIDTH; x++) {
        board->grid.columns[x] >>= 1;
    }
}

uint64_t board_digest(const struct board *board, uint64_t digest)
{
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            digest = DIGEST(digest, board->cells[y][x]);
        }
    }
    return digest;
}
