#include "server/replays/replay_index.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/game/engine.h"
#include "server/replays/replay_dir.h"
#include "server/support/limits.h"

enum {
    FIRST_SPACING = 2048 /* cost between checkpoints, until there are too many */
};

/* The one pass over a replay that fills its index. */
struct survey {
    struct replay_index *index;
    struct replay_runner runner;
    int64_t spacing, cost; /* the latter since the last checkpoint */
    size_t checkpoint_bytes, checkpoint_bytes_max;
    int32_t pieces[ROOM_PLAYERS_MAX]; /* that each seat had locked before this step */
};

/* Keeps every other checkpoint, the first among them. */
static void thin_out(struct survey *survey)
{
    struct replay_index *index = survey->index;
    int kept = 0;
    for (int i = 0; i < index->checkpoint_count; i++) {
        if (i % 2 == 0) {
            index->checkpoints[kept++] = index->checkpoints[i];
        } else {
            survey->checkpoint_bytes -= match_bytes(index->checkpoints[i].match);
            match_destroy(index->checkpoints[i].match);
        }
    }
    index->checkpoint_count = kept;
    survey->spacing *= 2;
}

static void add_checkpoint(struct survey *survey)
{
    struct replay_index *index = survey->index;
    struct replay_runner *checkpoint = &index->checkpoints[index->checkpoint_count++];
    *checkpoint = survey->runner;
    checkpoint->match = match_copy(survey->runner.match);
    survey->checkpoint_bytes += match_bytes(checkpoint->match);
    survey->cost = 0;
    while (
        index->checkpoint_count == CHECKPOINTS_MAX ||
        (index->checkpoint_count > 1 && survey->checkpoint_bytes > survey->checkpoint_bytes_max)) {
        thin_out(survey);
    }
}

static void add_lock(struct locks *locks, struct lock lock)
{
    locks->all = must_grow(locks->all, locks->count, sizeof *locks->all);
    locks->all[locks->count++] = lock;
}

/* `lock` says where the step began. */
static void note_any_lock(struct survey *survey, int seat, struct lock lock)
{
    const struct engine *engine = match_engine(survey->runner.match, seat);
    struct seat_locks *locks = &survey->index->seats[seat];
    if (engine->pieces > survey->pieces[seat]) {
        lock.finesse = engine->tally.last;
        if (!survey->index->replay.first.header.presses) {
            lock.finesse = (struct finesse){.fewest.length = FINESSE_UNJUDGED};
        }
        add_lock(&locks->every, lock);
        if (finesse_faults(lock.finesse) > 0) {
            add_lock(&locks->faulty, lock);
        }
    }
    survey->pieces[seat] = engine->pieces;
}

static bool survey_step(struct survey *survey, struct failure *why)
{
    struct replay_runner *runner = &survey->runner;
    const struct lock start = {.position = replay_runner_position(runner),
                               .tick = match_tick(runner->match)};
    survey->cost += replay_runner_step_cost(runner);
    if (!replay_runner_step(runner, why)) {
        return false;
    }
    struct seat_set changed = match_take_changes(runner->match);
    for (int seat = 0; (seat = seat_set_pop(&changed)) >= 0;) {
        note_any_lock(survey, seat, start);
    }
    if (survey->cost >= survey->spacing) {
        add_checkpoint(survey);
    }
    return true;
}

static bool fill(struct replay_index *index, size_t checkpoint_bytes_max, struct failure *why)
{
    struct survey survey = {.index = index,
                            .runner = replay_runner_start(&index->replay),
                            .spacing = FIRST_SPACING,
                            .checkpoint_bytes_max = checkpoint_bytes_max};
    index->seats =
        must_alloc((size_t)index->replay.first.header.setup.seat_count, sizeof *index->seats);
    add_checkpoint(&survey);
    bool agrees = true;
    while (agrees && !replay_runner_is_at_end(&survey.runner)) {
        agrees = survey_step(&survey, why);
    }
    agrees = agrees && replay_runner_check(&survey.runner, why);
    match_destroy(survey.runner.match);
    return agrees;
}

bool replay_index_fill(struct replay_index *index, struct failure *why)
{
    return fill(index, CHECKPOINT_BYTES_MAX, why);
}

bool replay_index_load_lean(const char *path, struct replay_index *index, struct failure *why)
{
    memset(index, 0, sizeof *index);
    if (access(path, F_OK) != 0) {
        return FAIL(why, "that replay is no longer kept");
    }
    return replay_runner_read(path, &index->replay, why) &&
           fill(index, REVIEW_CHECKPOINT_BYTES_MAX, why);
}

bool replay_index_load(const char *path, struct replay_index *index, struct failure *why)
{
    memset(index, 0, sizeof *index);
    index->is_live = replay_dir_is_unfinished(path);
    if (!replay_runner_read(path, &index->replay, why) || !replay_index_fill(index, why)) {
        return FAIL_IN(why, "%s: ", path);
    }
    return true;
}

void replay_index_free(struct replay_index *index)
{
    for (int i = 0; i < index->checkpoint_count; i++) {
        match_destroy(index->checkpoints[i].match);
    }
    for (int seat = 0; index->seats && seat < index->replay.first.header.setup.seat_count; seat++) {
        free(index->seats[seat].every.all);
        free(index->seats[seat].faulty.all);
    }
    free(index->seats);
    replay_free(&index->replay);
}

const struct replay_runner *replay_index_checkpoint(const struct replay_index *index,
                                                    int32_t position)
{
    const struct replay_runner *checkpoint = &index->checkpoints[index->checkpoint_count - 1];
    while (replay_runner_position(checkpoint) > position) {
        checkpoint--;
    }
    return checkpoint;
}

int32_t locks_before(const struct locks *locks, int32_t position)
{
    int32_t before = 0;
    for (int32_t end = locks->count; before < end;) {
        const int32_t middle = before + (end - before) / 2;
        if (locks->all[middle].position < position) {
            before = middle + 1;
        } else {
            end = middle;
        }
    }
    return before;
}

void replay_index_destroy(struct replay_index *index)
{
    if (index) {
        replay_index_free(index);
        free(index);
    }
}
