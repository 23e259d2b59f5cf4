#include "server/room/round.h"

#include <stdlib.h>
#include <string.h>

#include "common/game/quiet.h"
#include "common/util/text.h"
#include "server/bots/driver.h"
#include "server/records/recorder.h"
#include "server/records/round_record.h"
#include "server/records/standings.h"
#include "server/room/guide.h"
#include "server/room/hint.h"
#include "server/room/lesson.h"
#include "server/room/prediction_state.h"

enum {
    LARGE_ROOM_FRAME_TICKS = 2 /* between frames of others' moves */
};

static struct seat seat_for(const struct member *member)
{
    struct seat seat = {
        .id = member->person->id,
        .team = member->team,
        .handicap = member->handicap,
        .form = settings_give_help(&member->room->settings) ? member->person->form : 0,
        .wins = member_wins(member),
        .bot = person_is_bot(member->person),
    };
    memcpy(seat.name, member->person->name, sizeof seat.name);
    return seat;
}

static void start_driver(struct round *round, int seat, struct bot bot, struct bot_process *process)
{
    const struct setup *setup = match_setup(round->match);
    const struct driver_kit kit = {
        .level = bot_level_at_pace(bot_level(bot.level), bot.pace),
        .process = process,
        .searches = round->room->rooms->searches,
    };
    if (round->bot_seats++ == 0) {
        round->drivers = must_alloc((size_t)setup->seat_count, sizeof(struct driver *));
    }
    round->drivers[seat] = driver_start(&kit, setup, seat);
}

/* The boss is no member of the room, so nobody can move or remove it. */
static struct seat boss_seat(void)
{
    struct seat seat = {.id = BOSS_ID, .bot = true};
    COPY_TEXT(seat.name, sentence_texts[SAY_the_boss]);
    return seat;
}

struct round *round_show(struct room *room, struct match *match)
{
    struct round *round = must_alloc(1, sizeof *round);
    round->room = room;
    round->match = match;
    round->broadcast = broadcast_create(match, &room->rooms->forecaster);
    round->boards_in_play = match_setup(match)->seat_count;
    round->sharing = SHARE_NOW;
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->person->peer) {
            round_greet(round, member);
        }
    }
    return round;
}

/* A name is its player's from the start, as they may be gone by the time that the round counts. */
static void enrol_players(const struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        const struct person *person = member->person;
        if (member->seat != NO_SEAT && !person->released) {
            standings_enrol(room->rooms->archive, person->name, &person->key.identity);
        }
    }
}

struct round *round_begin(struct room *room)
{
    const bool has_boss = mode_table[room->settings.mode].has_boss;
    struct seat seats[ROOM_PLAYERS_MAX];
    struct setup setup = {.rules_version = RULES_VERSION,
                          .settings = *lesson_settings(room),
                          .seed = room->seed,
                          .seats = seats};
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member_is_entrant(member) && setup.seat_count + has_boss < ROOM_PLAYERS_MAX) {
            member->seat = setup.seat_count;
            seats[setup.seat_count++] = seat_for(member);
        }
    }
    if (has_boss) {
        seats[setup.seat_count++] = boss_seat();
    }
    struct round *round = round_show(room, match_create(&setup));
    lesson_begin(room, round->match);
    if (has_boss) {
        const struct bot boss = {.level = boss_table[room->settings.difficulty].level};
        start_driver(round, setup.seat_count - 1, boss, NULL);
    }
    if (room->humans > SMALL_ROOM_MEMBERS_MAX) {
        /* Seating a crowd has taken long enough, so its boards go out with the next tick. */
        round->sharing = SHARE_IF_SMALL;
        round->beats = LARGE_ROOM_FRAME_TICKS - 1;
    }
    if (round_record_is_fair(&setup)) {
        enrol_players(room);
    }
    round->recording = recording_begin(room->rooms->archive, &setup, room->name, room->round_number,
                                       room_archive_key(room));
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (person_is_bot(member->person) && member->seat != NO_SEAT) {
            start_driver(round, member->seat, member->person->bot, member->process);
        }
    }
    return round;
}

