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

struct court {
    const struct arena_terms *terms;
    struct scoreboard *board;
    uv_loop_t loop;
    uv_timer_t poll_timer;
    struct transcript transcript;
    struct bot_process *processes[ARENA_SIDES]; /* by side; NULL for a built-in bot */
    int idle_forfeits[ARENA_SIDES];
};

/* One round, as the court sees it. */
struct trial {
    int32_t number; /* from 1 */
    uint64_t seed;
    int seats[ARENA_SIDES]; /* by side */
    double cpu_before[ARENA_SIDES];
    struct bout bout;
    struct buffer replay;
};

/* Gives each outside bot the time, and returns whether any has yet to get ready or to move. */
static bool is_owed_something(struct court *court)
{
    bool owed = false;
    for (int side = 0; side < ARENA_SIDES; side++) {
        struct bot_process *bot = court->processes[side];
        if (bot) {
            bot_process_pass(bot, (int64_t)(uv_hrtime() / 1000));
            owed |= !bot_process_has_failed(bot) &&
                    (bot->session.asked || bot->session.state < TBP_SESSION_IDLE);
        }
    }
    return owed;
}

/* Returns false if the arena has been stopped. */
static bool wait_for_bots(struct court *court)
{
    while (!court->board->stopped && is_owed_something(court)) {
        uv_run(&court->loop, UV_RUN_ONCE);
    }
    return !court->board->stopped;
}

static void start_process(struct court *court, int side)
{
    const struct arena_side *bot = &court->terms->sides[side];
    struct bot_process **process = &court->processes[side];
    if (bot->command && (!*process || bot_process_has_failed(*process))) {
        bot_process_dismiss(*process);
        *process = bot_process_start(&(struct bot_process_options){
            .loop = &court->loop,
            .command = bot->command,
            .name = bot->name,
            .transcript = &court->transcript,
            .think_ms = court->terms->think_ms,
        });
    }
}

static void give_up_on(struct court *court, int side)
{
    struct failure cause;
    failure_set(&cause, "%s cannot play: %s", court->terms->sides[side].label,
                court->processes[side]->session.failure.text);
    scoreboard_stop(court->board, cause.text);
}

/* A bot that fails before it is ready would fail in the same way for every round. */
static bool prepare_bots(struct court *court)
{
    for (int side = 0; side < ARENA_SIDES; side++) {
        start_process(court, side);
    }
    wait_for_bots(court);
    for (int side = 0; side < ARENA_SIDES; side++) {
        const struct bot_process *bot = court->processes[side];
        if (bot && bot_process_has_failed(bot) && !bot->session.was_ready) {
            give_up_on(court, side);
        }
    }
    return !court->board->stopped;
}

/* Each seed is played twice, with the seats swapped. */
static void begin_trial(struct court *court, struct trial *trial, int32_t index)
{
    const struct arena_terms *terms = court->terms;
    const struct settings settings = settings_default();
    struct driver_kit kits[ARENA_SIDES];
    const char *names[ARENA_SIDES];
    *trial = (struct trial){.number = index + 1, .seed = terms->seed + (uint64_t)index / 2};
    for (int side = 0; side < ARENA_SIDES; side++) {
        const int seat = trial->seats[side] = (side + index) % ARENA_SIDES;
        struct bot_process *process = court->processes[side];
        kits[seat] = (struct driver_kit){
            .level = bot_level_at_pace(terms->sides[side].level, terms->pace), .process = process};
        names[seat] = terms->sides[side].label;
        if (process) {
            cpu_time_of_group(process->child.pid, &trial->cpu_before[side]);
        }
    }
    trial->bout = bout_begin(&settings, trial->seed, kits, names, ARENA_SIDES);
    if (terms->replay_dir) {
        bout_record(&trial->bout, trial->number, &trial->replay);
    }
}

static void add_cpu_time(const struct court *court, const struct trial *trial, int side,
                         struct side_score *score)
{
    const struct bot_process *process = court->processes[side];
    double total = 0;
    if (!process) {
        score->cpu_seconds = bout_cpu_seconds(&trial->bout, trial->seats[side]);
        score->timed_pieces = score->pieces;
    } else if (!bot_process_has_failed(process) && cpu_time_of_group(process->child.pid, &total)) {
        score->cpu_seconds = total - trial->cpu_before[side];
        score->timed_pieces = score->pieces;
    }
}

