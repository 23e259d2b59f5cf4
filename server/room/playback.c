#include "server/room/playback.h"

#include <stdlib.h>

#include "server/room/round.h"

enum {
    NORMAL_SPEED = 100,
    TICKS_BETWEEN_FRAMES_MAX = 6, /* so that a progress bar moves while the boards do not */
};

static bool is_at_end(const struct playback *playback)
{
    const struct replay_runner *runner = &playback->runner;
    return match_tick(runner->match) >= runner->replay->ticks || match_is_over(runner->match);
}

static void advance(struct replay_runner *runner, int32_t tick)
{
    struct failure ignored; /* it has been checked */
    replay_runner_advance(runner, tick, &ignored);
}

/* The rules only run forward, so any seek plays the round again from its start. */
static void restart_at(struct room *room, const struct replay *replay, int32_t tick)
{
    struct playback *playback = room->playback;
    if (room->round) {
        round_destroy(room->round);
    }
    playback->runner = replay_runner_start(replay);
    advance(&playback->runner, tick);
    room->round = round_show(room, playback->runner.match);
}

static void stop_if_at_end(struct room *room)
{
    if (!is_at_end(room->playback)) {
        return;
    }
    room->paused = true;
    if (match_is_over(room->round->match)) {
        struct outcome outcome;
        round_conclude(room->round, &outcome);
        outcome.result.round = room->round_number;
        outcome.result.series_over = true;
        room_announce(room, &(struct reply){.type = REPLY_RESULT, .result = outcome.result});
    }
    room->round->sharing = SHARE_WITH_TICK;
    room_changed(room);
}

void playback_open(struct room *room, const struct replay *replay)
{
    room->playback = must_alloc(1, sizeof *room->playback);
    room->playback->speed = NORMAL_SPEED;
    room->round_number = replay->first.header.round;
    room_set_phase(room, PHASE_REPLAY);
    restart_at(room, replay, 0);
}

void playback_close(struct room *room)
{
    round_destroy(room->round);
    free(room->playback);
    room->round = NULL;
    room->playback = NULL;
    room_set_phase(room, PHASE_WAITING);
}

void playback_tick(struct room *room)
{
    struct playback *playback = room->playback;
    round_idle(room->round);
    if (room->paused) {
        return;
    }
    playback->progress += playback->speed;
    advance(&playback->runner,
            match_tick(playback->runner.match) + playback->progress / NORMAL_SPEED);
    playback->progress %= NORMAL_SPEED;
    round_report_knockouts(room->round);
    if (room->round->beats % TICKS_BETWEEN_FRAMES_MAX == 0) {
        room->round->sharing = SHARE_WITH_TICK;
    }
    stop_if_at_end(room);
}

/* The tick that the request moves to, if any. Playing on from the end starts again. */
static struct maybe destination(const struct playback *playback, const struct request *request)
{
    const struct maybe seek = request->playback.seek;
    const struct maybe paused = request->playback.paused;
    if (seek.given || request->playback.step) {
        const int32_t length = playback->runner.replay->ticks;
        const int32_t from =
            seek.given ? min_int(seek.value, length) : match_tick(playback->runner.match);
        return SOME(
            clamp_int(from + clamp_int(request->playback.step, -length, length), 0, length));
    }
    return paused.given && !paused.value && is_at_end(playback) ? SOME(0) : (struct maybe){0};
}

void playback_steer(struct room *room, const struct request *request)
{
    struct playback *playback = room->playback;
    const struct maybe tick = destination(playback, request);
    if (request->playback.speed) {
        playback->speed = request->playback.speed;
    }
    if (request->playback.paused.given || request->playback.step) {
        room->paused = request->playback.paused.value || request->playback.step;
    }
    if (tick.given) {
        restart_at(room, playback->runner.replay, tick.value);
        stop_if_at_end(room);
    }
    room_changed(room);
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
    info->playback = (struct playback_info){room->playback->speed, runner->replay->ticks,
                                            .cut = !runner->replay->end_line};
}
