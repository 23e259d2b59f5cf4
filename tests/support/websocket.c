#include "tests/support/websocket.h"

#include <stdint.h>
#include <string.h>

enum {
    MASKED = 0x80,
    LENGTH_IN_2_BYTES = 126,
    LENGTH_IN_8_BYTES = 127,
};

void websocket_frame(int first_byte, const char *bytes, size_t length, struct buffer *out)
{
    static const uint8_t mask[] = {0x12, 0x34, 0x56, 0x78};
    if (length < LENGTH_IN_2_BYTES) {
        buffer_append(out, (uint8_t[]){first_byte, MASKED | length}, 2);
    } else {
        buffer_append(out, (uint8_t[]){first_byte, MASKED | LENGTH_IN_2_BYTES, length >> 8, length},
                      4);
    }
    buffer_append(out, mask, sizeof mask);
    char *masked = buffer_reserve(out, length);
    for (size_t i = 0; i < length; i++) {
        masked[i] = (char)(bytes[i] ^ mask[i % sizeof mask]);
    }
    buffer_commit(out, length);
}

/* Returns the frame's size, or 0 if it is not all there. */
static size_t take_frame(struct websocket *websocket, size_t at, struct buffer *text)
{
    const uint8_t *frame = (const uint8_t *)websocket->received.bytes + at;
    const size_t available = websocket->received.length - at;
    if (available < 2) {
        return 0;
    }
    size_t head = 2;
    size_t length = frame[1];
    if (length >= LENGTH_IN_2_BYTES) {
        head = length == LENGTH_IN_8_BYTES ? 10 : 4;
        length = 0;
        for (size_t i = 2; i < head && i < available; i++) {
            length = length << 8 | frame[i];
        }
    }
    if (available < head + length) {
        return 0;
    }
    if (frame[0] == (WEBSOCKET_FINAL | WEBSOCKET_TEXT)) {
        buffer_append(text, frame + head, length);
        websocket->split_a_line |= frame[head + length - 1] != '\n';
    }
    websocket->pings_due += frame[0] == (WEBSOCKET_FINAL | WEBSOCKET_PING);
    websocket->said_close |= frame[0] == (WEBSOCKET_FINAL | WEBSOCKET_CLOSE);
    return head + length;
}

void websocket_unwrap(struct websocket *websocket, struct buffer *text)
{
    const char *bytes = websocket->received.bytes;
    size_t at = 0;
    if (!websocket->upgraded) {
        const char *end = bytes ? strstr(bytes, "\r\n\r\n") : NULL;
        if (!end || strncmp(bytes, "HTTP/1.1 101", 12) != 0) {
            return;
        }
        websocket->upgraded = true;
        at = (size_t)(end + 4 - bytes);
    }
    for (size_t size = 0; (size = take_frame(websocket, at, text)) > 0;) {
        at += size;
    }
    buffer_consume(&websocket->received, at);
}
