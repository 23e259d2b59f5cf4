#include "protocol/replay.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/framing.h"

struct reader {
    struct replay *replay;
    uint64_t chain;
    int32_t line_number;
    int32_t capacity;
    bool has_header;
};

static bool check_players(const struct setup *setup, struct failure *why)
{
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (setup_find_seat(setup, setup->seats[seat].id) != seat) {
            return FAIL(why, "two players have the id %d", setup->seats[seat].id);
        }
    }
    return setup->seat_count > 0 || FAIL(why, "there are no players");
}

static bool reach_tick(struct replay *replay, int32_t tick, struct failure *why)
{
    if (tick < replay->ticks) {
        return FAIL(why, "time runs backwards, from tick %d to %d", replay->ticks, tick);
    }
    replay->ticks = tick;
    return tick <= REPLAY_BOARD_TICKS_MAX / replay->first.header.setup.seat_count ||
           FAIL(why, "the round is too long: ticks times players is over %d",
                REPLAY_BOARD_TICKS_MAX);
}

static void add_command(struct reader *reader, struct replay_command command)
{
    struct replay *replay = reader->replay;
    if (replay->command_count == reader->capacity) {
        reader->capacity = max_int(256, reader->capacity * 2);
        replay->commands = must_resize(replay->commands, (size_t)reader->capacity, sizeof command);
    }
    command.line = reader->line_number;
    replay->commands[replay->command_count++] = command;
}

/* Takes over the line's memory if it keeps the line. */
static bool take_line(struct reader *reader, struct replay_line *line, struct failure *why)
{
    struct replay *replay = reader->replay;
    if ((line->type == REPLAY_HEADER) == reader->has_header) {
        return FAIL(why, "a replay has one header, on its first line");
    }
    if (line->type == REPLAY_COMMAND) {
        add_command(reader, line->command);
        return reach_tick(replay, line->command.tick, why);
    }
    const struct replay_line kept = *line;
    line->memory = (struct message_memory){0};
    if (line->type == REPLAY_HEADER) {
        replay->first = kept;
        reader->has_header = true;
        return check_players(&line->header.setup, why);
    }
    replay->last = kept;
    replay->end_line = reader->line_number;
    return reach_tick(replay, line->end.result.ticks, why);
}

/* Whether this could be the start of a line, rather than a whole one that has been spoiled. */
static bool is_unfinished(const char *text)
{
    const char *check = strstr(text, "\"check\"");
    return text[0] == '{' && !(check && strchr(check, '}'));
}

static bool read_line(struct reader *reader, const char *text, size_t length, bool is_last,
                      struct failure *why)
{
    if (reader->replay->end_line) {
        return FAIL(why, "there is more after the end line");
    }
    struct replay_line line;
    const enum decoding outcome = replay_line_decode(text, length, &reader->chain, &line, why);
    const bool cut_mid_line =
        outcome == DECODE_BAD_MESSAGE && is_last && reader->has_header && is_unfinished(text);
    const bool read = cut_mid_line || (outcome == DECODED && take_line(reader, &line, why));
    replay_line_free(&line);
    return read;
}

static bool read_lines(struct reader *reader, struct framing *lines, struct failure *why)
{
    size_t content = lines->input.length;
    while (content > 0 && strchr(" \t\r\n", lines->input.bytes[content - 1])) {
        content--;
    }
    const char *text = NULL;
    for (size_t length = 0; lines->taken < content;) {
        reader->line_number++;
        if (framing_next(lines, &text, &length) != FRAMING_LINE) {
            return FAIL(why, "the line is longer than %d bytes", REPLAY_LINE_MAX);
        }
        if (length > 0 && !read_line(reader, text, length, lines->taken >= content, why)) {
            return false;
        }
    }
    return true;
}

bool replay_parse(const struct buffer *text, struct replay *replay, struct failure *why)
{
    memset(replay, 0, sizeof *replay);
    struct reader reader = {.replay = replay};
    struct framing lines = {.limit = REPLAY_LINE_MAX};
    buffer_append(&lines.input, text->bytes, text->length);
    buffer_append_text(&lines.input, "\n");
    const bool read = read_lines(&reader, &lines, why);
    framing_free(&lines);
    if (!read) {
        failure_prefix(why, "line %d: ", reader.line_number);
    }
    return read && (reader.has_header || FAIL(why, "it is empty"));
}

void replay_free(struct replay *replay)
{
    replay_line_free(&replay->first);
    replay_line_free(&replay->last);
    free(replay->commands);
}
