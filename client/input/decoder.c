#include "client/input/decoder.h"

#include <string.h>

#include "client/input/sequence.h"
#include "common/util/text.h"

enum {
    CTRL_C = 0x03,
    BELL = 0x07,
    ESC = 0x1B,
    MOUSE_REPORT_BYTES = 3,
};

static const char paste_start[] = "[200~";
static const char paste_end[] = "\x1B[201~";

static void enter(struct decoder *decoder, enum decoder_state state, int progress)
{
    decoder->state = state;
    decoder->progress = progress;
    decoder->length = 0;
    decoder->bytes[0] = '\0';
}

static void keep(struct decoder *decoder, uint8_t byte)
{
    if (decoder->length < DECODER_BYTES_MAX) {
        decoder->bytes[decoder->length++] = (char)byte;
        decoder->bytes[decoder->length] = '\0';
    }
}

static void emit_character(struct decoder *decoder, int32_t character, bool alt)
{
    struct input input;
    decoder->state = DECODER_GROUND;
    if (sequence_read_character(character, alt, &input)) {
        decoder->callback(decoder->context, &input);
    }
}

static void start_character(struct decoder *decoder, uint8_t byte, bool alt)
{
    if (byte < 0x80) {
        emit_character(decoder, byte, alt);
    } else if (byte < 0xC0) {
        decoder->state = DECODER_GROUND;
    } else {
        enter(decoder, DECODER_UTF8, 1 + (byte >= 0xE0) + (byte >= 0xF0));
        keep(decoder, byte);
        decoder->alt = alt;
    }
}

static void on_ground(struct decoder *decoder, uint8_t byte)
{
    if (byte == ESC) {
        decoder->state = DECODER_ESCAPE;
    } else {
        start_character(decoder, byte, false);
    }
}

static void on_utf8(struct decoder *decoder, uint8_t byte)
{
    if ((byte & 0xC0) != 0x80) {
        on_ground(decoder, byte);
        return;
    }
    keep(decoder, byte);
    if (--decoder->progress == 0) {
        const char *text = decoder->bytes;
        emit_character(decoder, text_is_utf8(text, decoder->length) ? text_next(&text) : 0,
                       decoder->alt);
    }
}

static void on_escape(struct decoder *decoder, uint8_t byte)
{
    if (byte < ' ') {
        emit_character(decoder, ESC, false);
        on_ground(decoder, byte);
    } else if (strchr("[O()*+#%", byte)) {
        enter(decoder, DECODER_SEQUENCE, 0);
        keep(decoder, byte);
    } else if (strchr("]P_^X", byte)) {
        enter(decoder, DECODER_STRING, 0);
        keep(decoder, byte);
    } else {
        start_character(decoder, byte, true);
    }
}

static void finish_sequence(struct decoder *decoder)
{
    struct input input;
    decoder->state = DECODER_GROUND;
    if (strcmp(decoder->bytes, paste_start) == 0) {
        enter(decoder, DECODER_PASTE, 0);
    } else if (strcmp(decoder->bytes, "[M") == 0) {
        enter(decoder, DECODER_SKIP, MOUSE_REPORT_BYTES);
    } else if (decoder->length < DECODER_BYTES_MAX && sequence_read(decoder->bytes, &input)) {
        decoder->kitty |= input.type == INPUT_KEYBOARD_REPLY;
        decoder->callback(decoder->context, &input);
    }
}

static void on_sequence(struct decoder *decoder, uint8_t byte)
{
    if (byte < ' ' || byte > '~') {
        on_ground(decoder, byte);
        return;
    }
    keep(decoder, byte);
    if (byte >= '@' && strcmp(decoder->bytes, "[[") != 0) {
        finish_sequence(decoder);
    }
}

static void finish_string(struct decoder *decoder)
{
    struct input input;
    decoder->state = DECODER_GROUND;
    if (sequence_read_string(decoder->bytes, &input)) {
        decoder->callback(decoder->context, &input);
    }
}

