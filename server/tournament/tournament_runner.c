#include "server/tournament/tournament_runner.h"

#include <stdlib.h>
#include <string.h>

#include "common/game/scoring.h"
#include "server/net/peer_wait.h"
#include "server/records/past_events.h"
#include "server/records/standings.h"
#include "server/room/membership.h"
#include "server/tournament/notices.h"
#include "server/tournament/referee.h"

struct pending_step {
    struct step step; /* read back from its line, so that it is taken just as after a restart */
    struct list in_pending;
    int64_t start, end;     /* its positions in the journal */
    struct person *entrant; /* kept until the step is taken; or NULL */
    struct peer_wait wait;
    bool refused;
    struct phrase why;
};

void tournament_runner_init(struct tournament_runner *runner, struct people *people,
                            struct rooms *rooms)
{
    runner->contest.people = people;
    runner->matches = (struct match_rooms){.rooms = rooms, .contest = &runner->contest};
    runner->update.matches = &runner->matches;
    topic_init(&runner->update.topic, rooms->clock);
    match_rooms_init(&runner->matches);
    list_init(&runner->pending);
    list_init(&runner->taken);
}

/* A correction can change the places, or take the title away until more has been played. */
static void keep_if_finished(struct tournament_runner *runner)
{
    const struct contest *contest = &runner->contest;
    const struct person *champion = contest_champion(contest);
    struct rooms *rooms = runner->matches.rooms;
    if (champion && champion != runner->champion) {
        log_note(rooms->log, "%s wins %s", champion->name, contest->name);
    }
    if (champion) {
        tournament_update_keep(&runner->matches);
    } else if (runner->champion && contest_state(contest) == TOURNAMENT_RUNNING) {
        past_events_remove(rooms->archive, contest->terms.key);
    }
    runner->champion = champion;
}

/* A season's points go by name, so each entrant then owns theirs. */
static void enrol_if_finished(const struct tournament_runner *runner)
{
    for (int32_t i = 0; runner->champion && i < runner->contest.entrant_count; i++) {
        const struct person *person = contest_person(&runner->contest, i);
        if (identity_is_firm(&person->key.identity) && !person->released) {
            standings_enrol(runner->matches.rooms->archive, person->name, &person->key.identity);
        }
    }
}

static void take(struct tournament_runner *runner, struct pending_step *pending)
{
    const struct step *step = &pending->step;
    pending->refused = !contest_allows(&runner->contest, step, &pending->why);
    runner->behind = true;
    if (pending->refused) {
        return;
    }
    if (pending->end == 0) { /* from an earlier run, which told everybody */
        contest_take(&runner->contest, step, NULL);
    } else {
        notices_take_step(&runner->contest, step, pending->entrant,
                          pending->wait.peer ? pending->wait.peer->person : NULL);
        keep_if_finished(runner);
        enrol_if_finished(runner);
    }
    runner->update.topic.version += step->type != STEP_STAMP;
    if (step->type == STEP_CREATE || step->type == STEP_CANCEL) {
        journal_drop_before(&runner->journal, pending->start);
    }
}

static bool is_unfinished(const struct contest *contest)
{
    return contest->exists && contest_state(contest) != TOURNAMENT_FINISHED;
}

/* Returns where the lines that can be read end. */
static int64_t take_journal(struct tournament_runner *runner, struct failure *why)
{
    char *text = must_copy(runner->journal.text.bytes);
    char *line = text;
    bool readable = true;
    for (char *end = NULL; readable && (end = strchr(line, '\n'));) {
        *end = '\0';
        struct pending_step pending = {.start = line - text};
        const bool blank = line[strspn(line, " \t\r")] == '\0';
        readable = blank || step_decode(line, (size_t)(end - line), &pending.step, why);
        if (readable && !blank) {
            take(runner, &pending);
            runner->matches.rooms->starts_blocked =
                pending.step.held && is_unfinished(&runner->contest);
        }
        if (readable && pending.step.second > 0) {
            runner->contest.running_ms = (int64_t)pending.step.second * 1000;
        }
        step_free(&pending.step);
        line = readable ? end + 1 : line;
    }
    const int64_t position = line - text;
    free(text);
    return position;
}

