#include "server/room/flow.h"

#include "common/help.h"
#include "server/records/best_splits.h"
#include "server/records/recorder.h"
#include "server/room/head_count.h"
#include "server/room/lesson.h"
#include "server/room/outside_bot.h"
#include "server/room/playback.h"
#include "server/room/room_log.h"
#include "server/room/room_update.h"
#include "server/room/round.h"
#include "server/room/verdict.h"
#include "server/support/secret.h"

enum {
    TOPPED_OUT_TICKS = TICKS_PER_SECOND, /* for a side board's player to let go of the keys */
    REST_TICKS = REST_MS * TICKS_PER_SECOND / 1000,
    QUICK_COUNTDOWN_TICKS = QUICK_COUNTDOWN_MS * TICKS_PER_SECOND / 1000,
};

static bool is_battle(const struct room *room)
{
    return mode_table[room->settings.mode].battle;
}

/* Whether enough players still have seats for the series to go on. */
static bool is_sustained(const struct room *room, const struct head_count *heads)
{
    return head_count_is_enough(room, heads->seated) &&
           (!room->series.is_duel || heads->seated.players == 2);
}

/* Outside a tournament, bots play only while somebody is there to see it. */
static bool can_play(const struct room *room, const struct head_count *heads)
{
    return !room->closing && head_count_is_enough(room, heads->ready) &&
           (room->tournament_match ? !room->tournament_match->winner : heads->human_is_connected);
}

static void call_entrants(const struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member_is_called(member)) {
            room->rooms->hooks->called(member->person);
        }
    }
}

static void enter_phase(struct room *room, enum room_phase phase)
{
    room_set_phase(room, phase);
    call_entrants(room);
    room_update_send_to_all(room);
}

static void begin_series(struct room *room)
{
    int players = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        member->in_series = member_is_entrant(member);
        players += member->in_series;
        if (member->role == ROLE_PLAYER && !member->ready && member->person->peer) {
            person_notify(member->person, PHRASE(left_out));
        }
    }
    room->series.is_duel = players == 2 && room->settings.first_to > 1 && !room->tournament_match;
    room->series.under_way = true;
}

static void begin_round(struct room *room)
{
    room->round_number++;
    if (!room->series.under_way) {
        begin_series(room);
    }
    room->round = round_begin(room);
    enter_phase(room, PHASE_ROUND);
    if (!room->rooms->side) {
        room_log_round(room, "starts");
    }
}

void flow_restart(struct room *room)
{
    if (room->round) {
        round_destroy(room->round);
    }
    room->seed = secret_number();
    room->ticks_left = TOPPED_OUT_TICKS;
    begin_round(room);
}

/* A short one is for someone who asked for it, and whom no other person plays with. */
static int32_t countdown_ticks(struct room *room)
{
    const int32_t usual = room->rooms->countdown_seconds * TICKS_PER_SECOND;
    int people = 0;
    bool quick = false;
    LIST_EACH (member, &room->members, struct member, in_room) {
        people += member->role == ROLE_PLAYER && !person_is_bot(member->person);
        quick |= member->quick;
        member->quick = false;
    }
    return quick && people == 1 && !room->tournament_match ? min_int(usual, QUICK_COUNTDOWN_TICKS)
                                                           : usual;
}

static void look_up_best_splits(const struct room *room)
{
    struct racer runners[ROOM_PLAYERS_MAX];
    int count = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member_is_entrant(member) && !person_is_bot(member->person)) {
            runners[count++] = (struct racer){member->person->id, member->person->name};
        }
    }
    best_splits_look_up(room->rooms->archive, &room->settings, runners, count, room->key);
}

static void begin_countdown(struct room *room)
{
    if (!decimal_parse(room->settings.seed, &room->seed)) {
        room->seed = secret_number();
    }
    lesson_prepare(room);
    room->no_start_before = room->rooms->clock->now + START_INTERVAL_MS;
    room->ticks_left = countdown_ticks(room);
    look_up_best_splits(room);
    LIST_EACH (member, &room->members, struct member, in_room) {
        member->wins = room->series.under_way ? member->wins : 0;
        member->has_result = false;
        outside_bot_prepare(member);
    }
    enter_phase(room, PHASE_COUNTDOWN);
    if (room->ticks_left == 0) {
        begin_round(room);
    }
}

