#include "server/room/playback.h"

#include <stdlib.h>

#include "server/records/coach_db.h"
#include "server/room/round.h"
#include "server/room/verdict.h"

enum {
    NORMAL_SPEED = 100,
    TICKS_BETWEEN_FRAMES_MAX = 6, /* so that a progress bar moves while the boards do not */
};

static struct instant instant_at(const struct playback *playback, int64_t tick)
{
    const struct replay *replay = &playback->index->replay;
    const int32_t within = tick < 0 ? 0 : min_int(scoring_saturate(tick), replay->ticks);
    return (struct instant){replay_position_of(replay, within), within};
}

/* Where the replay is, or is about to be. */
static struct instant present(const struct playback *playback)
{
    const struct replay_runner *runner = &playback->runner;
    return playback->seeker.match
               ? playback->goal
               : (struct instant){replay_runner_position(runner), match_tick(runner->match)};
}

/* Hands the room the match that the runner now has. */
static void show(struct room *room)
{
    if (room->round) {
        round_destroy(room->round);
    }
    room->round = round_show(room, room->playback->runner.match);
}

/* The result of a replay that does not tell presses from repeats cannot count them. */
static void announce_result(struct room *room)
{
    struct outcome outcome;
    round_conclude(room->round, &outcome);
    outcome.result.round = room->round_number;
    outcome.result.series_over = true;
    if (!room->playback->index->replay.first.header.presses) {
        for (int i = 0; i < outcome.result.ranking_count; i++) {
            outcome.ranking[i].figures.keys = outcome.ranking[i].figures.finesse_faults = 0;
        }
    }
    room_announce(room, &(struct reply){.type = REPLY_RESULT,

                                        .result = outcome.result,
                                        .verdict = verdict_of(match_setup(room->round->match),
                                                              &outcome.result, STAKE_GAME, NULL)});
}

static void stop_if_at_end(struct room *room)
{
    if (!replay_runner_is_at_end(&room->playback->runner)) {
        return;
    }
    room->paused = true;
    if (match_is_over(room->round->match)) {
        announce_result(room);
    }
    room->round->sharing = SHARE_WITH_TICK;
    room_changed(room);
}

static void review_seat(struct playback *playback, int seat)
{
    const struct locks *faulty = &playback->index->seats[seat].faulty;
    playback->seat = seat;
    playback->mark_count = min_int(faulty->count, FAULT_MARKS_MAX);
    for (int i = 0; i < playback->mark_count; i++) {
        playback->marks[i] = faulty->all[(int64_t)i * faulty->count / playback->mark_count].tick;
    }
}

/* Sets out from whichever is nearest before the goal: a checkpoint, the match on show, or the last
 * seek as far as it had come. */
static void seek(struct room *room, struct instant goal)
{
    struct playback *playback = room->playback;
    const struct replay_runner *from = replay_index_checkpoint(playback->index, goal.position);
    const struct replay_runner *others[] = {&playback->runner, &playback->seeker};
    for (int i = 0; i < COUNT_OF(others); i++) {
        const int32_t position = others[i]->match ? replay_runner_position(others[i]) : -1;
        if (position >= replay_runner_position(from) && position <= goal.position) {
            from = others[i];
        }
    }
    if (from != &playback->seeker) {
        match_destroy(playback->seeker.match);
        playback->seeker = *from;
        playback->seeker.match = match_copy(from->match);
    }
    playback->goal = goal;
    turns_join(room->rooms->turns, &playback->turn);
}

static void seek_on(struct turn *turn)
{
    struct playback *playback = CONTAINER_OF(turn, struct playback, turn);
    struct room *room = playback->room;
    struct replay_runner *seeker = &playback->seeker;
    int cost = 0;
    while (replay_runner_position(seeker) < playback->goal.position &&
           cost < SHARE_WORK * REPLAY_COST_PER_WORK) {
        cost += replay_runner_step_cost(seeker);
        replay_runner_step(seeker, NULL);
    }
    room->rooms->turns->spent += cost / REPLAY_COST_PER_WORK;
    if (replay_runner_position(seeker) < playback->goal.position) {
        turns_join(room->rooms->turns, turn);
        return;
    }
    playback->runner = *seeker;
    seeker->match = NULL;
    show(room);
    stop_if_at_end(room);
    room_changed(room);
}