/* A string ends at BEL or at ESC and a backslash. `progress` says that the last byte was ESC. */
static void on_string(struct decoder *decoder, uint8_t byte)
{
    if (byte == CTRL_C) {
        on_ground(decoder, byte);
    } else if (byte == BELL || (decoder->progress && byte == '\\')) {
        finish_string(decoder);
    } else if (decoder->progress) {
        on_escape(decoder, byte);
    } else if (byte == ESC) {
        decoder->progress = true;
    } else {
        keep(decoder, byte);
    }
}

static void on_skip(struct decoder *decoder, uint8_t byte)
{
    (void)byte;
    if (--decoder->progress == 0) {
        decoder->state = DECODER_GROUND;
    }
}

static void emit_paste(struct decoder *decoder, bool goes_on)
{
    char text[DECODER_BYTES_MAX + 1];
    text_copy_safe(text, sizeof text, decoder->bytes);
    enter(decoder, goes_on ? DECODER_PASTE : DECODER_GROUND, decoder->progress);
    decoder->callback(
        decoder->context,
        &(struct input){.type = INPUT_PASTE, .paste = text, .paste_goes_on = goes_on});
}

static void keep_pasted(struct decoder *decoder, uint8_t byte)
{
    if (decoder->length == DECODER_BYTES_MAX) {
        emit_paste(decoder, true);
    }
    keep(decoder, byte);
}

static void on_paste(struct decoder *decoder, uint8_t byte)
{
    if (byte == (uint8_t)paste_end[decoder->progress]) {
        if (!paste_end[++decoder->progress]) {
            emit_paste(decoder, false);
        }
        return;
    }
    for (int i = 0; i < decoder->progress; i++) {
        keep_pasted(decoder, (uint8_t)paste_end[i]);
    }
    decoder->progress = byte == ESC;
    if (byte != ESC) {
        keep_pasted(decoder, byte < ' ' ? ' ' : byte);
    }
}

static const struct {
    void (*take)(struct decoder *decoder, uint8_t byte);
    int patience_ms;
} states[] = {
    [DECODER_GROUND] = {on_ground, 0},
    [DECODER_UTF8] = {on_utf8, DECODER_SEQUENCE_MS},
    [DECODER_ESCAPE] = {on_escape, DECODER_ESCAPE_MS},
    [DECODER_SEQUENCE] = {on_sequence, DECODER_SEQUENCE_MS},
    [DECODER_STRING] = {on_string, DECODER_SEQUENCE_MS},
    [DECODER_SKIP] = {on_skip, DECODER_SEQUENCE_MS},
    [DECODER_PASTE] = {on_paste, DECODER_PASTE_MS},
};

/* The long wait after an ESC is for the rest of an arrow. It must not lose Escape and a quick key
 * by making them Alt and that key. */
static bool follows_escape_key(const struct decoder *decoder, char byte, int64_t now)
{
    return decoder->state == DECODER_ESCAPE && !decoder->kitty && byte != '[' && byte != 'O' &&
           now - decoder->last_byte_at >= DECODER_ALT_MS;
}

void decoder_feed(struct decoder *decoder, const char *bytes, size_t length, int64_t now)
{
    for (size_t i = 0; i < length; i++) {
        if (follows_escape_key(decoder, bytes[i], now)) {
            emit_character(decoder, ESC, false);
        }
        decoder->last_byte_at = now;
        states[decoder->state].take(decoder, (uint8_t)bytes[i]);
    }
}

int64_t decoder_deadline(const struct decoder *decoder)
{
    if (decoder->state == DECODER_GROUND) {
        return -1;
    }
    const bool chosen = decoder->state == DECODER_ESCAPE && decoder->escape_ms > 0;
    const int retry_policy = chosen ? decoder->escape_ms : states[decoder->state].patience_ms;
    return decoder->last_byte_at + max_int(retry_policy, decoder->kitty ? DECODER_SEQUENCE_MS : 0);
}

void decoder_expire(struct decoder *decoder, int64_t now)
{
    if (now < decoder_deadline(decoder)) {
        return;
    }
    if (decoder->state == DECODER_ESCAPE) {
        emit_character(decoder, ESC, false);
    } else if (decoder->state == DECODER_PASTE) {
        emit_paste(decoder, false);
    }
    decoder->state = DECODER_GROUND;
}
