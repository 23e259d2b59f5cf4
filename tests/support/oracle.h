/* Boards rebuilt from the text of frames by docs/protocol.md alone. It calls nothing in the
 * product, so a mistake that the product's encoder and decoder share cannot hide from it. */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <stddef.h>
#include <stdint.h>

#include "common/view.h"
#include "tests/support/test.h"

/* Zero: no boards. */
struct oracle {
    struct oracle_board *boards;
    int board_count;
};

/* Applies a `frame` message. Fails the test if it breaks the protocol. */
void oracle_take_frame(struct oracle *oracle, const char *line, size_t length);

/* Forgets every board, and releases the memory. */
void oracle_clear(struct oracle *oracle);

/* NULL if the board `id` shows `view`, or its summary if it came as one. Otherwise says which field
 * differs, in text that is valid until the next call. */
const char *oracle_difference(const struct oracle *oracle, int32_t id, const struct view *view);

#define oracle_assert_shows(oracle, id, view)                                                      \
    do {                                                                                           \
        const char *difference_ = oracle_difference(oracle, id, view);                             \
        ck_assert_msg(!difference_, "%s, against %s", difference_, #view);                         \
    } while (0)

#endif
