#include "common/util/framing.h"

#include <string.h>

static size_t without_cr(const char *line, size_t length)
{
    return length > 0 && line[length - 1] == '\r' ? length - 1 : length;
}

static enum framing_status wait_for_more(struct framing *framing)
{
    struct buffer *input = &framing->input;
    if (framing->taken == input->length) {
        framing_free(framing);
        return FRAMING_NEED_MORE;
    }
    buffer_consume(input, framing->taken);
    framing->taken = 0;
    framing->searched = input->length;
    return without_cr(input->bytes, input->length) > framing->limit ? FRAMING_TOO_LONG
                                                                    : FRAMING_NEED_MORE;
}

enum framing_status framing_next(struct framing *framing, const char **line, size_t *length)
{
    const struct buffer *input = &framing->input;
    const size_t unsearched = input->length - framing->searched;
    const char *end =
        unsearched ? memchr(input->bytes + framing->searched, '\n', unsearched) : NULL;
    if (!end) {
        return wait_for_more(framing);
    }
    char *start = input->bytes + framing->taken;
    *length = without_cr(start, (size_t)(end - start));
    if (*length > framing->limit) {
        return FRAMING_TOO_LONG;
    }
    start[*length] = '\0';
    *line = start;
    *length = strspn(start, " \t\r") == *length ? 0 : *length;
    framing->taken = framing->searched = (size_t)(end + 1 - input->bytes);
    return FRAMING_LINE;
}

void framing_free(struct framing *framing)
{
    buffer_free(&framing->input);
    *framing = (struct framing){.limit = framing->limit};
}