void tournament_runner_open_journal(struct tournament_runner *runner, struct archive *archive)
{
    struct journal *journal = &runner->journal;
    const int64_t age = journal_open(journal, archive);
    struct failure why = {"it is not text"};
    const int64_t readable = journal->text.length > 0 ? take_journal(runner, &why) : 0;
    if (readable < journal->settled) {
        archive_report_loss(archive, "%s is damaged, and read only up to byte %lld: %s",
                            journal->path, (long long)readable, why.text);
        journal_cut_at(journal, readable);
    }
    if (contest_state(&runner->contest) ==
        TOURNAMENT_RUNNING) { /* perhaps again, by a correction */
        past_events_remove(archive, runner->contest.terms.key);
    }
    keep_if_finished(runner);
    if (contest_state(&runner->contest) == TOURNAMENT_FINISHED &&
        llabs(age) > EVENING_GAP_SECONDS) {
        runner->champion = NULL;
        contest_clear(&runner->contest); /* another evening's podium */
    }
    runner->update.topic.version = runner->contest.exists ? 1 : 0;
    notices_tell_of_restart(&runner->contest);
}

void tournament_runner_propose(struct tournament_runner *runner, const struct step *step,
                               struct person *entrant, struct peer *asker)
{
    struct pending_step *pending = must_alloc(1, sizeof *pending);
    /* With steps ahead of it, there is no telling yet. */
    if (asker && list_is_empty(&runner->pending) &&
        !contest_allows(&runner->contest, step, &pending->why)) {
        peer_refuse(asker, pending->why);
        free(pending);
        return;
    }
    struct step timed = *step;
    timed.key = step->key ? step->key : runner->contest.terms.key;
    timed.second = scoring_saturate(runner->contest.running_ms / 1000);
    timed.held = runner->matches.rooms->starts_blocked;
    runner->clock_saved_ms = runner->contest.running_ms;
    struct buffer line = {0};
    step_encode(&timed, &line);
    step_decode(line.bytes, line.length, &pending->step, NULL);
    pending->end = journal_add(&runner->journal, &line);
    pending->start = pending->end - (int64_t)line.length;
    buffer_free(&line);
    list_append(&runner->pending, &pending->in_pending);

    pending->entrant = entrant;
    if (entrant) {
        person_ref(entrant);
    }
    if (asker) {
        peer_begin_wait(asker, &pending->wait);
    }
}

void tournament_runner_propose_about(struct tournament_runner *runner, const struct step *step,
                                     struct person *person)
{
    if (person->refcount > 0) { /* as an entrant, or by an entry that is on its way to the disk */
        tournament_runner_propose(runner, step, person, NULL);
    }
}

void tournament_runner_note_hold(struct tournament_runner *runner)
{
    if (is_unfinished(&runner->contest)) {
        runner->update.topic.version++;
        tournament_runner_propose(runner, &(struct step){.type = STEP_STAMP}, NULL, NULL);
    }
}

static void free_pending(struct pending_step *pending)
{
    list_remove(&pending->in_pending);
    if (pending->entrant) {
        person_unref(pending->entrant);
    }
    step_free(&pending->step);
    free(pending);
}

static void answer(struct tournament_runner *runner, struct pending_step *pending)
{
    if (pending->refused) {
        peer_refuse_wait(&pending->wait, pending->why);
    } else if (pending->wait.peer) {
        peer_answer_wait(&pending->wait,
                         tournament_update_read(&runner->update, pending->wait.peer->person));
    }
}

static void propose_for(struct tournament_runner *runner, struct match_room *match,
                        const struct step *step)
{
    struct step keyed = *step;
    keyed.key = match->contest_key;
    tournament_runner_propose(runner, &keyed, NULL, NULL);
    match->awaits = journal_end(&runner->journal);
}

void tournament_runner_hear_result(struct tournament_runner *runner, struct room *room,
                                   const struct result *result)
{
    struct match_room *match =
        CONTAINER_OF(room->tournament_match, struct match_room, tournament_match);
    struct step step;
    runner->behind = true;
    if (referee_hear_result(match, result, &step)) {
        propose_for(runner, match, &step);
    }
}

void tournament_runner_reseat(struct tournament_runner *runner, struct person *person)
{
    const struct match_room *match = match_rooms_find_player(&runner->matches, person);
    if (match && !match->tournament_match.winner && !person->peer) {
        if (person->member && person->member->room != match->room) {
            membership_excuse(person);
        }
        membership_admit(match->room, person, ROLE_PLAYER, CAUSE_MATCH);
    }
}

/* The oldest step that is on disk and has not been taken, or NULL. */
static struct pending_step *next_settled(struct tournament_runner *runner)
{
    struct pending_step *oldest = LIST_FIRST(&runner->pending, struct pending_step, in_pending);
    return oldest && oldest->end <= runner->journal.settled ? oldest : NULL;
}

