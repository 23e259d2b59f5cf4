#include "server/tournament/contest.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"
#include "server/support/name_skeleton.h"

/* A step, with its names looked up. */
struct move {
    const struct step *step;
    int32_t entrant;             /* whom `name` names, or NO_ENTRANT */
    int32_t other;               /* the same for `other` */
    const struct pairing *match; /* or NULL */
    struct person *person;
};

enum tournament_state contest_state(const struct contest *contest)
{
    if (!contest->bracket) {
        return contest->exists ? TOURNAMENT_OPEN : TOURNAMENT_NONE;
    }
    return tournament_is_over(contest->bracket) ? TOURNAMENT_FINISHED : TOURNAMENT_RUNNING;
}

int32_t contest_find(const struct contest *contest, const char *name)
{
    const uint64_t skeleton = name_skeleton_hash(name);
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        if (contest->entrants[i].person->key.skeleton == skeleton) {
            return i;
        }
    }
    return NO_ENTRANT;
}

int32_t contest_opponent(const struct pairing *match, int32_t entrant)
{
    return match->players[match->players[0] == entrant];
}

struct person *contest_person(const struct contest *contest, int32_t entrant)
{
    return entrant == NO_ENTRANT ? NULL : contest->entrants[entrant].person;
}

const char *contest_name(const struct contest *contest, int32_t entrant)
{
    return entrant == NO_ENTRANT ? NULL : contest->entrants[entrant].person->name;
}

const struct person *contest_champion(const struct contest *contest)
{
    return contest->bracket ? contest_person(contest, tournament_champion(contest->bracket)) : NULL;
}

bool contest_is_absent(const struct contest *contest, int32_t entrant)
{
    return contest->entrants[entrant].no_shows >= NO_SHOWS_MAX;
}

static bool could_take_entries(const struct contest *contest)
{
    return contest_state(contest) == TOURNAMENT_OPEN || contest_is_open_arena(contest);
}

bool contest_takes_entries(const struct contest *contest)
{
    return could_take_entries(contest) && !contest->entries_closed;
}

struct phrase contest_format_name(enum tournament_format format)
{
    static const enum sentence names[FORMAT_COUNT] = {SAY_format_single,      SAY_format_double,
                                                      SAY_format_round_robin, SAY_format_arena,
                                                      SAY_format_swiss,       SAY_format_groups};
    return (struct phrase){.sentence = names[format]};
}

bool contest_is_open_arena(const struct contest *contest)
{
    return contest->bracket && contest->terms.rules.format == FORMAT_ARENA &&
           !arena_is_closed(contest->bracket);
}

void contest_clear(struct contest *contest)
{
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        person_unref(contest->entrants[i].person);
    }
    tournament_destroy(contest->bracket);
    free(contest->rounds);
    *contest = (struct contest){.people = contest->people};
}

static bool has_withdrawn(const struct contest *contest, int32_t entrant)
{
    return contest->bracket && tournament_record(contest->bracket, entrant)->withdrawn;
}

/* What each type of step needs, beyond the state and the names that its row asks for. */

static bool may_enter(const struct contest *contest, const struct move *move, struct phrase *why)
{
    const bool is_bot = move->step->enter.level > 0; /* which only the organiser adds */
    if (!(is_bot ? could_take_entries(contest) : contest_takes_entries(contest))) {
        return REFUSE(why, entries_closed, contest->name);
    }
    return move->entrant != NO_ENTRANT || contest->entrant_count < ENTRANTS_MAX ||
           REFUSE(why, tournament_full, contest->name, NUMBER(ENTRANTS_MAX));
}

static int32_t entrants_needed(const struct tournament_rules *rules)
{
    return rules->format == FORMAT_GROUPS ? rules->groups * max_int(rules->advance, ENTRANTS_MIN)
                                          : 0;
}

static bool may_start(const struct contest *contest, const struct move *move, struct phrase *why)
{
    (void)move;
    const struct tournament_rules *rules = &contest->terms.rules;
    if (contest->entrant_count < ENTRANTS_MIN) {
        return contest->entrant_count == 0 ? REFUSE(why, no_entrants, NUMBER(ENTRANTS_MIN))
                                           : REFUSE(why, one_entrant, NUMBER(ENTRANTS_MIN));
    }
    return contest->entrant_count >= entrants_needed(rules) ||
           REFUSE(why, groups_unfilled, NUMBER(rules->groups), NUMBER(rules->advance),
                  NUMBER(entrants_needed(rules)), NUMBER(contest->entrant_count));
}

