#include "protocol/wire/frame.h"

struct frame frame_begin(struct buffer *out, int32_t tick, struct maybe ack)
{
    const struct frame frame = {.out = out, .start = out->length, .acknowledges = ack.given};
    json_append_int(out, "{\"type\":\"frame\",\"tick\":", tick);
    if (ack.given) {
        json_append_int(out, ",\"ack\":", ack.value);
    }
    buffer_append_text(out, ",\"boards\":[");
    return frame;
}

void frame_add_board(struct frame *frame, const char *json, size_t length)
{
    buffer_append_text(frame->out, frame->boards > 0 ? "," : "");
    frame->boards++;
    buffer_append(frame->out, json, length);
}

void frame_add_event(struct frame *frame, const char *json, size_t length)
{
    /* The first event closes the list of boards. */
    buffer_append_text(frame->out, frame->events > 0 ? "," : "],\"events\":[");
    frame->events++;
    buffer_append(frame->out, json, length);
}

bool frame_end(struct frame *frame, bool keep_empty)
{
    const bool steers = steering_says_anything(&frame->steering);
    if (!keep_empty && !frame->acknowledges && frame->boards == 0 && frame->events == 0 &&
        !steers) {
        buffer_truncate(frame->out, frame->start);
        return false;
    }
    buffer_append_text(frame->out, frame->side ? "],\"side\":true" : "]");
    if (steers) {
        buffer_append_text(frame->out, ",\"steering\":");
        steering_encode(&frame->steering, frame->out);
    }
    buffer_append_text(frame->out, "}\n");
    return true;
}
