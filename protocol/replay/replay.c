#include "protocol/replay/replay.h"

#include <stdlib.h>
#include <string.h>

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

static bool add_command(struct replay_reader *reader, struct replay_command command,
                        struct failure *why)
{
    struct replay *replay = reader->replay;
    replay->commands = must_grow(replay->commands, replay->command_count, sizeof *replay->commands);
    command.line = reader->line_number;
    replay->commands[replay->command_count++] = command;
    return reach_tick(replay, command.tick, why);
}

/* Takes over the line's memory if it keeps the line. */
static bool take_line(struct replay_reader *reader, struct replay_line *line, struct failure *why)
{
    struct replay *replay = reader->replay;
    if ((line->type == REPLAY_HEADER) == reader->has_header) {
        return FAIL(why, "a replay has one header, on its first line");
    }
    for (int i = 0; i < line->miss_count; i++) {
        struct replay_command miss = line->misses[i];
        miss.command.type = COMMAND_MISS;
        if (!add_command(reader, miss, why)) {
            return false;
        }
    }
    if (line->type == REPLAY_COMMAND) {
        return add_command(reader, line->command, why);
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

static bool read_line(struct replay_reader *reader, const char *text, size_t length,
                      struct failure *why)
{
    if (reader->replay->end_line) {
        return FAIL(why, "there is more after the end line");
    }
    struct replay_line line;
    const enum decoding outcome = replay_line_decode(text, length, &reader->chain, &line, why);
    const bool unfinished =
        outcome == DECODE_BAD_MESSAGE && reader->has_header && is_unfinished(text);
    if (unfinished) {
        failure_set(&reader->cut, "line %d: %s", reader->line_number, why->text);
    }
    const bool read = unfinished || (outcome == DECODED && take_line(reader, &line, why));
    replay_line_free(&line);
    return read;
}

/* A crash can leave zeros at the end of a file. */
static size_t without_zeros(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == '\0') {
        length--;
    }
    return length;
}

struct replay_reader replay_reader_start(struct replay *replay)
{
    memset(replay, 0, sizeof *replay);
    return (struct replay_reader){.lines.limit = REPLAY_LINE_MAX, .replay = replay};
}

bool replay_reader_take(struct replay_reader *reader, struct failure *why)
{
    const char *text = NULL;
    size_t length = 0;
    enum framing_status status = FRAMING_LINE;
    while ((status = framing_next(&reader->lines, &text, &length)) == FRAMING_LINE) {
        reader->line_number++;
        length = without_zeros(text, length);
        if (length > 0 && reader->cut.text[0]) {
            return FAIL(why, "%s", reader->cut.text);
        }
        if (length > 0 && !read_line(reader, text, length, why)) {
            return FAIL_IN(why, "line %d: ", reader->line_number);
        }
    }
    return status == FRAMING_NEED_MORE || FAIL(why, "line %d: the line is longer than %d bytes",
                                               reader->line_number + 1, REPLAY_LINE_MAX);
}

bool replay_reader_finish(struct replay_reader *reader, struct failure *why)
{
    buffer_append_text(&reader->lines.input, "\n");
    return replay_reader_take(reader, why) && (reader->has_header || FAIL(why, "it is empty"));
}

void replay_free(struct replay *replay)
{
    replay_line_free(&replay->first);
    replay_line_free(&replay->last);
    free(replay->commands);
}
