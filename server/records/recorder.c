#include "server/records/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"
#include "protocol/replay/replay.h"
#include "server/support/limits.h"
#include "server/support/secret.h"

enum {
    BATCH_COMMANDS = 256
};

/* A command, packed small: thousands of rounds may each be holding a batch. */
struct packed_command {
    int32_t tick;
    uint8_t type, seat;
    uint8_t detail : 7; /* the action, or the target mode */
    uint8_t repeat : 1;
    uint8_t number; /* how many ticks ago, or the chosen seat */
};

struct recording {
    struct archive *archive;
    struct batch *batch; /* being filled */
    int batch_size;
    bool dropping;   /* the disk fell too far behind, so the replay is cut here */
    bool is_failing; /* as far as the loop has heard */
    char name[REPLAY_NAME_SIZE];

    /* Only the worker touches these, once there is a batch. */
    struct buffer unwritten; /* the header, until the first batch */
    uint64_t chain;
    int64_t size;
    int32_t tick_limit;
    bool cut, broken;
};

struct batch {
    struct job job;
    struct recording *recording;
    bool is_last;
    bool discards;           /* it is the last, and the replay is not wanted */
    struct replay_end *end;  /* of the last batch, unless commands were dropped */
    bool finished;           /* the whole replay is on disk */
    struct failure *trouble; /* or NULL */
    int count;
    struct packed_command commands[BATCH_COMMANDS];
};

/* An end line, with its lists and names in the same allocation. */
static struct replay_end *copy_end(const struct result *result, uint64_t checksum)
{
    const size_t count = (size_t)result->ranking_count;
    struct replay_end *end = must_alloc(
        1, sizeof *end + count * (sizeof(struct placing) + sizeof(int32_t) + NAME_BYTES_MAX + 1));
    struct placing *ranking = (struct placing *)(end + 1);
    int32_t *winners = (int32_t *)(ranking + count);
    char(*names)[NAME_BYTES_MAX + 1] = (void *)(winners + count);
    memcpy(winners, result->winners, (size_t)result->winner_count * sizeof *winners);
    for (size_t i = 0; i < count; i++) {
        ranking[i] = result->ranking[i];
        text_copy_safe(names[i], sizeof names[i], ranking[i].name);
        ranking[i].name = names[i];
    }
    *end = (struct replay_end){*result, checksum};
    end->result.ranking = ranking;
    end->result.winners = winners;
    return end;
}

/* A replay that outgrows its limits stops there, as a cut one, so that it still opens. */
static void encode(struct recording *recording, int32_t tick, const struct replay_line *line)
{
    recording->cut |=
        tick > recording->tick_limit ||
        recording->size + (int64_t)recording->unwritten.length > REPLAY_BYTES_MAX - REPLAY_LINE_MAX;
    if (!recording->cut) {
        replay_line_encode(line, &recording->chain, &recording->unwritten);
    }
}

static void encode_batch(struct recording *recording, const struct batch *batch)
{
    for (const struct packed_command *packed = batch->commands;
         packed < batch->commands + batch->count; packed++) {
        const struct command command = {.type = packed->type,
                                        .seat = packed->seat,
                                        .action = packed->detail,
                                        .mode = packed->detail,
                                        .chosen = packed->number,
                                        .ago = packed->number,
                                        .repeat = packed->repeat};
        encode(recording, packed->tick,
               &(struct replay_line){.type = REPLAY_COMMAND,
                                     .command = {.tick = packed->tick, .command = command}});
    }
    if (batch->end) {
        encode(recording, batch->end->result.ticks,
               &(struct replay_line){.type = REPLAY_END, .end = *batch->end});
    }
}

static void write_batch(struct job *job)
{
    struct batch *batch = CONTAINER_OF(job, struct batch, job);
    struct recording *recording = batch->recording;
    struct replay_dir *dir = &recording->archive->replay_dir;
    if (batch->discards) {
        replay_dir_discard(dir, recording->name);
    }
    if (recording->broken || batch->discards) {
        return;
    }
    encode_batch(recording, batch);
    struct failure why;
    recording->broken = !replay_dir_append(dir, recording->name, recording->size == 0,
                                           &recording->unwritten, &why) ||
                        (batch->is_last && !replay_dir_finish(dir, recording->name, &why));
    recording->size += (int64_t)recording->unwritten.length;
    buffer_free(&recording->unwritten);
    batch->finished = batch->is_last && !recording->broken;
    if (recording->broken) {
        batch->trouble = memcpy(must_alloc(1, sizeof why), &why, sizeof why);
    }
}