static void take_settled(struct tournament_runner *runner)
{
    for (int work = 0; work < SHARE_WORK && next_settled(runner); work += WORK_PER_STEP) {
        runner->matches.rooms->turns->spent += WORK_PER_STEP;
        struct pending_step *pending = next_settled(runner);
        take(runner, pending);
        runner->matches.taken_to = pending->end;
        list_remove(&pending->in_pending);
        list_append(&runner->taken, &pending->in_pending);
    }
}

/* Takes a few of the steps that are on disk, and sends what comes of them. */
static void take_turn(struct turn *turn)
{
    struct tournament_runner *runner = CONTAINER_OF(turn, struct tournament_runner, turn);
    const bool was_idle = list_is_empty(&runner->taken);
    if (was_idle) {
        take_settled(runner);
    }
    if (runner->behind) {
        runner->behind = false;
        runner->update.topic.version += match_rooms_follow(&runner->matches);
        runner->behind |= runner->matches.unfinished;
    }
    /* Taking steps and describing what came of them are both long, so each has its own turn. */
    const bool has_just_taken = was_idle && !list_is_empty(&runner->taken);
    if (!runner->matches.unfinished && !has_just_taken) {
        LIST_EACH (pending, &runner->taken, struct pending_step, in_pending) {
            answer(runner, pending); /* which lets its sender's next line in */
            free_pending(pending);
        }
        tournament_update_flush(&runner->update);
    }
}

void tournament_runner_queue(struct tournament_runner *runner)
{
    if (runner->behind || !list_is_empty(&runner->taken) || next_settled(runner)) {
        runner->turn.take = take_turn;
        turns_join(runner->matches.rooms->turns, &runner->turn);
    }
}

static void time_match(struct tournament_runner *runner, struct match_room *match, int32_t elapsed)
{
    struct step step;
    runner->behind |= match->tournament_match.winner && runner->swept_at > match->closes_at;
    if (match->awaits <= runner->matches.taken_to &&
        referee_pass_time(match, &runner->contest.terms, elapsed, &step)) {
        propose_for(runner, match, &step);
    }
}

static void run_arena(struct tournament_runner *runner)
{
    const struct contest *contest = &runner->contest;
    if (runner->contest.running_ms >= (int64_t)contest->terms.minutes * 60 * 1000) {
        tournament_runner_propose(runner, &(struct step){.type = STEP_CLOSE}, NULL, NULL);
        return;
    }
    if (contest->running_ms - runner->clock_saved_ms >= ARENA_CLOCK_SAVE_MS) {
        tournament_runner_propose(runner, &(struct step){.type = STEP_STAMP}, NULL, NULL);
    }
    bool present[ENTRANTS_MAX] = {0};
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        present[i] = person_is_present(contest->entrants[i].person);
    }
    int32_t pairs[ENTRANTS_MAX / 2][2];
    const int32_t count = arena_propose(contest->bracket, present, pairs);
    for (int32_t i = 0; i < count; i++) {
        tournament_runner_propose(
            runner,
            &(struct step){.type = STEP_PAIR,
                           .name = contest->entrants[pairs[i][0]].person->name,
                           .other = contest->entrants[pairs[i][1]].person->name},
            NULL, NULL);
    }
}

void tournament_runner_sweep(struct tournament_runner *runner)
{
    const struct rooms *rooms = runner->matches.rooms;
    const int32_t elapsed = (int32_t)(rooms->clock->now - runner->swept_at);
    runner->swept_at = rooms->clock->now;
    runner->contest.running_ms += runner->contest.bracket && !rooms->starts_blocked ? elapsed : 0;
    journal_sweep(&runner->journal);
    LIST_EACH (match, &runner->matches.all, struct match_room, in_matches) {
        time_match(runner, match, elapsed);
    }
    if (contest_is_open_arena(&runner->contest) && list_is_empty(&runner->pending)) {
        run_arena(runner);
    }
    tournament_update_flush(&runner->update);
}

void tournament_runner_close(struct tournament_runner *runner)
{
    list_move_all(&runner->taken, &runner->pending);
    LIST_EACH (pending, &runner->pending, struct pending_step, in_pending) {
        free_pending(pending);
    }
    match_rooms_close(&runner->matches);
    contest_clear(&runner->contest);
    journal_close(&runner->journal);
    topic_drop_line(&runner->update.topic);
    runner->behind = false;
    turns_leave(&runner->turn);
}
