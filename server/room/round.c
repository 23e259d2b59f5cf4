#include "server/room/round.h"

#include <stdlib.h>
#include <string.h>

#include "server/archive/recorder.h"
#include "server/archive/standings.h"
#include "server/bots/driver.h"
#include "server/room/flow.h"

static struct seat seat_for(const struct person *person)
{
    struct seat seat = {
        .id = person->id,
        .team = person->member.team,
        .handicap = person->member.handicap,
        .bot = person_is_bot(person),
    };
    memcpy(seat.name, person->name, sizeof seat.name);
    return seat;
}

static void start_driver(struct round *round, const struct person *bot)
{
    round->drivers =
        must_resize(round->drivers, (size_t)round->driver_count + 1, sizeof(struct driver *));
    round->drivers[round->driver_count++] = driver_start(bot->lobby, &bot->bot, bot->member.seat);
}

struct round *round_show(struct room *room, struct match *match)
{
    struct round *round = must_alloc(1, sizeof *round);
    round->room = room;
    round->match = match;
    round->broadcast = broadcast_create(match);
    round->boards_in_play = match_setup(match)->seat_count;
    round->sharing = SHARE_NOW;
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person->peer) {
            round_greet(round, person);
        }
    }
    return round;
}

struct round *round_begin(struct room *room)
{
    struct seat seats[ROOM_PLAYERS_MAX];
    struct setup setup = {.rules_version = RULES_VERSION,
                          .settings = room->settings,
                          .seed = room->seed,
                          .seats = seats};
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (flow_is_entrant(person)) {
            person->member.seat = setup.seat_count;
            seats[setup.seat_count++] = seat_for(person);
        }
    }
    struct round *round = round_show(room, match_create(&setup));
    round->recording = recording_begin(room->lobby->archive, &setup, room->name, room->round_number,
                                       room_archive_key(room));
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person_is_bot(person)) {
            start_driver(round, person);
        }
    }
    return round;
}

void round_destroy(struct round *round)
{
    LIST_EACH (person, &round->room->members, struct person, in_room) {
        round_part(round, person);
    }
    for (int i = 0; i < round->driver_count; i++) {
        driver_stop(round->drivers[i]);
    }
    round->room->lobby->bots -= round->gone_bots;
    round->room->lobby->outside_bots -= round->gone_outside_bots;
    free(round->drivers);
    broadcast_destroy(round->broadcast);
    match_destroy(round->match);
    free(round);
}

static bool apply(struct round *round, struct command command)
{
    if (!match_apply(round->match, command)) {
        return false;
    }
    recording_add(round->recording, match_tick(round->match), command);
    return true;
}

bool round_command(struct round *round, const struct person *person, struct command command)
{
    command.seat = person->member.seat;
    room_touch(round->room);
    return command.seat != NO_SEAT && apply(round, command);
}

void round_input(struct round *round, struct person *person, const struct request *request)
{
    const int seat = person->member.seat;
    if (seat == NO_SEAT) {
        return;
    }
    const struct maybe seen = request->input.tick;
    const bool too_late = seen.given && seen.value < match_last_self_lock(round->match, seat);
    if (!too_late && !round->room->paused) {
        apply(round, (struct command){
                         .type = COMMAND_ACTION, .seat = seat, .action = request->input.action});
    }
    broadcast_acknowledge(round->broadcast, &person->receiver, request->input.seq);
    room_touch(round->room);
}

void round_greet(struct round *round, struct person *person)
{
    broadcast_attach(round->broadcast, &person->receiver, person->peer, person->member.seat);
    round_command(round, person, (struct command){.type = COMMAND_BACK});
}

void round_note_absence(struct round *round, struct person *person)
{
    broadcast_detach(round->broadcast, &person->receiver);
    round_command(round, person, (struct command){.type = COMMAND_AWAY});
}

void round_part(struct round *round, struct person *person)
{
    broadcast_detach(round->broadcast, &person->receiver);
    if (person_is_bot(person) && person->member.seat != NO_SEAT) {
        const int outside = person->bot.command != NULL;
        round->gone_bots++;
        round->gone_outside_bots += outside;
        person->lobby->bots++;
        person->lobby->outside_bots += outside;
    }
    person->member.seat = NO_SEAT;
}

void round_idle(struct round *round)
{
    if (++round->beats % 2 == 0) {
        round->sharing = SHARE_NOW;
    }
}

void round_report_knockouts(struct round *round)
{
    const int seat_count = match_setup(round->match)->seat_count;
    int32_t in_play = 0;
    for (int seat = 0; seat < seat_count; seat++) {
        in_play += match_in_play(round->match, seat);
    }
    if (in_play != round->boards_in_play) {
        round->boards_in_play = in_play;
        room_changed(round->room);
    }
}

bool round_step(struct round *round)
{
    round_idle(round);
    match_step(round->match);
    for (int i = 0; i < round->driver_count; i++) {
        struct command command;
        if (driver_step(round->drivers[i], round->match, &command)) {
            apply(round, command);
        }
    }
    round_report_knockouts(round);
    return match_is_over(round->match);
}

void round_abort(struct round *round)
{
    apply(round, (struct command){.type = COMMAND_ABORT});
}

void round_flush(struct round *round)
{
    broadcast_flush(round->broadcast, round->sharing);
    round->sharing = SHARE_IF_SMALL;
}

void round_conclude(struct round *round, struct outcome *outcome)
{
    broadcast_flush(round->broadcast, SHARE_EVERYTHING);
    outcome_of(round->match, outcome);
}

void round_archive(struct round *round, const struct result *result)
{
    recording_finish(round->recording, round->match, result);
    round->recording = NULL;
    standings_add(round->room->lobby->archive, match_setup(round->match), result);
}

enum player_status round_status(const struct round *round, const struct person *person)
{
    if (person->member.seat == NO_SEAT) {
        return STATUS_QUEUED;
    }
    return match_in_play(round->match, person->member.seat) ? STATUS_PLAYING : STATUS_OUT;
}