void round_destroy(struct round *round)
{
    LIST_EACH (member, &round->room->members, struct member, in_room) {
        round_part(round, member);
    }
    round->room->quiet_ticks = round->room->skipped_ticks = 0;
    for (int seat = 0; round->drivers && seat < match_setup(round->match)->seat_count; seat++) {
        driver_stop(round->drivers[seat]);
    }
    free(round->drivers);
    broadcast_destroy(round->broadcast);
    match_destroy(round->match);
    free(round);
}

/* Takes the ticks that the round has sat out. */
static void catch_up(struct round *round)
{
    for (; round->room->skipped_ticks > 0; round->room->skipped_ticks--) {
        match_step(round->match);
    }
}

static bool apply(struct round *round, struct command command)
{
    catch_up(round);
    if (!match_apply(round->match, command)) {
        return false;
    }
    recording_add(round->recording, match_tick(round->match), command);
    return true;
}

bool round_command(struct round *round, const struct member *member, struct command command)
{
    command.seat = member->seat;
    room_touch(round->room);
    return command.seat != NO_SEAT && apply(round, command);
}

/* Most boards are far from a lock, and their guides are left out of the cache. */
static void watch_for_lock(struct round *round, int seat)
{
    const struct engine *engine = match_engine(round->match, seat);
    if (engine->state == ENGINE_PLAYING && engine_may_wait(engine)) {
        seat_set_add(&round->near_lock, seat);
    } else if (seat_set_has(&round->near_lock, seat)) {
        seat_set_remove(&round->near_lock, seat);
    } else {
        return;
    }
    struct prediction_state *prediction = broadcast_prediction_state(round->broadcast, seat);
    if (prediction && prediction_state_watch(prediction, engine)) {
        broadcast_prompt(round->broadcast, seat);
    }
}

/* A move is tried where the player saw the piece, if it has fallen since, and else where it is. */
static void act(struct round *round, struct command command, struct maybe seen)
{
    const int seat = command.seat;
    struct command late = command;
    late.type = COMMAND_LATE;
    late.ago = seen.given ? engine_ticks_ago(match_engine(round->match, seat), seen.value) : 0;
    const bool done = (late.ago > 0 && apply(round, late)) || apply(round, command);
    if (!done && !command.repeat) {
        command.type = COMMAND_MISS;
        apply(round, command);
    }
    watch_for_lock(round, seat);
}

void round_input(struct round *round, struct member *member, const struct request *request)
{
    const int seat = member->seat;
    if (seat == NO_SEAT) {
        return;
    }
    catch_up(round);
    round->had_input = true;
    struct prediction_state *prediction = member->receiver.prediction;
    const struct maybe seen = request->input.tick;
    const bool too_late = seen.given && seen.value < match_last_self_lock(round->match, seat);
    if (too_late && prediction) {
        scoring_add(&prediction->news.discarded, 1);
    } else if (!too_late && !round->room->paused) {
        const struct command command = {.type = COMMAND_ACTION,
                                        .seat = seat,
                                        .action = request->input.action,
                                        .repeat = request->input.repeat};
        act(round, command, prediction ? seen : (struct maybe){0});
    }
    broadcast_acknowledge(round->broadcast, &member->receiver, request->input.seq);
    room_touch(round->room);
}

void round_confirm(struct member *member, int32_t tick)
{
    if (member->receiver.prediction) {
        prediction_state_confirm(member->receiver.prediction, tick);
    }
}

void round_greet(struct round *round, struct member *member)
{
    member->guide_digest = 0;
    member->receiver.side = round->room->rooms->side;
    broadcast_attach(round->broadcast, &member->receiver, member->person->peer, member->seat);
    round->last_frames_sent = false; /* nobody gets a result without its boards */
    round_command(round, member, (struct command){.type = COMMAND_BACK});
}

void round_note_absence(struct round *round, struct member *member)
{
    broadcast_detach(round->broadcast, &member->receiver);
    hint_drop(member);
    round_command(round, member, (struct command){.type = COMMAND_AWAY});
}