void flow_drop_series(struct room *room)
{
    if (room->series.under_way) {
        room->series.under_way = false;
        room_changed(room); /* nobody is benched any more */
        room->rooms->hooks->series_ended(room);
    }
}

static void end_series(struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        member->ready = person_is_bot(member->person);
        member->came_mid_round = false;
    }
    if (!room_owner(room)) {
        room->no_start_before = room->rooms->clock->now + REST_MS;
    }
    flow_drop_series(room);
    enter_phase(room, PHASE_WAITING);
}

/* Adds the round's wins, and returns whether that settles the series. */
static bool score_round(struct room *room, const struct result *result)
{
    const bool called_off = room->closing || result->reason == END_ABORTED ||
                            outcome_is_unattended(match_setup(room->round->match), result);
    if (room->tournament_match) {
        return called_off || room->tournament_match->winner;
    }
    const struct head_count heads = head_count_of(room);
    bool decided = called_off || !is_sustained(room, &heads) ||
                   (!is_battle(room) && result->winner_count == 0);
    for (int i = 0; i < result->winner_count; i++) {
        struct member *winner = room_find_member(room, result->winners[i]);
        decided |=
            winner ? ++winner->wins >= room->settings.first_to : result->winners[i] == BOSS_ID;
    }
    return decided;
}

static struct verdict judge(const struct room *room, const struct result *result)
{
    const struct tournament_match *match = room->tournament_match;
    const enum stake whole = match ? STAKE_MATCH : STAKE_SERIES;
    const enum stake stake = result->series_over ? whole : STAKE_ROUND;
    if (result->reason == END_ABORTED && room->round->called_off.sentence != SAY_NOTHING) {
        return (struct verdict){.watcher = room->round->called_off};
    }
    return verdict_of(match_setup(room->round->match), result,
                      room->settings.first_to > 1 ? stake : STAKE_GAME,
                      match && match->winner ? match->winner->name : NULL);
}

static void learn_forms(const struct room *room, const struct result *result)
{
    const struct setup *setup = match_setup(room->round->match);
    int32_t rates[ROOM_PLAYERS_MAX] = {0};
    for (int i = 0; i < result->ranking_count; i++) {
        rates[setup_find_seat(setup, result->ranking[i].id)] = result->ranking[i].rate;
    }
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->seat != NO_SEAT) {
            member->person->form = help_learn(member->person->form, rates[member->seat]);
        }
    }
}

static void end_round(struct room *room)
{
    struct outcome outcome;
    struct result *result = &outcome.result;
    round_conclude(room->round, &outcome);
    result->round = room->round_number;
    result->series_over = score_round(room, result);
    learn_forms(room, result);
    buffer_truncate(&room->result, 0);
    room->result_at = room->rooms->clock->now;
    LIST_EACH (member, &room->members, struct member, in_room) {
        member->has_result = member->seat != NO_SEAT;
    }
    room_announce_result(
        room,
        &(struct reply){.type = REPLY_RESULT, .result = *result, .verdict = judge(room, result)});
    room_log_round(room, FORMAT("ends: %s", end_reason_names[result->reason]));
    if (is_battle(room) && result->reason == END_ABORTED) {
        outcome_concede(&outcome, room->round->aborter);
    }
    room->rooms->hooks->round_ended(room, match_setup(room->round->match), result);
    round_destroy(room->round);
    room->round = NULL;
    if (result->series_over) {
        end_series(room);
    } else {
        room->ticks_left = REST_TICKS;
        enter_phase(room, PHASE_REST);
    }
}

/* Ending a crowd's round takes long, so it gets its last frames now and its result a tick later. */
static void begin_ending(struct room *room)
{
    if (room->humans > SMALL_ROOM_MEMBERS_MAX && !room->tournament_match) {
        round_send_last_frames(room->round);
        room->ending = ENDING_NEXT_TICK;
        room_touch(room);
    } else {
        end_round(room);
    }
}

void flow_finish_ending(struct room *room)
{
    if (room && room->ending == ENDING_NEXT_TICK) {
        end_round(room);
    }
}

/* Starts or stops the timer that goes ahead without idle players. More who are ready shorten it. */
static void time_idlers(struct room *room, bool running, int wait_ms)
{
    const int64_t until = room->rooms->clock->now + wait_ms;
    if (running != room->idle_timer_running || (running && until < room->idle_until)) {
        room->idle_timer_running = running;
        room->idle_until = until;
        room_changed(room);
    }
}