static void on_written(struct job *job)
{
    struct batch *batch = CONTAINER_OF(job, struct batch, job);
    struct archive *archive = batch->recording->archive;
    batch->recording->is_failing = batch->recording->broken;
    if (batch->trouble || batch->finished) {
        archive_report(archive, STORE_REPLAYS, batch->trouble);
    }
    if (batch->is_last) {
        buffer_free(&batch->recording->unwritten);
        free(batch->recording);
    }
    free(batch->trouble);
    free(batch->end);
    free(batch);
}

static struct batch *current_batch(struct recording *recording)
{
    if (!recording->batch) {
        recording->batch = must_alloc(1, sizeof *recording->batch);
        recording->batch->job = (struct job){.work = write_batch, .done = on_written};
        recording->batch->recording = recording;
    }
    return recording->batch;
}

static void submit(struct recording *recording)
{
    worker_write(&recording->archive->replays.worker, &recording->batch->job);
    recording->batch = NULL;
}

static bool keeps_up(struct archive *archive)
{
    if (archive->replays.worker.unfinished < ARCHIVE_WRITES_MAX) {
        return true;
    }
    archive_report(archive, STORE_REPLAYS, &(struct failure){"the disk cannot keep up"});
    return false;
}

struct recording *recording_begin(struct archive *archive, const struct setup *setup,
                                  const char *room, int32_t round, uint64_t room_key)
{
    if (!archive || archive->replay_dir.budget.is_zero || !keeps_up(archive)) {
        return NULL;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const struct words started = replay_dir_format_time(now.tv_sec);

    struct recording *recording = must_alloc(1, sizeof *recording);
    recording->archive = archive;
    /* Rounds that start together must not all go to the disk together. */
    recording->batch_size = 1 + (int)(secret_number() % BATCH_COMMANDS);
    recording->tick_limit = REPLAY_BOARD_TICKS_MAX / setup->seat_count;
    COPY_TEXT(recording->name, replay_dir_make_name(now, room_key).text);
    encode(recording, 0,
           &(struct replay_line){
               .type = REPLAY_HEADER,
               .header = {REPLAY_FORMAT, started.text, room, round, *setup, .presses = true}});
    /* The header goes at once, so that a full disk is known of before the result names the file. */
    recording->is_failing = archive->is_troubled[STORE_REPLAYS];
    current_batch(recording);
    submit(recording);
    return recording;
}

const char *recording_name(const struct recording *recording)
{
    return recording && !recording->is_failing ? recording->name : NULL;
}

void recording_add(struct recording *recording, int32_t tick, struct command command)
{
    if (!recording || recording->dropping) {
        return;
    }
    struct batch *batch = current_batch(recording);
    const unsigned detail =
        command.type == COMMAND_TARGET ? (unsigned)command.mode : (unsigned)command.action;
    batch->commands[batch->count++] = (struct packed_command){
        .tick = tick,
        .type = (uint8_t)command.type,
        .seat = (uint8_t)command.seat,
        .detail = detail & 0x7FU,
        .repeat = command.repeat,
        .number = (uint8_t)(command.type == COMMAND_TARGET ? command.chosen : command.ago),
    };
    if (batch->count == recording->batch_size) {
        recording->batch_size = BATCH_COMMANDS;
        recording->dropping = !keeps_up(recording->archive);
        submit(recording);
    }
}

void recording_finish(struct recording *recording, const struct match *match,
                      const struct result *result)
{
    if (recording) {
        struct batch *batch = current_batch(recording);
        batch->is_last = true;
        batch->end = recording->dropping ? NULL : copy_end(result, match_checksum(match));
        submit(recording);
    }
}

void recording_discard(struct recording *recording)
{
    if (recording) {
        struct batch *batch = current_batch(recording);
        batch->is_last = batch->discards = true;
        submit(recording);
    }
}
