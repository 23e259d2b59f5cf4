#include "server/archive/replay_runner.h"

#include <stdio.h>
#include <string.h>

#include "common/os/disk.h"
#include "common/util/text.h"
#include "server/support/outcome.h"

struct replay_runner replay_runner_start(const struct replay *replay)
{
    return (struct replay_runner){.replay = replay,
                                  .match = match_create(&replay->first.header.setup)};
}

static void step_to(struct match *match, int32_t tick)
{
    while (match_tick(match) < tick && !match_is_over(match)) {
        match_step(match);
    }
}

bool replay_runner_advance(struct replay_runner *runner, int32_t tick, struct failure *why)
{
    const struct replay *replay = runner->replay;
    for (; runner->next < replay->command_count && replay->commands[runner->next].tick <= tick;
         runner->next++) {
        const struct replay_command *entry = &replay->commands[runner->next];
        step_to(runner->match, entry->tick);
        if (!match_apply(runner->match, entry->command)) {
            return FAIL(why, "line %d: the rules give this command no effect", entry->line);
        }
    }
    step_to(runner->match, min_int(tick, replay->ticks));
    return true;
}

static bool placings_are_equal(const struct placing *a, const struct placing *b)
{
    return a->id == b->id && strcmp(a->name, b->name) == 0 && a->place == b->place &&
           a->score == b->score && a->lines == b->lines && a->pieces == b->pieces &&
           a->attack == b->attack && a->won == b->won;
}

static bool results_are_equal(const struct result *a, const struct result *b)
{
    bool equal = a->reason == b->reason && a->ticks == b->ticks &&
                 a->ranking_count == b->ranking_count && a->winner_count == b->winner_count &&
                 memcmp(a->winners, b->winners, (size_t)a->winner_count * sizeof *a->winners) == 0;
    for (int i = 0; equal && i < a->ranking_count; i++) {
        equal = placings_are_equal(&a->ranking[i], &b->ranking[i]);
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
    return results_are_equal(&outcome.result, &replay->last.end.result) ||
           FAIL(why, "line %d: the commands do not lead to this result", replay->end_line);
}

bool replay_runner_load(const char *path, struct replay *replay, struct failure *why)
{
    struct buffer text = {0};
    memset(replay, 0, sizeof *replay);
    bool loaded =
        disk_read_text(path, REPLAY_BYTES_MAX, &text, why) && replay_parse(&text, replay, why);
    buffer_free(&text);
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

bool replay_runner_verify(const char *path, struct failure *why)
{
    struct replay replay;
    const bool matches = replay_runner_load(path, &replay, why) &&
                         (replay.end_line ||
                          FAIL(why, "%s: it is cut short: it plays for %d ticks, and has no result",
                               path, replay.ticks));
    if (matches) {
        print_ranking(&replay);
    }
    replay_free(&replay);
    return matches;
}
