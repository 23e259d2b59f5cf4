#include "server/bot_duels/headless_round.h"

#include <time.h>

#include "common/util/text.h"
#include "protocol/replay/replay.h"
#include "server/bot_duels/cpu_time.h"
#include "server/replays/replay_dir.h"
#include "server/support/outcome.h"

struct headless_round headless_round_of(const struct setup *setup, const struct driver_kit *kits)
{
    struct headless_round round = {.match = match_create(setup)};
    for (int seat = 0; seat < setup->seat_count; seat++) {
        round.seats[seat].driver = driver_start(&kits[seat], setup, seat);
    }
    return round;
}

struct headless_round headless_round_begin(const struct settings *settings, uint64_t seed,
                                           const struct driver_kit *kits, const char *const *names,
                                           int count)
{
    struct seat seats[ROOM_PLAYERS_MAX];
    for (int seat = 0; seat < count; seat++) {
        seats[seat] = (struct seat){.id = seat + 1, .bot = true};
        text_copy_safe(seats[seat].name, sizeof seats[seat].name, names ? names[seat] : "bot");
    }
    return headless_round_of(&(struct setup){RULES_VERSION, *settings, seed, seats, count}, kits);
}

static void record(struct headless_round *round, struct replay_line line)
{
    if (round->replay) {
        replay_line_encode(&line, &round->chain, round->replay);
    }
}

void headless_round_record(struct headless_round *round, int32_t number, struct buffer *replay)
{
    const struct words started = replay_dir_format_time(time(NULL));
    round->replay = replay;
    record(round, (struct replay_line){.type = REPLAY_HEADER,
                                       .header = {REPLAY_FORMAT, started.text, "arena", number,
                                                  *match_setup(round->match), .presses = true}});
}

static void record_end(struct headless_round *round)
{
    struct outcome outcome;
    outcome_of(round->match, &outcome);
    record(round, (struct replay_line){.type = REPLAY_END,
                                       .end = {outcome.result, match_checksum(round->match)}});
}

static bool drive(struct headless_round *round, int seat, struct command *command)
{
    struct headless_round_seat *place = &round->seats[seat];
    const double start = cpu_time_of_thread();
    const bool acts = driver_step(place->driver, round->match, command);
    place->cpu_seconds += cpu_time_of_thread() - start;
    return acts;
}

void headless_round_step(struct headless_round *round)
{
    match_step(round->match);
    for (int seat = 0; seat < match_setup(round->match)->seat_count; seat++) {
        struct replay_command entry = {.tick = match_tick(round->match)};
        if (drive(round, seat, &entry.command) && match_apply(round->match, entry.command)) {
            record(round, (struct replay_line){.type = REPLAY_COMMAND, .command = entry});
        }
    }
    if (round->replay && match_is_over(round->match)) {
        record_end(round);
    }
}

void headless_round_destroy(struct headless_round *round)
{
    for (int seat = 0; seat < match_setup(round->match)->seat_count; seat++) {
        driver_stop(round->seats[seat].driver);
    }
    match_destroy(round->match);
}