static bool is_due(const struct contest *contest, const struct move *move, struct phrase *why)
{
    (void)contest;
    return move->match->state == PAIRING_DUE || REFUSE(why, not_due, NUMBER(move->match->id));
}

static bool may_report(const struct contest *contest, const struct move *move, struct phrase *why)
{
    return move->match->state == PAIRING_DECIDED || is_due(contest, move, why);
}

static bool may_close(const struct contest *contest, const struct move *move, struct phrase *why)
{
    (void)move;
    return contest_is_open_arena(contest) || REFUSE(why, no_arena);
}

static bool may_pair(const struct contest *contest, const struct move *move, struct phrase *why)
{
    return may_close(contest, move, why) &&
           ((move->other != NO_ENTRANT &&
             arena_may_pair(contest->bracket, move->entrant, move->other)) ||
            REFUSE(why, cannot_pair));
}

static bool may_create(const struct contest *contest, const struct move *move, struct phrase *why)
{
    (void)contest;
    const struct settings *settings = &move->step->create.settings;
    const struct tournament_rules *rules = &move->step->create.rules;
    if (rules->format == FORMAT_GROUPS && rules->groups * rules->advance < ENTRANTS_MIN) {
        return REFUSE(why, groups_too_few);
    }
    if (entrants_needed(rules) > ENTRANTS_MAX) {
        return REFUSE(why, groups_too_many, NUMBER(rules->groups), NUMBER(rules->advance),
                      NUMBER(ENTRANTS_MAX));
    }
    if (mode_table[settings->mode].practice) {
        return REFUSE(why, practice_match);
    }
    if (mode_table[settings->mode].has_boss) {
        return REFUSE(why, boss_match);
    }
    return (settings->max_players >= 2 && settings->teams == 0) || REFUSE(why, match_needs_two);
}

/* What each type of step does. */

static void create(struct contest *contest, const struct move *move)
{
    contest_clear(contest);
    contest->exists = true;
    contest->terms = move->step->create;
    contest->terms.rules.first_to = contest->terms.settings.first_to;
    text_copy_safe(contest->name, sizeof contest->name, move->step->name);
}

static struct person_key key_in(const struct contest *contest, const struct step *step)
{
    struct person_key key = step->enter.key;
    identity_bind(&key.identity, contest->people->server_key);
    return key;
}

static struct person *restore_entrant(struct contest *contest, const struct step *step)
{
    struct person *person = person_restore(contest->people, step->name, key_in(contest, step));
    person->bot.level = step->enter.level;
    return person;
}

static void enter(struct contest *contest, const struct move *move)
{
    int32_t entrant = move->entrant;
    if (entrant == NO_ENTRANT) {
        entrant = contest->entrant_count++;
        contest->entrants[entrant].person =
            move->person ? move->person : restore_entrant(contest, move->step);
        person_ref(contest->entrants[entrant].person);
    }
    contest->entrants[entrant].no_shows = 0;
    if (contest->bracket && (move->entrant == NO_ENTRANT || has_withdrawn(contest, entrant))) {
        arena_admit(contest->bracket, entrant);
    }
}

/* These two only restore. In a running server the person changed when the step was made. */

static void release(struct contest *contest, const struct move *move)
{
    contest->entrants[move->entrant].person->released |= !move->person;
}

static void claim(struct contest *contest, const struct move *move)
{
    if (!move->person) {
        person_claim(contest->entrants[move->entrant].person, key_in(contest, move->step));
    }
}

static void withdraw_entrant(struct contest *contest, int32_t entrant)
{
    if (!has_withdrawn(contest, entrant) && !tournament_is_over(contest->bracket)) {
        tournament_withdraw(contest->bracket, entrant);
    }
}

static void withdraw(struct contest *contest, const struct move *move)
{
    if (contest->bracket) {
        withdraw_entrant(contest, move->entrant);
        return;
    }
    struct entrant *entrant = &contest->entrants[move->entrant];
    person_unref(entrant->person);
    memmove(entrant, entrant + 1,
            (size_t)(--contest->entrant_count - move->entrant) * sizeof *entrant);
}

