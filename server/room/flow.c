#include "server/room/flow.h"

#include "server/room/playback.h"
#include "server/room/round.h"
#include "server/runtime/lobby.h"

enum {
    REST_TICKS = REST_MS * TICKS_PER_SECOND / 1000
};

/* Some of a room's players, counted as sides: each team is one, and so is each player without. */
struct sides {
    int players, loners;
    uint32_t teams;
};

struct census {
    struct sides seated, ready;
    int present;
    bool human_is_ready, human_is_connected;
};

bool flow_is_entrant(const struct person *person)
{
    return person->member.role == ROLE_PLAYER && person->member.ready && person_is_present(person);
}

static void add_side(struct sides *sides, const struct person *person)
{
    sides->players++;
    sides->loners += person->member.team == 0;
    sides->teams |= person->member.team ? 1U << person->member.team : 0;
}

static bool are_enough(const struct room *room, struct sides sides)
{
    const int needed = mode_table[room->settings.mode].battle ? 2 : 1;
    return sides.loners + __builtin_popcount(sides.teams) >= needed;
}

static struct census take_census(const struct room *room)
{
    struct census census = {0};
    LIST_EACH (person, &room->members, struct person, in_room) {
        census.human_is_connected |= person->peer != NULL;
        if (person->member.role != ROLE_PLAYER) {
            continue;
        }
        add_side(&census.seated, person);
        census.present += person_is_present(person);
        if (flow_is_entrant(person)) {
            add_side(&census.ready, person);
            census.human_is_ready |= !person_is_bot(person);
        }
    }
    return census;
}

/* Bots do not play to an empty house. */
static bool can_play(const struct room *room, const struct census *census)
{
    return are_enough(room, census->ready) && census->human_is_connected;
}

static void enter_state(struct room *room, enum room_state state)
{
    room->state = state;
    room->paused = false;
    room->idle_timer_running = false;
    if (state == ROOM_WAITING) {
        list_remove(&room->in_running);
    } else {
        list_append(&room->lobby->running, &room->in_running);
    }
    room_update_send_to_all(room);
}

static void begin_round(struct room *room)
{
    room->round_number++;
    room->series_under_way = true;
    room->round = round_begin(room);
    enter_state(room, ROOM_PLAYING);
    log_note(room->lobby->log, "room %s: round %d starts", room->name, room->round_number);
}

static void begin_countdown(struct room *room)
{
    LIST_EACH (person, &room->members, struct person, in_room) {
        person->member.wins = room->series_under_way ? person->member.wins : 0;
    }
    if (!decimal_parse(room->settings.seed, &room->seed)) {
        room->seed = secret_number();
    }
    room->no_start_before = room->lobby->now + START_INTERVAL_MS;
    room->ticks_left = room->lobby->options->countdown * TICKS_PER_SECOND;
    enter_state(room, ROOM_COUNTDOWN);
    if (room->ticks_left == 0) {
        begin_round(room);
    }
}

static void end_series(struct room *room)
{
    room->series_under_way = false;
    LIST_EACH (person, &room->members, struct person, in_room) {
        person->member.ready = person_is_bot(person);
        person->member.came_mid_round = false;
    }
    if (!room_owner(room)) {
        room->no_start_before = room->lobby->now + REST_MS;
    }
    enter_state(room, ROOM_WAITING);
}

/* Adds the round's wins, and returns whether that settles the series. */
static bool score_round(struct room *room, const struct result *result)
{
    bool decided = result->reason == END_ABORTED || !are_enough(room, take_census(room).seated) ||
                   (!mode_table[room->settings.mode].battle && result->winner_count == 0);
    for (int i = 0; i < result->winner_count; i++) {
        struct person *winner = room_find_member(room, result->winners[i]);
        if (winner && ++winner->member.wins >= room->settings.first_to) {
            decided = true;
        }
    }
    return decided;
}

