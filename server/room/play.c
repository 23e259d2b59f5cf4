#include "server/room/play.h"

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

static void start_driver(struct play *play, const struct person *bot)
{
    play->drivers =
        must_resize(play->drivers, (size_t)play->driver_count + 1, sizeof(struct driver *));
    play->drivers[play->driver_count++] = driver_start(bot->lobby, &bot->bot, bot->member.seat);
}

struct play *play_show(struct room *room, struct match *match)
{
    struct play *play = must_alloc(1, sizeof *play);
    play->room = room;
    play->match = match;
    play->broadcast = broadcast_create(match);
    play->boards_in_play = match_setup(match)->seat_count;
    play->sharing = SHARE_NOW;
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person->peer) {
            play_greet(play, person);
        }
    }
    return play;
}

struct play *play_begin(struct room *room)
{
    struct seat seats[ROOM_PLAYERS_MAX];
    struct setup setup = {.settings = room->settings, .seed = room->seed, .seats = seats};
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (flow_is_entrant(person)) {
            person->member.seat = setup.seat_count;
            seats[setup.seat_count++] = seat_for(person);
        }
    }
    struct play *play = play_show(room, match_create(&setup));
    play->recording = recording_begin(room->lobby->archive, &setup, room->name, room->round,
                                      room_archive_key(room));
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person_is_bot(person)) {
            start_driver(play, person);
        }
    }
    return play;
}

void play_destroy(struct play *play)
{
    LIST_EACH (person, &play->room->members, struct person, in_room) {
        play_part(play, person);
    }
    for (int i = 0; i < play->driver_count; i++) {
        driver_stop(play->drivers[i]);
    }
    play->room->lobby->bots -= play->gone_bots;
    play->room->lobby->outside_bots -= play->gone_outside_bots;
    free(play->drivers);
    broadcast_destroy(play->broadcast);
    match_destroy(play->match);
    free(play);
}

static bool apply(struct play *play, struct command command)
{
    if (!match_apply(play->match, command)) {
        return false;
    }
    recording_add(play->recording, match_tick(play->match), command);
    return true;
}

bool play_command(struct play *play, const struct person *person, struct command command)
{
    command.seat = person->member.seat;
    room_touch(play->room);
    return command.seat != NO_SEAT && apply(play, command);
}

void play_input(struct play *play, struct person *person, const struct request *request)
{
    const int seat = person->member.seat;
    if (seat == NO_SEAT) {
        return;
    }
    const struct maybe seen = request->input.tick;
    const bool too_late = seen.given && seen.value < match_last_self_lock(play->match, seat);
    if (!too_late && !play->room->paused) {
        apply(play, (struct command){
                        .type = COMMAND_ACTION, .seat = seat, .action = request->input.action});
    }
    broadcast_acknowledge(play->broadcast, &person->receiver, request->input.seq);
    room_touch(play->room);
}

void play_greet(struct play *play, struct person *person)
{
    broadcast_attach(play->broadcast, &person->receiver, person->peer, person->member.seat);
    play_command(play, person, (struct command){.type = COMMAND_BACK});
}

void play_note_absence(struct play *play, struct person *person)
{
    broadcast_detach(play->broadcast, &person->receiver);
    play_command(play, person, (struct command){.type = COMMAND_AWAY});
}

void play_part(struct play *play, struct person *person)
{
    broadcast_detach(play->broadcast, &person->receiver);
    if (person_is_bot(person) && person->member.seat != NO_SEAT) {
        const int outside = person->bot.command != NULL;
        play->gone_bots++;
        play->gone_outside_bots += outside;
        person->lobby->bots++;
        person->lobby->outside_bots += outside;
    }
    person->member.seat = NO_SEAT;
}

void play_idle(struct play *play)
{
    if (++play->beats % 2 == 0) {
        play->sharing = SHARE_NOW;
    }
}

void play_notice_knockouts(struct play *play)
{
    const int seat_count = match_setup(play->match)->seat_count;
    int32_t in_play = 0;
    for (int seat = 0; seat < seat_count; seat++) {
        in_play += match_in_play(play->match, seat);
    }
    if (in_play != play->boards_in_play) {
        play->boards_in_play = in_play;
        room_changed(play->room);
    }
}

bool play_step(struct play *play)
{
    play_idle(play);
    match_step(play->match);
    for (int i = 0; i < play->driver_count; i++) {
        struct command command;
        if (driver_step(play->drivers[i], play->match, &command)) {
            apply(play, command);
        }
    }
    play_notice_knockouts(play);
    return match_is_over(play->match);
}

void play_abort(struct play *play)
{
    apply(play, (struct command){.type = COMMAND_ABORT});
}

void play_flush(struct play *play)
{
    broadcast_flush(play->broadcast, play->sharing);
    play->sharing = SHARE_IF_SMALL;
}

void play_conclude(struct play *play, struct outcome *outcome)
{
    broadcast_flush(play->broadcast, SHARE_EVERYTHING);
    outcome_of(play->match, outcome);
}

void play_archive(struct play *play, const struct result *result)
{
    recording_finish(play->recording, play->match, result);
    play->recording = NULL;
    standings_add(play->room->lobby->archive, match_setup(play->match), result);
}

enum player_status play_status(const struct play *play, const struct person *person)
{
    if (person->member.seat == NO_SEAT) {
        return STATUS_QUEUED;
    }
    return match_in_play(play->match, person->member.seat) ? STATUS_PLAYING : STATUS_OUT;
}
