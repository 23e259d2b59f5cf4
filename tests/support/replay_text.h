/* Reads a replay that is in memory whole. Free it with replay_free(), whatever the outcome. */
#ifndef TESTS_SUPPORT_REPLAY_TEXT_H
#define TESTS_SUPPORT_REPLAY_TEXT_H

#include "protocol/replay/replay.h"

static inline bool replay_parse(const struct buffer *text, struct replay *replay,
                                struct failure *why)
{
    struct replay_reader reader = replay_reader_start(replay);
    buffer_append(&reader.lines.input, text->bytes, text->length);
    const bool read = replay_reader_finish(&reader, why);
    framing_free(&reader.lines);
    return read;
}

#endif
