#include "server/tournament/notices.h"

#include "server/support/limits.h"
#include "server/tournament/outlook.h"

struct entrant_notice {
    int32_t entrant;
    struct phrase what;
};

/* Written before the step is taken, and sent after it. Each entrant gets only their first. */
struct notices {
    const struct contest *contest;
    struct buffer all; /* of struct entrant_notice */
    bool has_one[ENTRANTS_MAX];
};

static void add(struct notices *notices, int32_t entrant, struct phrase what)
{
    if (!notices->has_one[entrant]) {
        notices->has_one[entrant] = true;
        const struct entrant_notice notice = {entrant, what};
        buffer_append(&notices->all, &notice, sizeof notice);
    }
}

static void add_for_all(struct notices *notices, struct phrase what)
{
    for (int32_t entrant = 0; entrant < notices->contest->entrant_count; entrant++) {
        add(notices, entrant, what);
    }
}

static void add_for_both(struct notices *notices, const struct pairing *match, struct phrase what)
{
    add(notices, match->players[0], what);
    add(notices, match->players[1], what);
}

/* Once there is a champion, a correction can move anybody's place. */
static void add_correction(struct notices *notices, const struct pairing *match, int32_t winner)
{
    const struct contest *contest = notices->contest;
    const char *loser = contest_name(contest, contest_opponent(match, winner));
    const struct phrase corrected = PHRASE(corrected, contest_name(contest, winner), loser);
    const struct consequences after = tournament_preview(contest->bracket, match->id, winner);
    for (int32_t i = 0; i < after.undone_count; i++) {
        const struct pairing *undone = tournament_find_pairing(contest->bracket, after.undone[i]);
        for (int side = 0; side < 2; side++) {
            add(notices, undone->players[side],
                PHRASE(match_undone, contest_name(contest, winner), loser,
                       contest_name(contest, undone->players[!side])));
        }
    }
    add_for_both(notices, match, corrected);
    if (contest_champion(contest)) {
        add_for_all(notices, corrected);
    }
}

static void add_award(struct notices *notices, const struct step *step)
{
    const struct contest *contest = notices->contest;
    const struct pairing *match = tournament_find_pairing(contest->bracket, step->match);
    const int32_t winner = contest_find(contest, step->name);
    const int32_t loser = contest_opponent(match, winner);
    const char *name = contest_name(contest, winner);
    if (match->state == PAIRING_DECIDED) {
        if (match->winner != winner) {
            add_correction(notices, match, winner);
        }
    } else if (step->type == STEP_REPORT) {
        add_for_both(notices, match,
                     step->attended ? PHRASE(match_given, name)
                                    : PHRASE(match_drawn_out, name, NUMBER(DRAWS_MAX)));
    } else if (step->attended) {
        add(notices, winner, PHRASE(they_missed, contest_name(contest, loser)));
        add(notices, loser, PHRASE(you_missed, name));
    } else {
        add_for_both(notices, match, PHRASE(both_missed, name));
    }
}

static void add_withdrawal(struct notices *notices, int32_t entrant, const struct person *asker)
{
    const struct contest *contest = notices->contest;
    struct person *person = contest_person(contest, entrant);
    const struct pairing *due =
        contest->bracket ? tournament_due_match(contest->bracket, entrant) : NULL;
    const bool is_removed = asker && asker != person;
    if (is_removed) {
        person_notify(person, PHRASE(you_were_removed, contest->name));
    }
    if (due) {
        add(notices, contest_opponent(due, entrant),
            is_removed ? PHRASE(opponent_removed, person->name)
                       : PHRASE(opponent_left, person->name));
    }
}

static void write_notices(struct notices *notices, const struct step *step,
                          const struct person *asker)
{
    const struct contest *contest = notices->contest;
    if (step->type == STEP_REPORT || step->type == STEP_NO_SHOW) {
        add_award(notices, step);
    } else if (step->type == STEP_FORFEIT) {
        add_for_both(notices, tournament_find_pairing(contest->bracket, step->match),
                     PHRASE(both_forfeit));
    } else if (step->type == STEP_WITHDRAW) {
        add_withdrawal(notices, contest_find(contest, step->name), asker);
    } else if (step->type == STEP_CLOSE) {
        add_for_all(notices, PHRASE(arena_closed, contest->name));
    } else if (step->type == STEP_CANCEL && contest_state(contest) != TOURNAMENT_FINISHED) {
        for (int32_t i = 0; i < contest->entrant_count; i++) { /* nobody is listed afterwards */
            person_notify(contest_person(contest, i), PHRASE(cancelled, contest->name));
        }
    }
}

void notices_take_step(struct contest *contest, const struct step *step, struct person *entrant,
                       const struct person *asker)
{
    struct notices notices = {.contest = contest};
    write_notices(&notices, step, asker);
    contest_take(contest, step, entrant);
    if (notices.all.length == 0) {
        return;
    }
    struct outlook outlook;
    outlook_init(&outlook, contest);
    const struct entrant_notice *all = (const void *)notices.all.bytes;
    for (size_t i = 0; i < notices.all.length / sizeof *all; i++) {
        person_notify_with_next(contest_person(contest, all[i].entrant), all[i].what,
                                outlook_of(&outlook, all[i].entrant));
    }
    buffer_free(&notices.all);
}

void notices_tell_of_restart(const struct contest *contest)
{
    for (int32_t i = 0; contest->bracket && i < contest->entrant_count; i++) {
        if (tournament_due_match(contest->bracket, i)) {
            person_notify(contest_person(contest, i), PHRASE(restarted_match));
        }
    }
}
