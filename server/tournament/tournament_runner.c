#include "server/tournament/tournament_runner.h"

#include <stdlib.h>
#include <string.h>

#include "common/game/scoring.h"
#include "server/records/event_db.h"
#include "server/room/membership.h"
#include "server/tournament/referee.h"

enum {
    STEPS_AT_ONCE = 16 /* taken by one call to director_flush() */
};

struct pending_step {
    struct step step; /* read back from its line, so that it is taken just as after a restart */
    struct list in_pending;
    int64_t start, end;     /* its positions in the journal */
    struct person *entrant; /* kept until the step is taken; or NULL */
    struct peer_wait wait;
    bool refused;
    enum error_code code;
    struct failure why;
};

void director_init(struct director *director, struct people *people, struct rooms *rooms)
{
    director->contest.people = people;
    director->matches = (struct match_rooms){.rooms = rooms, .contest = &director->contest};
    director->bulletin.matches = &director->matches;
    match_rooms_init(&director->matches);
    list_init(&director->pending);
    list_init(&director->taken);
}

static const struct person *champion_of(const struct contest *contest)
{
    if (contest_state(contest) != TOURNAMENT_FINISHED) {
        return NULL;
    }
    int32_t order[ENTRANTS_MAX];
    tournament_rank(contest->pairing, order);
    return contest->entrants[order[0]].person;
}

/* A correction can change the champion, or take the title away until more has been played. */
static void record_champion(struct director *director)
{
    const struct contest *contest = &director->contest;
    const struct person *champion = champion_of(contest);
    struct rooms *rooms = director->matches.rooms;
    if (champion && champion != director->champion) {
        log_note(rooms->log, "%s wins %s", champion->name, contest->name);
        event_db_add_tournament(rooms->archive, contest->terms.key,
                                &(struct past_tournament){
                                    .name = contest->name,
                                    .format = format_names[contest->terms.format],
                                    .winner = champion->name,
                                    .entrants = contest->entrant_count,
                                });
    } else if (director->champion && contest_state(contest) == TOURNAMENT_RUNNING) {
        event_db_remove_tournament(rooms->archive, contest->terms.key);
    }
    director->champion = champion;
}

static void take(struct director *director, struct pending_step *pending)
{
    const struct step *step = &pending->step;
    pending->refused = !contest_allows(&director->contest, step, &pending->code, &pending->why);
    director->behind = true;
    if (pending->refused) {
        return;
    }
    contest_take(&director->contest, step, pending->entrant);
    record_champion(director);
    director->bulletin.version++;
    if (step->type == STEP_CREATE || step->type == STEP_CANCEL) {
        director->bulletin.running_ms = 0;
        journal_drop_before(&director->journal, pending->start);
    }
}

/* Returns where the lines that can be read end. */
static int64_t take_journal(struct director *director, struct failure *why)
{
    char *text = must_copy(director->journal.text.bytes);
    char *line = text;
    bool readable = true;
    for (char *end = NULL; readable && (end = strchr(line, '\n'));) {
        *end = '\0';
        struct pending_step pending = {.start = line - text};
        const bool blank = line[strspn(line, " \t\r")] == '\0';
        readable = blank || step_decode(line, (size_t)(end - line), &pending.step, why);
        if (readable && !blank) {
            take(director, &pending);
        }
        if (readable && pending.step.second > 0) {
            director->bulletin.running_ms = (int64_t)pending.step.second * 1000;
        }
        step_free(&pending.step);
        line = readable ? end + 1 : line;
    }
    const int64_t position = line - text;
    free(text);
    return position;
}

void director_open_journal(struct director *director, struct archive *archive)
{
    struct journal *journal = &director->journal;
    const int64_t age = journal_open(journal, archive);
    struct failure why = {"it is not text"};
    const int64_t readable = journal->text.length > 0 ? take_journal(director, &why) : 0;
    if (readable < journal->settled) {
        archive_report_loss(archive, "%s is damaged, and read only up to byte %lld: %s",
                            journal->path, (long long)readable, why.text);
        journal_cut_at(journal, readable);
    }
    if (contest_state(&director->contest) == TOURNAMENT_FINISHED &&
        llabs(age) > EVENING_GAP_SECONDS) {
        contest_clear(&director->contest); /* another evening's podium */
    }
    director->bulletin.version = director->contest.exists ? 1 : 0;
}

void director_propose(struct director *director, const struct step *step, struct person *entrant,
                      struct peer *asker)
{
    struct pending_step *pending = must_alloc(1, sizeof *pending);
    /* With steps ahead of it, there is no telling yet. */
    if (asker && list_is_empty(&director->pending) &&
        !contest_allows(&director->contest, step, &pending->code, &pending->why)) {
        peer_refuse(asker, pending->code, "%s", pending->why.text);
        free(pending);
        return;
    }
    struct step timed = *step;
    timed.key = step->key ? step->key : director->contest.terms.key;
    timed.second = scoring_saturate(director->bulletin.running_ms / 1000);
    struct buffer line = {0};
    step_encode(&timed, &line);
    step_decode(line.bytes, line.length, &pending->step, &pending->why);
    pending->end = journal_add(&director->journal, &line);
    pending->start = pending->end - (int64_t)line.length;
    buffer_free(&line);
    list_append(&director->pending, &pending->in_pending);

    pending->entrant = entrant;
    if (entrant) {
        person_keep(entrant);
    }
    if (asker) {
        peer_begin_wait(asker, &pending->wait);
    }
}

