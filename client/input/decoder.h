/* Turns a terminal's bytes into inputs, however the reads cut them. It knows plain UTF-8, CSI and
 * SS3 keys, the kitty keyboard protocol, focus and mouse reports, bracketed paste and replies to
 * our queries. Any other sequence is swallowed whole. Times are milliseconds on one steady clock.
 */
#ifndef CLIENT_INPUT_DECODER_H
#define CLIENT_INPUT_DECODER_H

#include "client/input/input.h"

enum {
    DECODER_ESCAPE_MS = 150,   /* an ESC that nothing follows for this long is the Escape key */
    DECODER_ALT_MS = 30,       /* and so is one that an ordinary character follows this late */
    DECODER_SEQUENCE_MS = 500, /* an unfinished sequence is dropped after this much silence */
    DECODER_PASTE_MS = 3000,   /* an unfinished paste ends after this much silence */
    DECODER_BYTES_MAX = 2048,  /* of a sequence, and of each part of a paste */
};

enum decoder_state {
    DECODER_GROUND,
    DECODER_UTF8,
    DECODER_ESCAPE,
    DECODER_SEQUENCE,
    DECODER_STRING,
    DECODER_SKIP,
    DECODER_PASTE,
};

/* Set the first three fields and zero the rest, which is private. */
struct decoder {
    input_callback *callback;
    void *context;
    int escape_ms; /* in place of DECODER_ESCAPE_MS, unless it is 0 */

    enum decoder_state state;
    int64_t last_byte_at;
    bool alt;      /* an ESC came before the character being read */
    bool kitty;    /* the Escape key has a sequence of its own, so a bare ESC can wait */
    int progress;  /* bytes still to come, or bytes of a paste's end mark seen so far */
    size_t length; /* of `bytes` */
    char bytes[DECODER_BYTES_MAX + 1];
};

/* Calls back for each input that these bytes complete. */
void decoder_feed(struct decoder *decoder, const char *bytes, size_t length, int64_t now);

/* When decoder_expire() next has work to do, or -1. */
int64_t decoder_deadline(const struct decoder *decoder);

/* Settles what is unfinished, if its deadline has come. Feed any waiting bytes first. */
void decoder_expire(struct decoder *decoder, int64_t now);

#endif
