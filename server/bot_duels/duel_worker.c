#include "server/bot_duels/duel_worker.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "server/bot_duels/cpu_time.h"
#include "server/bot_duels/headless_round.h"
#include "server/replays/replay_dir.h"

enum {
    POLL_MS = 1,
    IDLE_FORFEITS_MAX = 3, /* in a row, without a piece placed: the bot is taken to be broken */
};

struct duel_worker {
    const struct arena_terms *terms;
    struct scoreboard *board;
    uv_loop_t loop;
    uv_timer_t poll_timer;
    struct transcript transcript;
    struct bot_process *processes[ARENA_SIDES]; /* by side; NULL for a built-in bot */
    int idle_forfeits[ARENA_SIDES];
};

/* One round, as the worker sees it. */
struct trial {
    int32_t number; /* from 1 */
    uint64_t seed;
    int seats[ARENA_SIDES]; /* by side */
    double cpu_before[ARENA_SIDES];
    struct headless_round round;
    struct buffer replay;
};

/* Gives each outside bot the time, and returns whether any has yet to get ready or to move. */
static bool is_owed_something(struct duel_worker *worker)
{
    bool owed = false;
    for (int side = 0; side < ARENA_SIDES; side++) {
        struct bot_process *bot = worker->processes[side];
        if (bot) {
            bot_process_pass(bot, (int64_t)(uv_hrtime() / 1000));
            owed |= !bot_process_has_failed(bot) &&
                    (bot->session.asked || bot->session.state < TBP_SESSION_IDLE);
        }
    }
    return owed;
}

/* Returns false if the arena has been stopped. */
static bool wait_for_bots(struct duel_worker *worker)
{
    while (!worker->board->stopped && is_owed_something(worker)) {
        uv_run(&worker->loop, UV_RUN_ONCE);
    }
    return !worker->board->stopped;
}

static void start_process(struct duel_worker *worker, int side)
{
    const struct arena_side *bot = &worker->terms->sides[side];
    struct bot_process **process = &worker->processes[side];
    if (bot->command && (!*process || bot_process_has_failed(*process))) {
        bot_process_dismiss(*process);
        *process = bot_process_start(&(struct bot_process_options){
            .loop = &worker->loop,
            .command = bot->command,
            .name = bot->name,
            .transcript = &worker->transcript,
            .think_ms = worker->terms->think_ms,
        });
    }
}

static void give_up_on(struct duel_worker *worker, int side)
{
    scoreboard_stop(worker->board, FORMAT("%s cannot play: %s", worker->terms->sides[side].label,
                                          worker->processes[side]->session.failure.text));
}

/* A bot that fails before it is ready would fail in the same way for every round. */
static bool prepare_bots(struct duel_worker *worker)
{
    for (int side = 0; side < ARENA_SIDES; side++) {
        start_process(worker, side);
    }
    wait_for_bots(worker);
    for (int side = 0; side < ARENA_SIDES; side++) {
        const struct bot_process *bot = worker->processes[side];
        if (bot && bot_process_has_failed(bot) && !bot->session.was_ready) {
            give_up_on(worker, side);
        }
    }
    return !worker->board->stopped;
}

/* Each seed is played twice, with the seats swapped. */
static void begin_trial(struct duel_worker *worker, struct trial *trial, int32_t index)
{
    const struct arena_terms *terms = worker->terms;
    struct settings settings = settings_default();
    settings.rules = terms->rules;
    struct driver_kit kits[ARENA_SIDES];
    const char *names[ARENA_SIDES];
    *trial = (struct trial){.number = index + 1, .seed = terms->seed + (uint64_t)index / 2};
    for (int side = 0; side < ARENA_SIDES; side++) {
        const int seat = trial->seats[side] = (side + index) % ARENA_SIDES;
        struct bot_process *process = worker->processes[side];
        kits[seat] = (struct driver_kit){
            .level = bot_level_at_pace(terms->sides[side].level, terms->pace), .process = process};
        names[seat] = terms->sides[side].label;
        if (process) {
            cpu_time_of_group(process->child.pid, &trial->cpu_before[side]);
        }
    }
    trial->round = headless_round_begin(&settings, trial->seed, kits, names, ARENA_SIDES);
    if (terms->replay_dir) {
        headless_round_record(&trial->round, trial->number, &trial->replay);
    }
}

