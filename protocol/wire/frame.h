/* Assembles a frame from boards and events that were each encoded once, for many receivers.
 * Call frame_begin(), then frame_add_board() for each board, then frame_add_event() for each
 * event, then frame_end(). */
#ifndef PROTOCOL_WIRE_FRAME_H
#define PROTOCOL_WIRE_FRAME_H

#include "protocol/wire/steering.h"

struct frame {
    struct buffer *out;
    size_t start;
    int boards, events;
    bool acknowledges;
    /* These may be set at any time before frame_end(). */
    bool side;
    struct steering steering;
};

struct frame frame_begin(struct buffer *out, int32_t tick, struct maybe ack);
void frame_add_board(struct frame *frame, const char *json, size_t length);
void frame_add_event(struct frame *frame, const char *json, size_t length);

/* A frame with no ack, board, event or steering is taken back out of the buffer, unless
 * `keep_empty`. Returns whether it stays. */
bool frame_end(struct frame *frame, bool keep_empty);

#endif
