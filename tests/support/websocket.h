/* A client's side of the WebSocket format, with no socket, for tests and benchmarks. */
#ifndef TESTS_SUPPORT_WEBSOCKET_H
#define TESTS_SUPPORT_WEBSOCKET_H

#include <stdbool.h>

#include "common/util/buffer.h"

#define WEBSOCKET_HEADERS                                                                          \
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"                   \
    "Sec-WebSocket-Key: bGluZWZhbGwgdGVzdCBrZQ==\r\nSec-WebSocket-Protocol: linefall\r\n"
#define WEBSOCKET_REQUEST "GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\n" WEBSOCKET_HEADERS "\r\n"

/* A frame's first byte is its opcode, plus this in the last frame of a message. */
enum {
    WEBSOCKET_FINAL = 0x80,
    WEBSOCKET_TEXT = 1,
    WEBSOCKET_BINARY = 2,
    WEBSOCKET_CLOSE = 8,
    WEBSOCKET_PING = 9,
    WEBSOCKET_PONG = 10,
};

/* Start zeroed. */
struct websocket {
    struct buffer received; /* append what arrives to this */
    bool upgraded;          /* the server's 101 has been read */
    bool said_close;
    bool split_a_line; /* some message did not end with a line ending */
    int pings_due;     /* not yet answered */
};

/* Appends a masked frame of under 64 KiB. */
void websocket_frame(int first_byte, const char *bytes, size_t length, struct buffer *out);

/* Moves the text of each whole frame that has arrived to `text`. */
void websocket_unwrap(struct websocket *websocket, struct buffer *text);

#endif
