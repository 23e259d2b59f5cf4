#include "server/replays/replay_fumen.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/game/engine.h"
#include "protocol/fumen/fumen.h"
#include "protocol/wire/reply.h"
#include "server/replays/replay_runner.h"

struct placed {
    char cells[FUMEN_ROWS][FIELD_WIDTH];
    struct piece piece;
};

struct placements {
    struct lock_watcher watcher;
    struct placed *all; /* by the piece's number, so one that is played again replaces the undone */
};

static void on_lock(struct lock_watcher *watcher, const struct engine *engine)
{
    struct placements *placements = CONTAINER_OF(watcher, struct placements, watcher);
    placements->all = must_grow(placements->all, engine->pieces, sizeof *placements->all);
    struct placed *lock = &placements->all[engine->pieces];
    memcpy(lock->cells, engine->board.cells, sizeof lock->cells);
    lock->piece = engine->falling.piece;
}

static void write_pages(const struct placements *placements, const struct engine *last,
                        struct buffer *out)
{
    struct fumen_writer writer;
    struct fumen_page page;
    fumen_writer_start(&writer);
    fumen_page_clear(&page);
    page.colorize = true;
    for (int32_t i = 0; i < last->pieces; i++) {
        memcpy(page.field.cells, placements->all[i].cells, sizeof page.field.cells);
        page.piece = placements->all[i].piece;
        page.has_piece = fumen_holds_piece(page.piece);
        fumen_writer_add(&writer, &page);
    }
    memcpy(page.field.cells, last->board.cells, sizeof page.field.cells);
    page.has_piece = false;
    fumen_writer_add(&writer, &page);
    fumen_writer_finish(&writer, out);
}

bool replay_fumen_write(const struct replay *replay, int32_t seat, struct buffer *out,
                        struct failure *why)
{
    const int32_t seat_count = replay->first.header.setup.seat_count;
    if (seat >= seat_count) {
        return FAIL(why, "there is no seat %d: seats count from 0, and the last is %d", seat,
                    seat_count - 1);
    }
    struct placements placements = {.watcher = {on_lock}};
    struct replay_runner runner = replay_runner_start(replay);
    match_watch_locks(runner.match, seat, &placements.watcher);
    const bool played = replay_runner_advance(&runner, replay->ticks, why);
    if (played) {
        write_pages(&placements, match_engine(runner.match, seat), out);
    }
    match_destroy(runner.match);
    free(placements.all);
    return played;
}

bool replay_fumen_print(const char *path, int32_t seat, struct failure *why)
{
    struct replay replay;
    struct buffer text = {0};
    bool done = replay_runner_load(path, &replay, why);
    if (done && !replay_fumen_write(&replay, seat, &text, why)) {
        failure_prefix(why, "%s: ", path);
        done = false;
    }
    if (done && (puts(text.bytes) == EOF || fflush(stdout) == EOF)) {
        done = FAIL(why, "cannot write the fumen: %s", strerror(errno));
    }
    buffer_free(&text);
    replay_free(&replay);
    return done;
}

bool replay_fumen_reply(const struct replay *replay, int seat, struct buffer *out,
                        struct failure *why)
{
    struct buffer text = {0};
    const bool fits = replay_fumen_write(replay, seat, &text, why) &&
                      (text.length <= FUMEN_BYTES_MAX ||
                       FAIL(why, "this fumen is over %d KiB: linefall-server --fumen prints it",
                            FUMEN_BYTES_MAX / 1024));
    if (fits) {
        reply_encode(&(struct reply){.type = REPLY_FUMEN,
                                     .fumen = {.id = replay->first.header.setup.seats[seat].id,
                                               .data = text.bytes}},
                     out);
    }
    buffer_free(&text);
    return fits;
}