static void settle_waiting(struct room *room, const struct head_count *heads)
{
    const int64_t now = room->rooms->clock->now;
    const bool playable = can_play(room, heads) && !room_blocks_starts(room);
    const bool all_are_ready = playable && head_count_is_all_ready(heads);
    /* Bots are always ready, so on their own they must not hurry anyone. */
    time_idlers(room, playable && !all_are_ready && heads->human_is_ready,
                heads->ready.players * 2 >= heads->present.players ? IDLE_START_MS
                                                                   : FEW_READY_START_MS);
    const bool timed_out = room->idle_timer_running && now > room->idle_until;
    if ((all_are_ready || timed_out) && now >= room->no_start_before) {
        begin_countdown(room);
    }
}

void flow_settle(struct room *room)
{
    if (room->phase != PHASE_WAITING && room->phase != PHASE_COUNTDOWN) {
        return;
    }
    struct head_count heads = head_count_of(room);
    if (room->series.under_way && !is_sustained(room, &heads)) {
        flow_drop_series(room);
        heads = head_count_of(room);
    }
    if (room->phase == PHASE_WAITING) {
        settle_waiting(room, &heads);
    } else if (!can_play(room, &heads)) {
        enter_phase(room, PHASE_WAITING);
    } else {
        call_entrants(room); /* somebody may have got ready during the countdown */
    }
}

bool flow_start(struct room *room, struct phrase *why)
{
    const struct head_count heads = head_count_of(room);
    if (!can_play(room, &heads)) {
        return head_count_sides_needed(room) > 1 ? REFUSE(why, sides_not_ready)
                                                 : REFUSE(why, nobody_ready);
    }
    begin_countdown(room);
    return true;
}

void flow_note_hold(struct room *room)
{
    room_changed(room);
    if (room->phase == PHASE_COUNTDOWN && room_blocks_starts(room)) {
        enter_phase(room, PHASE_WAITING);
    }
    flow_settle(room);
}

static void save_result(struct room *room)
{
    struct outcome outcome;
    outcome_of(room->round->match, &outcome);
    outcome.result.replay = recording_name(room->round->recording);
    room->ending = ENDING_SAVING;
    room->rooms->hooks->save_result(room, &outcome.result);
}

void flow_release_result(struct room *room)
{
    end_round(room);
}

void flow_abort(struct room *room, int32_t aborter)
{
    if (room->phase == PHASE_ROUND) {
        round_abort(room->round, aborter);
        begin_ending(room);
    } else {
        end_series(room);
    }
}

void flow_close(struct room *room)
{
    room->closing = true;
    if (room->phase == PHASE_REPLAY) {
        playback_close(room);
    } else if (room->phase == PHASE_ROUND) {
        /* The last to leave may have decided it, which takes one more step to show. */
        const bool is_over =
            room->ending != ENDING_NONE || (room->humans == 0 && round_step(room->round));
        if (!is_over) {
            round_abort(room->round, 0);
        }
        end_round(room);
    } else if (room->phase != PHASE_WAITING) {
        end_series(room);
    }
    flow_drop_series(room);
}

static void end_rest(struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        member->ready |= member->came_mid_round;
        member->came_mid_round = false;
    }
    const struct head_count heads = head_count_of(room);
    if (can_play(room, &heads) && !room_blocks_starts(room)) {
        begin_countdown(room);
    } else {
        enter_phase(room, PHASE_WAITING);
    }
}

static void play_tick(struct room *room)
{
    if ((room->paused && !room->round->has_new_forfeit) || room->ending != ENDING_NONE) {
        round_idle(room->round);
        flow_finish_ending(room);
    } else if (round_step(room->round)) {
        if (room->tournament_match) {
            save_result(room);
        } else if (!room->rooms->side) {
            begin_ending(room);
        } else if (--room->ticks_left == 0) {
            flow_restart(room);
        }
    }
}

void flow_tick(struct room *room)
{
    switch (room->phase) {
    case PHASE_WAITING:
        break;
    case PHASE_COUNTDOWN:
        if (--room->ticks_left <= 0) {
            begin_round(room);
        }
        break;
    case PHASE_ROUND:
        play_tick(room);
        break;
    case PHASE_REST:
        if (--room->ticks_left <= 0) {
            end_rest(room);
        }
        break;
    case PHASE_REPLAY:
        playback_tick(room);
        break;
    }
}
