#include "server/replays/replay_runner.h"

#include <stdio.h>
#include <string.h>

#include "common/os/disk.h"
#include "common/util/text.h"
#include "server/support/outcome.h"

enum {
    COMMAND_COST = 8
};

struct replay_runner replay_runner_start(const struct replay *replay)
{
    return (struct replay_runner){.replay = replay,
                                  .match = match_create(&replay->first.header.setup)};
}

int32_t replay_position_of(const struct replay *replay, int32_t tick)
{
    int32_t played = 0;
    for (int32_t end = replay->command_count; played < end;) {
        const int32_t middle = played + (end - played) / 2;
        if (replay->commands[middle].tick <= tick) {
            played = middle + 1;
        } else {
            end = middle;
        }
    }
    return min_int(tick, replay->ticks) + played;
}

int32_t replay_runner_position(const struct replay_runner *runner)
{
    return match_tick(runner->match) + runner->next;
}

static const struct replay_command *replay_runner_peek(const struct replay_runner *runner)
{
    if (runner->next == runner->replay->command_count) {
        return NULL;
    }
    const struct replay_command *entry = &runner->replay->commands[runner->next];
    return entry->tick <= match_tick(runner->match) || match_is_over(runner->match) ? entry : NULL;
}

bool replay_runner_is_at_end(const struct replay_runner *runner)
{
    return runner->next == runner->replay->command_count &&
           (match_tick(runner->match) >= runner->replay->ticks || match_is_over(runner->match));
}

bool replay_runner_step(struct replay_runner *runner, struct failure *why)
{
    const struct replay_command *entry = replay_runner_peek(runner);
    if (!entry) {
        match_step(runner->match);
        return true;
    }
    runner->next++;
    return match_apply(runner->match, entry->command) ||
           FAIL(why, "line %d: the rules give this command no effect", entry->line);
}

int replay_runner_step_cost(const struct replay_runner *runner)
{
    return replay_runner_peek(runner) ? COMMAND_COST : match_setup(runner->match)->seat_count + 1;
}

bool replay_runner_advance(struct replay_runner *runner, int32_t tick, struct failure *why)
{
    const int32_t goal = replay_position_of(runner->replay, tick);
    while (replay_runner_position(runner) < goal && !replay_runner_is_at_end(runner)) {
        if (!replay_runner_step(runner, why)) {
            return false;
        }
    }
    return true;
}

static bool placings_are_equal(const struct placing *a, const struct placing *b)
{
    return a->id == b->id && strcmp(a->name, b->name) == 0 && a->place == b->place &&
           a->score == b->score && a->lines == b->lines && a->pieces == b->pieces &&
           a->attack == b->attack && a->won == b->won;
}

static bool results_are_equal(const struct result *a, const struct result *b, bool with_figures)
{
    bool equal = a->reason == b->reason && a->ticks == b->ticks &&
                 a->ranking_count == b->ranking_count && a->winner_count == b->winner_count &&
                 memcmp(a->winners, b->winners, (size_t)a->winner_count * sizeof *a->winners) == 0;
    for (int i = 0; equal && i < a->ranking_count; i++) {
        equal = placings_are_equal(&a->ranking[i], &b->ranking[i]) &&
                (!with_figures || memcmp(&a->ranking[i].figures, &b->ranking[i].figures,
                                         sizeof(struct figures)) == 0);
    }
    return equal;
}

bool replay_runner_check(struct replay_runner *runner, struct failure *why)
{
    const struct replay *replay = runner->replay;
    if (!replay_runner_advance(runner, replay->ticks, why)) {
        return false;
    }
    if (!replay->end_line) {
        return true;
    }
    if (!match_is_over(runner->match) ||
        match_checksum(runner->match) != replay->last.end.checksum) {
        return FAIL(why, "line %d: the commands do not lead to this checksum", replay->end_line);
    }
    struct outcome outcome;
    outcome_of(runner->match, &outcome);
    return results_are_equal(&outcome.result, &replay->last.end.result,
                             replay->first.header.presses) ||
           FAIL(why, "line %d: the commands do not lead to this result", replay->end_line);
}

static bool take_text(void *reader, struct failure *why)
{
    return replay_reader_take(reader, why);
}

bool replay_runner_read(const char *path, struct replay *replay, struct failure *why)
{
    struct replay_reader reader = replay_reader_start(replay);
    const bool read =
        disk_stream_text(path, REPLAY_BYTES_MAX, &reader.lines.input, take_text, &reader, why) &&
        replay_reader_finish(&reader, why);
    framing_free(&reader.lines);
    return read;
}

bool replay_runner_load(const char *path, struct replay *replay, struct failure *why)
{
    bool loaded = replay_runner_read(path, replay, why);
    if (loaded) {
        struct replay_runner runner = replay_runner_start(replay);
        loaded = replay_runner_check(&runner, why);
        match_destroy(runner.match);
    }
    if (!loaded) {
        failure_prefix(why, "%s: ", path);
    }
    return loaded;
}

static void print_ranking(const struct replay *replay)
{
    const struct replay_header *header = &replay->first.header;
    const struct result *result = &replay->last.end.result;
    const int seconds = result->ticks / TICKS_PER_SECOND;
    printf("%s, round %d, %s %s, %d:%02d, %s\n", header->room, header->round,
           rules_names[header->setup.settings.rules], mode_names[header->setup.settings.mode],
           seconds / 60, seconds % 60, end_reason_names[result->reason]);
    printf("place  %-*s %9s %6s %7s %7s\n", PLAYER_NAME_COLUMNS_MAX, "name", "score", "lines",
           "pieces", "attack");
    for (int i = 0; i < result->ranking_count; i++) {
        const struct placing *row = &result->ranking[i];
        const int padding = max_int(0, PLAYER_NAME_COLUMNS_MAX - text_width(row->name));
        printf("%5d  %s%*s %9d %6d %7d %7d\n", row->place, row->name, padding, "", row->score,
               row->lines, row->pieces, row->attack);
    }
}

struct verification {
    struct replay replay;
    struct replay_reader reader;
    struct replay_runner runner; /* without a match until the header has been read */
};

/* Plays what has been read, and forgets those commands. */
static bool play_so_far(struct verification *verification, struct failure *why)
{
    struct replay_runner *runner = &verification->runner;
    if (!verification->reader.has_header) {
        return true;
    }
    if (!runner->match) {
        *runner = replay_runner_start(&verification->replay);
    }
    const bool agrees = replay_runner_advance(runner, verification->replay.ticks, why);
    verification->replay.command_count = runner->next = 0;
    return agrees;
}

static bool verify_text(void *context, struct failure *why)
{
    struct verification *verification = context;
    return replay_reader_take(&verification->reader, why) && play_so_far(verification, why);
}

bool replay_runner_verify(const char *path, struct failure *why)
{
    struct verification verification = {0};
    struct replay *replay = &verification.replay;
    struct replay_reader *reader = &verification.reader;
    *reader = replay_reader_start(replay);
    const bool matches =
        disk_stream_text(path, REPLAY_BYTES_MAX, &reader->lines.input, verify_text, &verification,
                         why) &&
        replay_reader_finish(reader, why) && play_so_far(&verification, why) &&
        replay_runner_check(&verification.runner, why) &&
        (replay->end_line ||
         FAIL(why, "it is cut short: it plays for %d ticks, and has no result", replay->ticks));
    if (matches) {
        print_ranking(replay);
    } else {
        failure_prefix(why, "%s: ", path);
    }
    match_destroy(verification.runner.match);
    framing_free(&reader->lines);
    replay_free(replay);
    return matches;
}