void playback_open(struct room *room, const struct replay_index *index)
{
    struct playback *playback = must_alloc(1, sizeof *playback);
    playback->room = room;
    playback->turn.take = seek_on;
    playback->index = index;
    playback->runner = replay_runner_start(&index->replay);
    playback->speed = NORMAL_SPEED;
    review_seat(playback, 0);
    room->playback = playback;
    room->round_number = index->replay.first.header.round;
    room_set_phase(room, PHASE_REPLAY);
    show(room);
}

void playback_close(struct room *room)
{
    round_destroy(room->round);
    match_destroy(room->playback->seeker.match);
    turns_leave(&room->playback->turn);
    study_stop(room->playback->study);
    room->guide = NULL;
    replay_index_destroy(room->playback->owned_index);
    free(room->playback);
    room->round = NULL;
    room->playback = NULL;
    room_set_phase(room, PHASE_WAITING);
}

void playback_tick(struct room *room)
{
    struct playback *playback = room->playback;
    round_idle(room->round);
    if (room->paused || playback->seeker.match) {
        return;
    }
    playback->progress += playback->speed;
    replay_runner_advance(&playback->runner,
                          match_tick(playback->runner.match) + playback->progress / NORMAL_SPEED,
                          NULL);
    playback->progress %= NORMAL_SPEED;
    round_report_knockouts(room->round);
    if (room->round->beats % TICKS_BETWEEN_FRAMES_MAX == 0) {
        room->round->sharing = SHARE_WITH_TICK;
    }
    stop_if_at_end(room);
}

/* Which of the locks is `steps` away from a position. It may lie outside the list. */
static int64_t count_off(const struct locks *locks, int32_t position, int32_t steps)
{
    return steps < 0 ? (int64_t)locks_before(locks, position) + steps
                     : (int64_t)locks_before(locks, position + 1) + steps - 1;
}

static struct instant instant_of(const struct lock *lock)
{
    return (struct instant){lock->position, lock->tick};
}

/* Before the first piece comes the start, and after the last the end. */
static struct instant step_by_pieces(const struct playback *playback, struct instant from,
                                     int32_t steps)
{
    const struct locks *locks = &playback->index->seats[playback->seat].every;
    const int64_t at = count_off(locks, from.position, steps);
    if (at < 0) {
        return (struct instant){0};
    }
    return at < locks->count ? instant_of(&locks->all[at]) : instant_at(playback, INT32_MAX);
}

/* After the last fault comes the first again. */
static struct instant step_by_faults(const struct playback *playback, struct instant from,
                                     int32_t steps)
{
    const struct locks *locks = &playback->index->seats[playback->seat].faulty;
    if (locks->count == 0) {
        return from;
    }
    const int64_t at = count_off(locks, from.position, steps) % locks->count;
    return instant_of(&locks->all[at < 0 ? at + locks->count : at]);
}

/* Which piece of the player under review is about to lock at a position, from 0; or -1. */
static int32_t piece_at(const struct playback *playback, int32_t position)
{
    const struct locks *locks = &playback->index->seats[playback->seat].every;
    const int32_t at = locks_before(locks, position);
    return at < locks->count && locks->all[at].position == position ? at : -1;
}

static int32_t piece_on_show(const struct room *room)
{
    return room->paused ? piece_at(room->playback, replay_runner_position(&room->playback->runner))
                        : -1;
}

/* From anywhere but a mistake, the first step goes to the worst. */
static void step_by_mistakes(struct room *room, int32_t steps)
{
    const struct playback *playback = room->playback;
    const struct study *study = playback->study;
    const int count = study->mistake_count;
    if (count > 0) {
        const int rank = study_rank(study, piece_at(playback, present(playback).position));
        const int32_t piece =
            study->mistakes[rank < 0 ? 0 : (rank + steps % count + count) % count];
        seek(room, instant_of(&playback->index->seats[playback->seat].every.all[piece]));
    }
}

/* A player's own analysis of a whole round goes into their progress. */
static void on_studied(struct room *room)
{
    struct playback *playback = room->playback;
    const struct replay *replay = &playback->index->replay;
    const struct member *viewer = LIST_FIRST(&room->members, struct member, in_room);
    if (playback->file[0] && replay->end_line && playback->study->analysis.count > 0) {
        coach_db_add_accuracy(room->rooms->notebook, replay, playback->file, playback->seat,
                              viewer->person->name, analysis_accuracy(&playback->study->analysis));
    }
    if (playback->wants_worst && room->paused) {
        step_by_mistakes(room, 0);
    }
}