/* Whoever entered while the step was on its way to the disk is seeded last. */
static void start(struct contest *contest, const struct move *move)
{
    int32_t seeded = 0;
    for (int32_t i = 0; i < move->step->start.count; i++) {
        const int32_t found = contest_find(contest, move->step->start.seeds[i]);
        if (found >= seeded) {
            const struct entrant displaced = contest->entrants[seeded];
            contest->entrants[seeded++] = contest->entrants[found];
            contest->entrants[found] = displaced;
        }
    }
    contest->bracket = tournament_create(contest->terms.rules, contest->entrant_count);
}

static void win(struct contest *contest, const struct move *move)
{
    contest->entrants[move->match->players[0]].no_shows = 0;
    contest->entrants[move->match->players[1]].no_shows = 0;
    contest->rounds = must_grow(contest->rounds, contest->round_count, sizeof *contest->rounds);
    struct won_round *round = &contest->rounds[contest->round_count++];
    round->match = move->match->id;
    COPY_TEXT(round->replay, move->step->replay ? move->step->replay : "");
    tournament_add_win(contest->bracket, move->match->id, move->entrant);
}

static void report(struct contest *contest, const struct move *move)
{
    if (move->step->attended) {
        contest->entrants[move->entrant].no_shows = 0;
    }
    tournament_report(contest->bracket, move->match->id, move->entrant,
                      move->step->type == STEP_NO_SHOW ? AWARD_NO_SHOW : AWARD_RULING);
}

/* Somebody who has gone home must not make each of their opponents wait in turn. */
static void no_show(struct contest *contest, const struct move *move)
{
    const int32_t absent = contest_opponent(move->match, move->entrant);
    report(contest, move);
    if (++contest->entrants[absent].no_shows >= NO_SHOWS_MAX) {
        withdraw_entrant(contest, absent);
    }
}

static void forfeit(struct contest *contest, const struct move *move)
{
    tournament_report(contest->bracket, move->match->id, NO_ENTRANT, AWARD_DOUBLE_FORFEIT);
}

static void pair(struct contest *contest, const struct move *move)
{
    arena_pair(contest->bracket, move->entrant, move->other);
}

static void close_arena(struct contest *contest, const struct move *move)
{
    (void)move;
    arena_close(contest->bracket);
}

static void close_entries(struct contest *contest, const struct move *move)
{
    contest->entries_closed = move->step->closed;
}

static void cancel(struct contest *contest, const struct move *move)
{
    (void)move;
    contest_clear(contest);
}

enum {
    WHEN_NONE = 1 << TOURNAMENT_NONE,
    WHEN_OPEN = 1 << TOURNAMENT_OPEN,
    WHEN_RUNNING = 1 << TOURNAMENT_RUNNING,
    WHEN_FINISHED = 1 << TOURNAMENT_FINISHED,
    WHEN_ANY_EXISTS = WHEN_OPEN | WHEN_RUNNING | WHEN_FINISHED,
};

enum naming {
    NAMES_ANYTHING,
    NAMES_ENTRANT,
    NAMES_PLAYER, /* of the step's match */
};

static const struct step_rule {
    int states;
    enum naming naming;
    bool (*may)(const struct contest *contest, const struct move *move, struct phrase *why);
    void (*take)(struct contest *contest, const struct move *move);
} rules[STEP_TYPE_COUNT] = {
    [STEP_CREATE] = {WHEN_NONE | WHEN_FINISHED, NAMES_ANYTHING, may_create, create},
    [STEP_ENTER] = {WHEN_OPEN | WHEN_RUNNING, NAMES_ANYTHING, may_enter, enter},
    [STEP_WITHDRAW] = {WHEN_OPEN | WHEN_RUNNING, NAMES_ENTRANT, NULL, withdraw},
    [STEP_START] = {WHEN_OPEN, NAMES_ANYTHING, may_start, start},
    [STEP_WIN] = {WHEN_RUNNING, NAMES_PLAYER, is_due, win},
    [STEP_REPORT] = {WHEN_RUNNING | WHEN_FINISHED, NAMES_PLAYER, may_report, report},
    [STEP_NO_SHOW] = {WHEN_RUNNING, NAMES_PLAYER, is_due, no_show},
    [STEP_FORFEIT] = {WHEN_RUNNING, NAMES_PLAYER, is_due, forfeit},
    [STEP_PAIR] = {WHEN_RUNNING, NAMES_ENTRANT, may_pair, pair},
    [STEP_CLOSE] = {WHEN_RUNNING, NAMES_ANYTHING, may_close, close_arena},
    [STEP_STAMP] = {WHEN_OPEN | WHEN_RUNNING, NAMES_ANYTHING, NULL, NULL},
    [STEP_CANCEL] = {WHEN_ANY_EXISTS, NAMES_ANYTHING, NULL, cancel},
    [STEP_RELEASE] = {WHEN_ANY_EXISTS, NAMES_ENTRANT, NULL, release},
    [STEP_CLAIM] = {WHEN_ANY_EXISTS, NAMES_ENTRANT, NULL, claim},
    [STEP_ENTRIES] = {WHEN_OPEN | WHEN_RUNNING, NAMES_ANYTHING, NULL, close_entries},
};

