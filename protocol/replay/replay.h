/* The replay file: a header line, a line for each command, and an end line. docs/formats.md
 * describes it.
 *
 * Each line carries a `check` that covers its own values and every line before it, so an edit is
 * found on the line where it was made, even in a file that is cut short. The check is of the
 * values, not the bytes, so spacing and line endings do not matter. */
#ifndef PROTOCOL_REPLAY_REPLAY_H
#define PROTOCOL_REPLAY_REPLAY_H

#include "common/action.h"
#include "common/util/framing.h"
#include "protocol/wire/reply.h"

enum {
    REPLAY_FORMAT = 1,
    REPLAY_LINE_MISSES_MAX = 256,
    REPLAY_LINE_MAX = 128 * 1024,
    REPLAY_BOARD_TICKS_MAX =
        100 * 1000 * 1000, /* ticks times players: bounds the work to play it */
};

enum replay_line_type {
    REPLAY_HEADER,
    REPLAY_COMMAND,
    REPLAY_END,
};

struct replay_header {
    int32_t format;
    const char *started; /* UTC, as 2026-12-25T19:04:00Z */
    const char *room;
    int32_t round;
    struct setup setup;
    bool presses; /* it tells presses from repeats, and has those that did nothing */
};

struct replay_command {
    int32_t tick; /* it was applied after this many steps */
    struct command command;
    int32_t line; /* where it was read */
};

struct replay_end {
    struct result result;
    uint64_t checksum;
};

struct replay_line {
    enum replay_line_type type;
    union {
        struct replay_header header;
        struct replay_command command;
        struct replay_end end;
    };
    /* The COMMAND_MISS commands since the line before. They ride on this line because earlier
     * releases ignore a member that they do not know, but refuse such a line. */
    const struct replay_command *misses;
    int32_t miss_count;
    struct message_memory memory;
};

/* Appends a line, and advances `*chain`, which starts at 0. */
void replay_line_encode(const struct replay_line *line, uint64_t *chain, struct buffer *out);

/* A NUL must follow the text. With a NULL `chain` the check is not looked at. Call
 * replay_line_free() whatever the outcome. */
enum decoding replay_line_decode(const char *text, size_t length, uint64_t *chain,
                                 struct replay_line *line, struct failure *why);
void replay_line_free(struct replay_line *line);

/* A whole file, whose lines are well formed and in order. Whether its commands lead to its result
 * is for the rules to say. */
struct replay {
    struct replay_line first, last;
    struct replay_command *commands;
    int32_t command_count;
    int32_t ticks;    /* how far it goes */
    int32_t end_line; /* 0 if the file is cut short, and `last` is then empty */
};

/* Reads a replay as its text arrives. Append that to `lines.input`, and call replay_reader_take().
 * In between, commands that are no longer needed may be dropped by zeroing `command_count`. */
struct replay_reader {
    struct framing lines;
    struct replay *replay;
    uint64_t chain;
    int32_t line_number;
    bool has_header;
    struct failure cut; /* about an unfinished line, which only the last may be; or "" */
};

/* A failure names the line. Whatever the outcome, free `lines` and the replay. */
struct replay_reader replay_reader_start(struct replay *replay);
bool replay_reader_take(struct replay_reader *reader, struct failure *why);
bool replay_reader_finish(struct replay_reader *reader, struct failure *why);

void replay_free(struct replay *replay);

#endif