static bool describe_study(const struct member *member, struct guide *guide)
{
    study_describe(member->room->playback->study, piece_on_show(member->room), guide);
    return true;
}

static void begin_study(struct room *room)
{
    struct playback *playback = room->playback;
    study_stop(playback->study);
    playback->study = study_start(room, &playback->index->replay, playback->seat, on_studied);
    room->guide = describe_study;
}

static struct instant destination(const struct playback *playback, const struct request *request)
{
    struct instant to = request->playback.seek.given
                            ? instant_at(playback, request->playback.seek.value)
                            : present(playback);
    if (request->playback.step) {
        to = instant_at(playback, (int64_t)to.tick + request->playback.step);
    }
    if (request->playback.pieces) {
        to = step_by_pieces(playback, to, request->playback.pieces);
    }
    return request->playback.faults ? step_by_faults(playback, to, request->playback.faults) : to;
}

bool playback_steer(struct room *room, const struct request *request, struct phrase *why)
{
    struct playback *playback = room->playback;
    const struct maybe paused = request->playback.paused;
    const bool steps =
        request->playback.step || request->playback.pieces || request->playback.faults;
    const int32_t mistakes = request->playback.mistakes;
    if (mistakes && playback->index->is_live) {
        return REFUSE(why, still_played);
    }
    if (request->playback.id) {
        const int seat = setup_find_seat(match_setup(playback->runner.match), request->playback.id);
        if (seat < 0) {
            return REFUSE(why, not_in_replay, NUMBER(request->playback.id));
        }
        review_seat(playback, seat);
    }
    if (playback->study ? playback->study->seat != playback->seat : mistakes) {
        begin_study(room);
    }
    if (request->playback.speed) {
        playback->speed = request->playback.speed;
    }
    if (paused.given || steps || mistakes) {
        room->paused = paused.value || steps || mistakes;
        playback->wants_worst = mistakes;
    }
    const bool at_end = present(playback).position == instant_at(playback, INT32_MAX).position;
    if (mistakes && playback->study->mistake_count > 0) {
        step_by_mistakes(room, mistakes);
    } else if (request->playback.seek.given || steps) {
        seek(room, destination(playback, request));
    } else if (paused.given && !paused.value && at_end) {
        seek(room, instant_at(playback, 0)); /* playing on from the end starts again */
    } else {
        room_changed(room);
    }
    return true;
}

static struct playback_info describe_position(const struct room *room)
{
    const struct playback *playback = room->playback;
    const struct replay *replay = &playback->index->replay;
    const struct seat_locks *locks = &playback->index->seats[playback->seat];
    struct playback_info info = {
        .speed = playback->speed,
        .ticks = replay->ticks,
        .cut = !replay->end_line,
        .id = replay->first.header.setup.seats[playback->seat].id,
        .pieces = locks->every.count,
        .faulty = locks->faulty.count,
        .marks = playback->marks,
        .mark_count = playback->mark_count,
    };
    const int32_t at = piece_on_show(room);
    if (at >= 0) {
        const struct finesse finesse = locks->every.all[at].finesse;
        info.piece = at + 1;
        info.presses = finesse.presses;
        info.fewest =
            (struct maybe){finesse.fewest.length != FINESSE_UNJUDGED, finesse.fewest.length};
        for (; info.key_count < finesse.fewest.length; info.key_count++) {
            info.keys[info.key_count] = finesse.fewest.actions[info.key_count];
        }
    }
    return info;
}

void playback_describe(const struct room *room, struct room_info *info, struct player_info *players)
{
    const struct replay_runner *runner = &room->playback->runner;
    const struct setup *setup = match_setup(runner->match);
    for (int i = 0; i < setup->seat_count; i++) {
        const struct seat *seat = &setup->seats[i];
        players[i] = (struct player_info){
            .id = seat->id,
            .name = seat->name,
            .status = match_in_play(runner->match, i) ? STATUS_PLAYING : STATUS_OUT,
            .team = seat->team,
            .handicap = seat->handicap,
            .ready = true,
            .connected = true,
            .bot = seat->bot,
        };
    }
    info->name = runner->replay->first.header.room;
    info->player_count = setup->seat_count;
    info->playback = describe_position(room);
}
