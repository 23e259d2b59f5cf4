/* Replay files, parsed and played again: as they are, and with each line's check made right, which
 * no mutation would manage. */
#include <string.h>

#include "common/util/encoding.h"
#include "protocol/wire/frame.h"
#include "server/replays/replay_fumen.h"
#include "server/replays/replay_index.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/support/replay_text.h"

enum {
    BOARD_TICKS_MAX = 20 * 1000 /* of a longer round only the start is played, to stay quick */
};

/* Whatever the file held, a viewer must be able to read the boards that come of it. */
static void check_board(const struct match *match, int seat)
{
    const struct seat *player = &match_setup(match)->seats[seat];
    const struct board_heading heading = {
        .id = player->id, .full = true, .name = player->name, .team = player->team};
    struct buffer board = {0};
    struct buffer line = {0};
    struct view view;
    match_view(match, seat, &view);
    board_encode(&heading, &view, (struct changes){0}, &board);
    struct frame frame = frame_begin(&line, match_tick(match), (struct maybe){0});
    frame_add_board(&frame, board.bytes, board.length);
    frame_end(&frame, true);
    struct reply reply;
    struct failure why;
    FUZZ_REQUIRE(reply_decode(line.bytes, line.length, &reply, &why) == DECODED, "%s: %s", why.text,
                 line.bytes);
    reply_free(&reply);
    buffer_free(&line);
    buffer_free(&board);
}

static bool is_short(const struct replay *replay)
{
    return replay->ticks <= BOARD_TICKS_MAX / replay->first.header.setup.seat_count;
}

static bool play(const struct replay *replay, struct failure *why)
{
    const int seats = replay->first.header.setup.seat_count;
    struct replay_runner runner = replay_runner_start(replay);
    const bool agrees = is_short(replay)
                            ? replay_runner_check(&runner, why)
                            : replay_runner_advance(&runner, BOARD_TICKS_MAX / seats, why);
    for (int seat = 0; seat < seats; seat++) {
        check_board(runner.match, seat);
    }
    match_destroy(runner.match);
    return agrees;
}

/* A seek must end in the same match as playing from the start. */
static void check_seeking(struct replay_index *index)
{
    const struct replay *replay = &index->replay;
    struct failure why;
    FUZZ_REQUIRE(replay_index_fill(index, &why), "%s", why.text);
    const int32_t tick = replay->ticks - replay->ticks / 4;
    struct replay_runner whole = replay_runner_start(replay);
    struct replay_runner part = *replay_index_checkpoint(index, replay_position_of(replay, tick));
    part.match = match_copy(part.match);
    FUZZ_REQUIRE(replay_runner_advance(&whole, tick, &why) &&
                     replay_runner_advance(&part, tick, &why),
                 "%s", why.text);
    FUZZ_REQUIRE(match_checksum(whole.match) == match_checksum(part.match), "a seek goes astray");
    match_destroy(whole.match);
    match_destroy(part.match);
}

static void check_fumen(const struct replay *replay)
{
    struct buffer text = {0};
    struct failure why;
    fuzz_require_safe(replay_fumen_write(replay, 0, &text, &why) ? text.bytes : why.text);
    buffer_free(&text);
}

static void try_text(const struct buffer *text)
{
    struct replay_index index = {0};
    struct failure why;
    if (!replay_parse(text, &index.replay, &why) || !play(&index.replay, &why)) {
        fuzz_require_safe(why.text);
    } else if (is_short(&index.replay)) {
        check_seeking(&index);
        check_fumen(&index.replay);
    }
    replay_index_free(&index);
}

/* Lines that do not decode are left out. */
static void sign_again(const uint8_t *data, size_t size, struct buffer *out)
{
    struct framing lines = fuzz_lines(data, size);
    uint64_t chain = 0;
    const char *text = NULL;
    for (size_t length = 0; framing_next(&lines, &text, &length) == FRAMING_LINE;) {
        struct replay_line line;
        struct failure why;
        if (length > 0 && replay_line_decode(text, length, NULL, &line, &why) == DECODED) {
            replay_line_encode(&line, &chain, out);
        }
        if (length > 0) {
            replay_line_free(&line);
        }
    }
    framing_free(&lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    struct failure why;
    struct buffer raw = {0};
    buffer_append(&raw, data, size);
    const bool is_text = encoding_convert(&(const char *){NULL}, &raw, true, &text, &why);
    buffer_free(&raw);
    if (is_text) {
        try_text(&text);
    }
    buffer_truncate(&text, 0);
    sign_again(data, size, &text);
    try_text(&text);
    buffer_free(&text);
    return 0;
}
