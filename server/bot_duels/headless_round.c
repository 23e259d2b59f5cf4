#include "server/bot_duels/headless_round.h"

#include <stdlib.h>
#include <time.h>

#include "common/util/text.h"
#include "protocol/replay/replay.h"
#include "server/bot_duels/cpu_time.h"
#include "server/replays/replay_dir.h"
#include "server/support/outcome.h"

struct bout bout_begin(const struct settings *settings, uint64_t seed,
                       const struct driver_kit *kits, const char *const *names, int count)
{
    struct seat seats[ROOM_PLAYERS_MAX];
    const struct setup setup = {RULES_VERSION, *settings, seed, seats, count};
    struct bout bout = {.seats = must_alloc((size_t)count, sizeof *bout.seats)};
    for (int seat = 0; seat < count; seat++) {
        seats[seat] = (struct seat){.id = seat + 1, .bot = true};
        text_copy_safe(seats[seat].name, sizeof seats[seat].name, names ? names[seat] : "bot");
        bout.seats[seat].driver = driver_start(&kits[seat], &setup, seat);
    }
    bout.match = match_create(&setup);
    return bout;
}

static void record(struct bout *bout, struct replay_line line)
{
    if (bout->replay) {
        replay_line_encode(&line, &bout->chain, bout->replay);
    }
}

void bout_record(struct bout *bout, int32_t round, struct buffer *replay)
{
    char started[REPLAY_TIME_SIZE];
    replay_dir_format_time(time(NULL), started);
    bout->replay = replay;
    record(bout, (struct replay_line){.type = REPLAY_HEADER,
                                      .header = {REPLAY_FORMAT, started, "arena", round,
                                                 *match_setup(bout->match), .presses = true}});
}

static void record_end(struct bout *bout)
{
    struct outcome outcome;
    outcome_of(bout->match, &outcome);
    record(bout, (struct replay_line){.type = REPLAY_END,
                                      .end = {outcome.result, match_checksum(bout->match)}});
}

static bool drive(struct bout *bout, int seat, struct command *command)
{
    struct bout_seat *place = &bout->seats[seat];
    const double start = cpu_time_of_thread();
    const bool acts = driver_step(place->driver, bout->match, command);
    place->cpu_seconds += cpu_time_of_thread() - start;
    return acts;
}

void bout_step(struct bout *bout)
{
    match_step(bout->match);
    for (int seat = 0; seat < match_setup(bout->match)->seat_count; seat++) {
        struct replay_command entry = {.tick = match_tick(bout->match)};
        if (drive(bout, seat, &entry.command) && match_apply(bout->match, entry.command)) {
            record(bout, (struct replay_line){.type = REPLAY_COMMAND, .command = entry});
        }
    }
    if (bout->replay && match_is_over(bout->match)) {
        record_end(bout);
    }
}

double bout_cpu_seconds(const struct bout *bout, int seat)
{
    return bout->seats[seat].cpu_seconds;
}

void bout_destroy(struct bout *bout)
{
    for (int seat = 0; seat < match_setup(bout->match)->seat_count; seat++) {
        driver_stop(bout->seats[seat].driver);
    }
    free(bout->seats);
    match_destroy(bout->match);
}
