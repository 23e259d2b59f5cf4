#include "common/start.h"

#include <ctype.h>
#include <string.h>

#include "common/language.h"

static const char cell_codes[] = ".IOTJLSZG";

char start_board_cell(const struct start_board *board, int x, int y)
{
    return cell_codes[board->pairs[y][x / 2] >> (x % 2 * 4) & 0xf];
}

void start_board_set(struct start_board *board, int x, int y, char cell)
{
    const long code = strchr(cell_codes, cell == CELL_SOLID ? CELL_GARBAGE : cell) - cell_codes;
    const int shift = x % 2 * 4;
    uint8_t *pair = &board->pairs[y][x / 2];
    *pair = (uint8_t)((*pair & ~(0xf << shift)) | code << shift);
}

/* Takes the next character that matters, in capitals. It is 0 at the end. */
static char take_character(const char **text)
{
    *text += strspn(*text, " ,\t\r\n");
    return (char)(**text ? toupper((unsigned char)*(*text)++) : 0);
}

static bool read_hold(const char **text, struct start_queue *queue, struct failure *why)
{
    char next = take_character(text);
    if (kind_from_letter(next) >= 0) {
        queue->hold = next;
        next = take_character(text);
    }
    return next == ']' ||
           FAIL(why, "%s", tr("the brackets take one piece, for the hold, as in [T]IOL"));
}

bool start_queue_parse(const char *text, struct start_queue *queue, struct failure *why)
{
    *queue = (struct start_queue){0};
    char next = take_character(&text);
    if (next == '[') {
        if (!read_hold(&text, queue, why)) {
            return false;
        }
        next = take_character(&text);
    }
    for (int count = 0; next; next = take_character(&text)) {
        if (kind_from_letter(next) < 0) {
            return FAIL(why, "%s", TR("piece {0} is not one of {1}", NUMBER(count + 1), "IOTJLSZ"));
        }
        if (count == START_QUEUE_MAX) {
            return FAIL(why, "%s", TR("a queue has at most {0} pieces", NUMBER(START_QUEUE_MAX)));
        }
        queue->pieces[count++] = next;
    }
    return true;
}

struct words start_queue_format(const struct start_queue *queue)
{
    return queue->hold ? words_of("[%c]%s", queue->hold, queue->pieces)
                       : words_of("%s", queue->pieces);
}