static struct arena_score score_trial(const struct court *court, const struct trial *trial)
{
    struct placing ranking[ARENA_SIDES];
    const enum end_reason reason = match_ranking(trial->bout.match, ranking);
    struct arena_score score = {
        .rounds = 1, .draws = reason == END_DRAW, .ticks = match_tick(trial->bout.match)};
    for (int side = 0; side < ARENA_SIDES; side++) {
        const struct placing *placing = &ranking[ranking[0].id != trial->seats[side] + 1];
        struct side_score *own = &score.sides[side];
        *own = (struct side_score){.wins = placing->won,
                                   .pieces = placing->pieces,
                                   .attack = placing->attack,
                                   .forfeits = placing->forfeit};
        add_cpu_time(court, trial, side, own);
        if (court->processes[side]) {
            memcpy(own->program, court->processes[side]->session.program, sizeof own->program);
        }
    }
    return score;
}

static void note_forfeit(struct court *court, const struct trial *trial, int side,
                         const struct side_score *score)
{
    if (score->forfeits) {
        struct failure line;
        failure_set(&line, "round %d (seed %" PRIu64 "): %s forfeits: %s", trial->number,
                    trial->seed, court->terms->sides[side].label,
                    court->processes[side]->session.failure.text);
        scoreboard_post(court->board, line.text);
    }
    const bool idle = score->forfeits && score->pieces == 0;
    court->idle_forfeits[side] = idle ? court->idle_forfeits[side] + 1 : 0;
    if (court->idle_forfeits[side] == IDLE_FORFEITS_MAX) {
        give_up_on(court, side);
    }
}

/* The name is unique, so an earlier arena's replays are never written over. */
static void save_replay(struct court *court, const struct trial *trial)
{
    struct timespec now;
    char name[REPLAY_NAME_SIZE];
    char path[PATH_SIZE];
    clock_gettime(CLOCK_REALTIME, &now);
    replay_dir_make_name(now, OPEN_ROOM, name);
    snprintf(path, sizeof path, "%s/round-%03d-%s", court->terms->replay_dir, trial->number, name);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 || !disk_write_all(file, &trial->replay)) {
        struct failure cause;
        failure_set(&cause, "cannot write %s: %s", path, strerror(errno));
        scoreboard_stop(court->board, cause.text);
    }
    if (file >= 0) {
        close(file);
    }
}

static void play_round(struct court *court, int32_t index)
{
    struct trial trial;
    begin_trial(court, &trial, index);
    while (!match_is_over(trial.bout.match) && wait_for_bots(court)) {
        bout_step(&trial.bout);
    }
    if (match_is_over(trial.bout.match)) {
        const struct arena_score score = score_trial(court, &trial);
        scoreboard_add(court->board, &score);
        for (int side = 0; side < ARENA_SIDES; side++) {
            note_forfeit(court, &trial, side, &score.sides[side]);
        }
        if (court->terms->replay_dir) {
            save_replay(court, &trial);
        }
    }
    buffer_free(&trial.replay);
    bout_destroy(&trial.bout);
}

static void on_poll_due(uv_timer_t *timer)
{
    (void)timer; /* it only wakes the loop */
}

void court_run(const struct arena_terms *terms, struct scoreboard *board,
               const struct transcript *transcript)
{
    struct court court = {.terms = terms, .board = board};
    const int status = uv_loop_init(&court.loop);
    if (status != 0) {
        scoreboard_stop(board, uv_strerror(status));
        return;
    }
    court.transcript = transcript_share(transcript, &court.loop);
    uv_timer_init(&court.loop, &court.poll_timer);
    uv_timer_start(&court.poll_timer, on_poll_due, POLL_MS, POLL_MS);
    for (int32_t index = board->rounds_begun++; index < terms->rounds && prepare_bots(&court);
         index = board->rounds_begun++) {
        play_round(&court, index);
    }
    for (int side = 0; side < ARENA_SIDES; side++) {
        bot_process_dismiss(court.processes[side]);
    }
    uv_close((uv_handle_t *)&court.poll_timer, NULL);
    uv_run(&court.loop, UV_RUN_DEFAULT);
    uv_loop_close(&court.loop);
}