static void end_round(struct room *room)
{
    struct outcome outcome;
    round_conclude(room->round, &outcome);
    round_archive(room->round, &outcome.result);
    outcome.result.round = room->round_number;
    outcome.result.series_over = score_round(room, &outcome.result);
    room_announce(room, &(struct reply){.type = REPLY_RESULT, .result = outcome.result});
    log_note(room->lobby->log, "room %s: round %d ends: %s", room->name, room->round_number,
             end_reason_names[outcome.result.reason]);
    round_destroy(room->round);
    room->round = NULL;
    if (outcome.result.series_over) {
        end_series(room);
    } else {
        room->ticks_left = REST_TICKS;
        room->paused = false;
        room_update_send_to_all(room);
    }
}

static void settle_waiting(struct room *room, const struct census *census)
{
    const int64_t now = room->lobby->now;
    const bool playable = can_play(room, census);
    /* Bots are always ready, so on their own they must not hurry anyone. */
    const bool most_are_ready =
        playable && census->human_is_ready && census->ready.players * 2 > census->present;
    const bool all_are_ready = playable && census->ready.players == census->present;
    if ((most_are_ready && !all_are_ready) != room->idle_timer_running) {
        room->idle_timer_running = !room->idle_timer_running;
        room->idle_since = now;
        room_changed(room);
    }
    const bool timed_out = room->idle_timer_running && now - room->idle_since > IDLE_START_MS;
    if ((all_are_ready || timed_out) && now >= room->no_start_before) {
        begin_countdown(room);
    }
}

void flow_settle(struct room *room)
{
    if (room->state == ROOM_PLAYING) {
        return;
    }
    const struct census census = take_census(room);
    room->series_under_way &= are_enough(room, census.seated);
    if (room->state == ROOM_WAITING) {
        settle_waiting(room, &census);
    } else if (!can_play(room, &census)) {
        enter_state(room, ROOM_WAITING);
    }
}

bool flow_start(struct room *room, struct failure *why)
{
    const struct census census = take_census(room);
    if (!can_play(room, &census)) {
        return FAIL(why, mode_table[room->settings.mode].battle ? "two sides must be ready first"
                                                                : "somebody must be ready first");
    }
    begin_countdown(room);
    return true;
}

void flow_abort(struct room *room)
{
    if (room->round) {
        round_abort(room->round);
        end_round(room);
    } else {
        end_series(room);
    }
}

void flow_close(struct room *room)
{
    if (room->playback) {
        playback_close(room);
    }
    if (room->round && room->humans == 0 && round_step(room->round)) {
        end_round(room); /* the last to leave had already decided it */
    }
    if (room->state != ROOM_WAITING) {
        flow_abort(room);
    }
    room->no_start_before = INT64_MAX;
}

static void end_rest(struct room *room)
{
    LIST_EACH (person, &room->members, struct person, in_room) {
        person->member.ready |= person->member.came_mid_round;
        person->member.came_mid_round = false;
    }
    const struct census census = take_census(room);
    if (can_play(room, &census)) {
        begin_countdown(room);
    } else {
        enter_state(room, ROOM_WAITING);
    }
}

void flow_tick(struct room *room)
{
    if (room->round) {
        if (room->paused) {
            round_idle(room->round);
        } else if (round_step(room->round)) {
            end_round(room);
        }
    } else if (--room->ticks_left <= 0) {
        if (room->state == ROOM_COUNTDOWN) {
            begin_round(room);
        } else {
            end_rest(room);
        }
    }
}

struct maybe flow_starts_in_ms(const struct room *room)
{
    if (room->state == ROOM_COUNTDOWN) {
        return SOME(room->ticks_left * 1000 / TICKS_PER_SECOND);
    }
    if (room->idle_timer_running) {
        return SOME(max_int(0, (int)(room->idle_since + IDLE_START_MS - room->lobby->now)));
    }
    return (struct maybe){0};
}