void round_part(struct round *round, struct member *member)
{
    broadcast_detach(round->broadcast, &member->receiver);
    hint_drop(member);
    if (round->drivers && member->seat != NO_SEAT) {
        driver_stop(round->drivers[member->seat]);
        round->drivers[member->seat] = NULL;
    }
    member->seat = NO_SEAT;
}

void round_idle(struct round *round)
{
    if (++round->beats % LARGE_ROOM_FRAME_TICKS == 0) {
        round->sharing = SHARE_NOW;
    }
}

void round_report_knockouts(struct round *round)
{
    const int32_t in_play = match_count_in_play(round->match);
    if (in_play != round->boards_in_play) {
        round->boards_in_play = in_play;
        room_changed(round->room);
    }
}

/* One tick of the match, in which a piece waits to lock until its player's keys are all in. */
static void step_match(struct round *round)
{
    const int seat_count = match_setup(round->match)->seat_count;
    struct seat_set near_lock = round->near_lock;
    for (int seat = 0; (seat = seat_set_pop(&near_lock)) >= 0;) {
        struct prediction_state *prediction = broadcast_prediction_state(round->broadcast, seat);
        if (prediction && prediction_state_holds_lock(prediction)) {
            apply(round, (struct command){.type = COMMAND_WAIT, .seat = seat});
        }
    }
    match_step(round->match);
    for (int seat = 0; seat < seat_count; seat++) {
        watch_for_lock(round, seat);
    }
}

static void drive(struct round *round, struct driver *driver)
{
    struct command command;
    if (driver_step(driver, round->match, &command)) {
        apply(round, command);
    }
    if (driver_process(driver)) {
        bot_process_tick(driver_process(driver));
    }
}

bool round_step(struct round *round)
{
    catch_up(round);
    round_idle(round);
    step_match(round);
    round->has_new_forfeit = false;
    for (int seat = 0; round->drivers && seat < match_setup(round->match)->seat_count; seat++) {
        if (round->drivers[seat]) {
            drive(round, round->drivers[seat]);
        }
    }
    round_report_knockouts(round);
    return match_is_over(round->match);
}

void round_abort(struct round *round, int32_t aborter)
{
    round->aborter = aborter;
    apply(round, (struct command){.type = COMMAND_ABORT});
}

void round_flush(struct round *round)
{
    catch_up(round);
    if (mode_table[round->room->settings.mode].practice || round->room->guide) {
        LIST_EACH (member, &round->room->members, struct member, in_room) {
            hint_review(member);
            guide_review(member);
        }
    }
    broadcast_flush(round->broadcast, round->sharing);
    round->sharing = SHARE_IF_SMALL;
}

int round_quiet_ticks(const struct round *round)
{
    const struct room *room = round->room;
    const bool only_steps = room->phase == PHASE_ROUND && !room->paused &&
                            room->ending == ENDING_NONE && round->bot_seats == 0 &&
                            seat_set_is_empty(round->near_lock) &&
                            broadcast_is_done(round->broadcast);
    return only_steps ? quiet_ticks(round->match) : 0;
}

void round_send_last_frames(struct round *round)
{
    broadcast_flush(round->broadcast, SHARE_EVERYTHING);
    round->last_frames_sent = true;
    round->sharing = SHARE_IF_SMALL;
}

void round_conclude(struct round *round, struct outcome *outcome)
{
    if (!round->last_frames_sent) {
        round_send_last_frames(round);
    }
    outcome_of(round->match, outcome);
    const struct setup *setup = match_setup(round->match);
    outcome->result.spoiled = mode_table[setup->settings.mode].battle &&
                              (round->cut_short || outcome_is_unattended(setup, &outcome->result));
    outcome->result.replay = recording_name(round->recording);
    recording_finish(round->recording, round->match, &outcome->result);
    round->recording = NULL;
}

enum player_status round_status(const struct round *round, const struct member *member)
{
    if (member->seat == NO_SEAT) {
        return STATUS_QUEUED;
    }
    return match_in_play(round->match, member->seat) ? STATUS_PLAYING : STATUS_OUT;
}

bool member_is_in_play(const struct member *member)
{
    return member && member->room->round &&
           round_status(member->room->round, member) == STATUS_PLAYING;
}