static void add_cpu_time(const struct duel_worker *worker, const struct trial *trial, int side,
                         struct side_score *score)
{
    const struct bot_process *process = worker->processes[side];
    double total = 0;
    if (!process) {
        score->cpu_seconds = trial->round.seats[trial->seats[side]].cpu_seconds;
        score->timed_pieces = score->pieces;
    } else if (!bot_process_has_failed(process) && cpu_time_of_group(process->child.pid, &total)) {
        score->cpu_seconds = total - trial->cpu_before[side];
        score->timed_pieces = score->pieces;
    }
}

static struct arena_score score_trial(const struct duel_worker *worker, const struct trial *trial)
{
    struct placing ranking[ARENA_SIDES];
    const enum end_reason reason = match_ranking(trial->round.match, ranking);
    struct arena_score score = {
        .rounds = 1, .draws = reason == END_DRAW, .ticks = match_tick(trial->round.match)};
    for (int side = 0; side < ARENA_SIDES; side++) {
        const struct placing *placing = &ranking[ranking[0].id != trial->seats[side] + 1];
        struct side_score *own = &score.sides[side];
        *own = (struct side_score){.wins = placing->won,
                                   .pieces = placing->pieces,
                                   .attack = placing->attack,
                                   .forfeits = placing->forfeit};
        add_cpu_time(worker, trial, side, own);
        if (worker->processes[side]) {
            memcpy(own->program, worker->processes[side]->session.program, sizeof own->program);
        }
    }
    return score;
}

static void note_forfeit(struct duel_worker *worker, const struct trial *trial, int side,
                         const struct side_score *score)
{
    if (score->forfeits) {
        scoreboard_post(worker->board,
                        FORMAT("round %d (seed %" PRIu64 "): %s forfeits: %s", trial->number,
                               trial->seed, worker->terms->sides[side].label,
                               worker->processes[side]->session.failure.text));
    }
    const bool idle = score->forfeits && score->pieces == 0;
    worker->idle_forfeits[side] = idle ? worker->idle_forfeits[side] + 1 : 0;
    if (worker->idle_forfeits[side] == IDLE_FORFEITS_MAX) {
        give_up_on(worker, side);
    }
}

/* The name is unique, so an earlier arena's replays are never written over. */
static void save_replay(struct duel_worker *worker, const struct trial *trial)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const struct path path = path_of("%s/round-%03d-%s", worker->terms->replay_dir, trial->number,
                                     replay_dir_make_name(now, OPEN_ROOM).text);
    if (!disk_write_file(path.text, O_CREAT | O_EXCL, 0666, &trial->replay)) {
        scoreboard_stop(worker->board, FORMAT("cannot write %s: %s", path.text, strerror(errno)));
    }
}

static void play_round(struct duel_worker *worker, int32_t index)
{
    struct trial trial;
    begin_trial(worker, &trial, index);
    while (!match_is_over(trial.round.match) && wait_for_bots(worker)) {
        headless_round_step(&trial.round);
    }
    if (match_is_over(trial.round.match)) {
        const struct arena_score score = score_trial(worker, &trial);
        scoreboard_add(worker->board, &score);
        for (int side = 0; side < ARENA_SIDES; side++) {
            note_forfeit(worker, &trial, side, &score.sides[side]);
        }
        if (worker->terms->replay_dir) {
            save_replay(worker, &trial);
        }
    }
    buffer_free(&trial.replay);
    headless_round_destroy(&trial.round);
}

static void on_poll_due(uv_timer_t *timer)
{
    (void)timer; /* it only wakes the loop */
}

void duel_worker_run(const struct arena_terms *terms, struct scoreboard *board,
                     const struct transcript *transcript)
{
    struct duel_worker worker = {.terms = terms, .board = board};
    const int status = uv_loop_init(&worker.loop);
    if (status != 0) {
        scoreboard_stop(board, uv_strerror(status));
        return;
    }
    worker.transcript = transcript_share(transcript, &worker.loop);
    uv_timer_init(&worker.loop, &worker.poll_timer);
    uv_timer_start(&worker.poll_timer, on_poll_due, POLL_MS, POLL_MS);
    for (int32_t index = board->rounds_begun++; index < terms->rounds && prepare_bots(&worker);
         index = board->rounds_begun++) {
        play_round(&worker, index);
    }
    for (int side = 0; side < ARENA_SIDES; side++) {
        bot_process_dismiss(worker.processes[side]);
    }
    uv_close((uv_handle_t *)&worker.poll_timer, NULL);
    uv_run(&worker.loop, UV_RUN_DEFAULT);
    uv_loop_close(&worker.loop);
}