static struct move look_up(const struct contest *contest, const struct step *step)
{
    return (struct move){
        .step = step,
        .entrant = step->name ? contest_find(contest, step->name) : NO_ENTRANT,
        .other = step->other ? contest_find(contest, step->other) : NO_ENTRANT,
        .match = contest->bracket ? tournament_find_pairing(contest->bracket, step->match) : NULL,
    };
}

static bool is_in_time(const struct contest *contest, const struct step *step, struct phrase *why)
{
    static const enum sentence objections[] = {
        [TOURNAMENT_NONE] = SAY_no_tournament,
        [TOURNAMENT_OPEN] = SAY_not_started,
        [TOURNAMENT_RUNNING] = SAY_started,
        [TOURNAMENT_FINISHED] = SAY_over,
    };
    const enum tournament_state state = contest_state(contest);
    if (rules[step->type].states & 1 << state) {
        return !step->key || step->key == contest->terms.key || REFUSE(why, tournament_replaced);
    }
    *why = phrase_make(step->type == STEP_CREATE ? SAY_one_tournament : objections[state],
                       (const char *[]){contest->exists ? contest->name : NULL, NULL});
    return false;
}

static bool names_are_right(const struct move *move, struct phrase *why)
{
    const struct step *step = move->step;
    const enum naming naming = rules[step->type].naming;
    if (naming == NAMES_PLAYER && !move->match) {
        return REFUSE(why, no_such_match, NUMBER(step->match));
    }
    if (naming == NAMES_PLAYER && !step->name) {
        return REFUSE(why, not_due, NUMBER(step->match));
    }
    if (naming != NAMES_ANYTHING && move->entrant == NO_ENTRANT) {
        return REFUSE(why, not_entered, step->name);
    }
    if (naming != NAMES_PLAYER) {
        return true;
    }
    if (move->match->players[0] != move->entrant && move->match->players[1] != move->entrant) {
        return REFUSE(why, not_in_match, step->name, NUMBER(step->match));
    }
    if (step->side.given && move->match->players[step->side.value] != move->entrant) {
        return REFUSE(why, match_restarted, NUMBER(step->match));
    }
    return !step->other || contest_opponent(move->match, move->entrant) == move->other ||
           REFUSE(why, opponent_changed, step->other, NUMBER(step->match));
}

struct step contest_forfeit_step(const struct contest *contest, int32_t id)
{
    const struct pairing *match =
        contest->bracket ? tournament_find_pairing(contest->bracket, id) : NULL;
    return (struct step){.type = STEP_FORFEIT,
                         .match = id,
                         .name = match ? contest_name(contest, match->players[0]) : NULL,
                         .other = match ? contest_name(contest, match->players[1]) : NULL};
}

bool contest_allows(const struct contest *contest, const struct step *step, struct phrase *why)
{
    const struct step_rule *rule = &rules[step->type];
    const struct move move = look_up(contest, step);
    return is_in_time(contest, step, why) && names_are_right(&move, why) &&
           (!rule->may || rule->may(contest, &move, why));
}

void contest_take(struct contest *contest, const struct step *step, struct person *entrant)
{
    struct move move = look_up(contest, step);
    move.person = entrant;
    if (rules[step->type].take) {
        rules[step->type].take(contest, &move);
    }
}
