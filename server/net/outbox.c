#include "server/net/outbox.h"

#include <stdlib.h>

struct outbox_item {
    struct outbox_item *next;
    struct shared_line *line;
    struct buffer after;
};

struct shared_line *shared_line_create(void)
{
    struct shared_line *line = must_alloc(1, sizeof *line);
    line->holders = 1;
    return line;
}

void shared_line_release(struct shared_line *line)
{
    if (line && --line->holders == 0) {
        buffer_free(&line->text);
        free(line);
    }
}

struct buffer *outbox_add(struct outbox *outbox, struct shared_line *line)
{
    struct outbox_item *item = must_alloc(1, sizeof *item);
    item->line = line;
    line->holders++;
    outbox->settled = outbox_length(outbox) + line->text.length;
    if (outbox->last) {
        outbox->last->next = item;
    } else {
        outbox->first = item;
    }
    outbox->last = item;
    return &item->after;
}

size_t outbox_length(const struct outbox *outbox)
{
    return outbox->last ? outbox->settled + outbox->last->after.length : 0;
}

void outbox_drain(struct outbox *outbox, struct buffer *out)
{
    if (out) {
        buffer_reserve(out, outbox_length(outbox));
    }
    while (outbox->first) {
        struct outbox_item *item = outbox->first;
        outbox->first = item->next;
        if (out) {
            buffer_append(out, item->line->text.bytes, item->line->text.length);
            buffer_append(out, item->after.bytes, item->after.length);
        }
        shared_line_release(item->line);
        buffer_free(&item->after);
        free(item);
    }
    *outbox = (struct outbox){0};
}