void director_propose_about(struct director *director, const struct step *step,
                            struct person *person)
{
    if (person->keepers > 0) { /* as an entrant, or by an entry that is on its way to the disk */
        director_propose(director, step, person, NULL);
    }
}

static void free_pending(struct pending_step *pending)
{
    list_remove(&pending->in_pending);
    if (pending->entrant) {
        person_stop_keeping(pending->entrant);
    }
    step_free(&pending->step);
    free(pending);
}

static void answer(struct director *director, struct pending_step *pending)
{
    if (pending->refused) {
        peer_refuse_wait(&pending->wait, pending->code, &pending->why);
    } else if (pending->wait.peer) {
        peer_answer_wait(&pending->wait,
                         bulletin_read(&director->bulletin, pending->wait.peer->person));
    }
}

static void propose_for(struct director *director, struct match_room *match,
                        const struct step *step)
{
    struct step keyed = *step;
    keyed.key = match->contest_key;
    director_propose(director, &keyed, NULL, NULL);
    match->awaits = journal_end(&director->journal);
}

void director_hear_result(struct director *director, struct room *room, const struct result *result)
{
    struct match_room *match = CONTAINER_OF(room->fixture, struct match_room, fixture);
    struct step step;
    director->behind = true;
    if (referee_hear_result(match, result, &step)) {
        propose_for(director, match, &step);
    }
}

void director_reseat(struct director *director, struct person *person)
{
    const struct match_room *match = match_rooms_find_player(&director->matches, person);
    if (match && !match->fixture.winner && !person->peer) {
        if (person->member && person->member->room != match->room) {
            membership_excuse(person);
        }
        membership_admit(match->room, person, ROLE_PLAYER, CAUSE_MATCH);
    }
}

/* The oldest step that is on disk and has not been taken, or NULL. */
static struct pending_step *next_settled(struct director *director)
{
    struct pending_step *oldest = LIST_FIRST(&director->pending, struct pending_step, in_pending);
    return oldest && oldest->end <= director->journal.settled ? oldest : NULL;
}

static void take_settled(struct director *director)
{
    for (int count = 0; count < STEPS_AT_ONCE && next_settled(director); count++) {
        struct pending_step *pending = next_settled(director);
        take(director, pending);
        director->matches.taken_to = pending->end;
        list_remove(&pending->in_pending);
        list_append(&director->taken, &pending->in_pending);
    }
}

bool director_flush(struct director *director)
{
    const bool was_idle = list_is_empty(&director->taken);
    if (was_idle) {
        take_settled(director);
    }
    if (director->behind) {
        director->behind = false;
        director->bulletin.version += match_rooms_follow(&director->matches);
        director->behind |= director->matches.unfinished;
    }
    /* Taking steps and describing what came of them are both long, so each has its own turn. */
    const bool has_just_taken = was_idle && !list_is_empty(&director->taken);
    if (!director->matches.unfinished && !has_just_taken) {
        LIST_EACH (pending, &director->taken, struct pending_step, in_pending) {
            answer(director, pending); /* which lets its sender's next line in */
            free_pending(pending);
        }
        bulletin_flush(&director->bulletin);
    }
    return director->behind || has_just_taken || next_settled(director);
}

static void time_match(struct director *director, struct match_room *match, int32_t elapsed)
{
    struct step step;
    director->behind |= match->fixture.winner && director->swept_at > match->closes_at;
    if (match->awaits <= director->matches.taken_to &&
        referee_pass_time(match, &director->contest.terms, elapsed, &step)) {
        propose_for(director, match, &step);
    }
}

static void run_arena(struct director *director)
{
    const struct contest *contest = &director->contest;
    if (director->bulletin.running_ms >= (int64_t)contest->terms.minutes * 60 * 1000) {
        director_propose(director, &(struct step){.type = STEP_CLOSE}, NULL, NULL);
        return;
    }
    bool present[ENTRANTS_MAX] = {0};
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        present[i] = person_is_present(contest->entrants[i].person);
    }
    int32_t pairs[ENTRANTS_MAX / 2][2];
    const int32_t count = arena_propose(contest->pairing, present, pairs);
    for (int32_t i = 0; i < count; i++) {
        director_propose(director,
                         &(struct step){.type = STEP_PAIR,
                                        .name = contest->entrants[pairs[i][0]].person->name,
                                        .other = contest->entrants[pairs[i][1]].person->name},
                         NULL, NULL);
    }
}

void director_sweep(struct director *director)
{
    const struct rooms *rooms = director->matches.rooms;
    const int32_t elapsed = (int32_t)(rooms->clock->now - director->swept_at);
    director->swept_at = rooms->clock->now;
    director->bulletin.running_ms += director->contest.pairing ? elapsed : 0;
    journal_sweep(&director->journal);
    LIST_EACH (match, &director->matches.all, struct match_room, in_matches) {
        time_match(director, match, elapsed);
    }
    if (contest_is_open_arena(&director->contest) && list_is_empty(&director->pending)) {
        run_arena(director);
    }
    bulletin_sweep(&director->bulletin);
}

void director_close(struct director *director)
{
    list_move_all(&director->taken, &director->pending);
    LIST_EACH (pending, &director->pending, struct pending_step, in_pending) {
        free_pending(pending);
    }
    match_rooms_close(&director->matches);
    contest_clear(&director->contest);
    journal_close(&director->journal);
    bulletin_free(&director->bulletin);
    director->behind = false;
    director->bulletin.flushed_version = director->bulletin.version;
}
