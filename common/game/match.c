#include "common/game/match.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/game/course.h"
#include "common/game/party.h"
#include "common/game/ranking.h"
#include "common/game/setup_digest.h"
#include "common/game/surprise.h"
#include "common/game/targeting.h"
#include "common/help.h"

enum {
    SUDDEN_DEATH_TICKS = 10 * TICKS_PER_SECOND, /* between unclearable rows */
    EVENTS_BASE = 128,
    EVENTS_PER_SEAT = 4,
    EVENT_ROWS = 31, /* that struct event's `cleared` can name */
};

struct match {
    struct roster roster;
    const struct mode_traits *mode;
    int32_t tick;
    bool unsettled; /* a board has stopped since places were last settled */
    bool over;
    enum end_reason reason;
    struct rng holes, targets, surprises;
    uint64_t history; /* a digest of the commands that had an effect */
    struct event *events;
    int event_count, event_capacity;
    struct setup setup;
    struct course courses[2]; /* in a duel */
    struct seat seats[];
};

static void seat_player(struct match *match, int seat)
{
    struct player *player = &match->roster.players[seat];
    const int team = match->seats[seat].team;
    player->side = team > 0 ? -team : seat;
    player->chosen = NO_SEAT;
    player->target = NO_SEAT;
    engine_start(&player->engine, &match->setup);
    if (match->mode->practice && !match->seats[seat].bot) {
        undo_follow(&player->undo, &player->engine);
    }
}

struct match *match_create(const struct setup *setup)
{
    const int count = setup->seat_count;
    assert(count >= 1 && count <= ROOM_PLAYERS_MAX);
    const size_t seat_bytes = (size_t)count * sizeof *setup->seats;
    struct match *match = must_alloc(1, sizeof *match + seat_bytes);
    memcpy(match->seats, setup->seats, seat_bytes);
    match->setup = *setup;
    match->setup.seats = match->seats;
    match->mode = &mode_table[setup->settings.mode];
    match->unsettled = true; /* a battle may have only one side from the start */
    match->holes = rng_start(setup->seed, RNG_HOLES);
    match->targets = rng_start(setup->seed, RNG_TARGETS);
    match->surprises = rng_start(setup->seed, RNG_SURPRISES);
    match->event_capacity = EVENTS_BASE + EVENTS_PER_SEAT * count;
    match->events = must_alloc((size_t)match->event_capacity, sizeof *match->events);
    match->roster = (struct roster){
        .players = must_alloc((size_t)count, sizeof *match->roster.players),
        .count = count,
        .changed = seat_set_first(count),
    };
    for (int seat = 0; seat < count; seat++) {
        seat_player(match, seat);
    }
    party_begin(&match->roster, &match->setup);
    if (match->mode->battle) {
        targeting_refresh(&match->roster, &match->targets);
    }
    return match;
}

static void *copy_of(const void *memory, size_t size)
{
    return memcpy(must_alloc(1, size), memory, size);
}

struct match *match_copy(const struct match *match)
{
    const size_t count = (size_t)match->roster.count;
    struct match *copy = copy_of(match, sizeof *match + count * sizeof *match->seats);
    copy->setup.seats = copy->seats;
    copy->roster.players = copy_of(match->roster.players, count * sizeof(struct player));
    for (size_t seat = 0; seat < count; seat++) {
        copy->roster.players[seat].undo = undo_copy(&match->roster.players[seat].undo);
    }
    copy->events = must_alloc((size_t)match->event_capacity, sizeof *match->events);
    copy->event_count = 0;
    return copy;
}

size_t match_bytes(const struct match *match)
{
    size_t bytes = sizeof *match + (size_t)match->event_capacity * sizeof *match->events;
    for (int seat = 0; seat < match->roster.count; seat++) {
        bytes += sizeof(struct seat) + sizeof(struct player) +
                 undo_bytes(&match->roster.players[seat].undo);
    }
    return bytes;
}

void match_destroy(struct match *match)
{
    if (match) {
        for (int seat = 0; seat < match->roster.count; seat++) {
            undo_free(&match->roster.players[seat].undo);
        }
        free(match->roster.players);
        free(match->events);
        free(match);
    }
}

const struct setup *match_setup(const struct match *match)
{
    return &match->setup;
}

int match_first_shapes(const struct settings *settings, uint64_t seed,
                       struct shape shapes[1 + PREVIEWS_MAX])
{
    struct engine engine;
    engine_start(&engine, &(struct setup){RULES_VERSION, *settings, seed, NULL, 0});
    shapes[0] = engine.falling.piece.shape;
    memcpy(shapes + 1, engine.supply.next, sizeof engine.supply.next);
    return 1 + engine.house.previews;
}

static int32_t id_of(const struct match *match, int seat)
{
    return seat == NO_SEAT ? 0 : match->seats[seat].id;
}

static void announce(struct match *match, int seat, struct event event)
{
    if (match->event_count < match->event_capacity) {
        event.id = id_of(match, seat);
        match->events[match->event_count++] = event;
    }
}

static struct event clear_event(const struct engine_report *report)
{
    return (struct event){
        .type = EVENT_CLEAR,
        .rows = report->clear.lines,
        .cleared = (uint32_t)(report->cleared_rows & rows_below(EVENT_ROWS)),
        .spin = report->clear.spin,
        .piece = report->clear.spin ? names_find(spun_names, kind_names[report->clear.kind]) : 0,
        .combo = report->award.combo,
        .b2b_count = report->award.b2b_count,
        .b2b = report->award.b2b_count > 0,
        .all_clear = report->award.all_clear,
    };
}

/* Returns how many of the rows were queued. */
static int deliver(struct match *match, int sender, int victim, int rows)
{
    struct player *player = &match->roster.players[victim];
    player->spared += rows * (player->party.surprise == SURPRISE_SHIELD ? 100 : player->handicap);
    rows -= player->spared / 100;
    player->spared %= 100;

    const int mess = player->engine.house.mess;
    int hole = rng_below(&match->holes, FIELD_WIDTH);
    int queued = 0;
    while (queued < rows && engine_receive(&player->engine, 1, hole, sender) > 0) {
        queued++;
        if (mess > 0 && rng_below(&match->holes, 100) < mess) {
            hole = (hole + 1 + rng_below(&match->holes, FIELD_WIDTH - 1)) % FIELD_WIDTH;
        }
    }
    if (queued > 0) {
        seat_set_add(&match->roster.changed, victim);
        announce(
            match, sender,
            (struct event){.type = EVENT_ATTACK, .other = id_of(match, victim), .rows = queued});
    }
    return queued;
}

static void attack(struct match *match, int seat, int rows)
{
    const int victim =
        match->mode->battle ? targeting_fire(&match->roster, &match->targets, seat) : NO_SEAT;
    struct engine *engine = &match->roster.players[seat].engine;
    const int sent = victim == NO_SEAT ? 0 : deliver(match, seat, victim, rows);
    for (int other = 0; seat == match->roster.boss && other < seat;
         other++) { /* it hits everyone */
        if (other != victim && player_is_here(&match->roster.players[other])) {
            engine_account_extra(engine, deliver(match, seat, other, rows));
        }
    }
    engine_account_attack(engine, rows, sent);
}

static void notice(struct match *match, int seat)
{
    if (match->mode->battle) {
        targeting_notice(&match->roster, &match->targets, seat);
    }
}

/* Credits whoever buried a player, and announces that as an event of this type. */
static void credit_burial(struct match *match, int seat, enum event_type type)
{
    struct player *player = &match->roster.players[seat];
    const int by = player->forfeit && match->mode->party ? NO_SEAT : player->engine.last_sender;
    if (by != NO_SEAT) {
        match->roster.players[by].knockouts++;
        party_score_burial(&match->roster, by);
    }
    announce(match, seat,
             (struct event){.type = type, .other = id_of(match, by), .forfeit = player->forfeit});
}

static void knock_out(struct match *match, int seat)
{
    struct player *player = &match->roster.players[seat];
    credit_burial(match, seat, EVENT_OUT);
    player->target = NO_SEAT;
    notice(match, seat);
}

static bool is_duel(const struct match *match)
{
    return match->mode->battle && !match->mode->party &&
           match->roster.count == COUNT_OF(match->courses);
}

static void note_course(struct match *match, int seat)
{
    const struct engine *engine = match_engine(match, seat);
    if (is_duel(match)) {
        course_note(&match->courses[seat], match->tick, grid_height(&engine->board.grid),
                    scoring_saturate(engine->ledger.attack));
    }
}

static void follow_party(struct match *match, int seat, int lines)
{
    struct roster *roster = &match->roster;
    struct player *player = &roster->players[seat];
    if (player->party.wipes != player->engine.wipes) {
        player->party.wipes = player->engine.wipes;
        credit_burial(match, seat, EVENT_WIPE);
        player->engine.last_sender = NO_SEAT;
    }
    if (lines == 0 || seat == roster->boss || !player_in_play(player)) {
        return;
    }
    party_dig_out(roster, seat, match->mode->has_boss ? lines : 0);
    const int rows =
        match->setup.settings.surprises ? surprise_draw(roster, &match->surprises, seat) : 0;
    const int victim = rows > 0 ? party_leading_rival(roster, seat) : NO_SEAT;
    if (victim != NO_SEAT) {
        engine_account_extra(&player->engine, deliver(match, seat, victim, rows));
    }
}

/* Passes on what an engine did, which was playing until then. */
static void follow_up(struct match *match, int seat, const struct engine_report *report)
{
    struct player *player = &match->roster.players[seat];
    const enum engine_state state = player->engine.state;
    seat_set_add(&match->roster.changed, seat);
    if (report->clear.lines > 0 || report->clear.spin != SPIN_NONE) {
        announce(match, seat, clear_event(report));
    }
    for (int i = 0; i < report->award.attack_count; i++) {
        if (report->surpluses[i] > 0) {
            attack(match, seat, report->surpluses[i]);
        }
    }
    if (report->has_locked || report->risen > 0) {
        note_course(match, seat);
    }
    if (report->risen > 0) {
        announce(match, seat, (struct event){.type = EVENT_GARBAGE, .rows = report->risen});
    }
    if (report->has_locked && match->mode->battle) {
        party_score_lock(&match->roster, seat, report);
    }
    if (match->mode->party) {
        follow_party(match, seat, report->clear.lines);
    }
    if (player->undo.count > 0 && undo_follow(&player->undo, &player->engine)) {
        announce(match, seat, (struct event){.type = EVENT_WIPE});
    }
    if (state == ENGINE_OUT) {
        knock_out(match, seat);
    }
    match->unsettled |= state != ENGINE_PLAYING;
}

static void conclude(struct match *match, enum end_reason reason)
{
    match->over = true;
    match->reason = reason;
    ranking_conclude(&match->roster, match->mode, reason);
    for (int seat = 0; seat < match->roster.count; seat++) {
        note_course(match, seat);
    }
}

/* Folds a command that had an effect into the history. Only the fields that it used count. */
static bool record(struct match *match, struct command command, int64_t detail, int64_t other)
{
    const int seat = command.type == COMMAND_ABORT ? NO_SEAT : command.seat;
    match->history = DIGEST(match->history, match->tick, command.type, seat, detail, other);
    return true;
}

/* For COMMAND_ACTION and COMMAND_LATE. */
static bool apply_action(struct match *match, struct command command)
{
    struct engine_report report = {0};
    struct engine *engine = &match->roster.players[command.seat].engine;
    const struct tally before = engine->tally;
    const bool late = command.type == COMMAND_LATE;
    if (!command.repeat) {
        tally_press(&engine->tally, command.action);
    }
    if (late ? !engine_act_late(engine, command.action, command.ago, &report)
             : !engine_act(engine, command.action, &report)) {
        engine->tally = before;
        return false;
    }
    follow_up(match, command.seat, &report);
    return record(match, command, command.action, late ? command.ago : 0);
}

static bool apply_target(struct match *match, struct command command)
{
    return match->mode->battle && (unsigned)command.mode < TARGET_MODE_COUNT &&
           targeting_set_mode(&match->roster, &match->targets, command.seat, command.mode,
                              command.chosen) &&
           record(match, command, command.mode, match->roster.players[command.seat].chosen);
}

static bool apply_presence(struct match *match, struct command command)
{
    struct player *player = &match->roster.players[command.seat];
    const bool away = command.type == COMMAND_AWAY;
    if (player->away == away) {
        return false;
    }
    player->away = away;
    notice(match, command.seat);
    return record(match, command, 0, 0);
}

static bool apply_forfeit(struct match *match, struct command command)
{
    struct player *player = &match->roster.players[command.seat];
    player->forfeit = true;
    engine_stop(&player->engine, ENGINE_OUT);
    follow_up(match, command.seat, &(struct engine_report){0});
    return record(match, command, 0, 0);
}

static bool apply_undo(struct match *match, struct command command)
{
    struct player *player = &match->roster.players[command.seat];
    if (!undo_take(&player->undo, &player->engine)) {
        return false;
    }
    seat_set_add(&match->roster.changed, command.seat);
    return record(match, command, 0, 0);
}

bool match_apply(struct match *match, struct command command)
{
    if (command.type == COMMAND_ABORT && !match->over) {
        conclude(match, END_ABORTED);
        return record(match, command, 0, 0);
    }
    if (!match_in_play(match, command.seat)) {
        return false;
    }
    switch (command.type) {
    case COMMAND_ACTION:
    case COMMAND_LATE:
        return apply_action(match, command);
    case COMMAND_MISS: /* not recorded, so that a reader who skips it reaches the same checksum */
        tally_press(&match->roster.players[command.seat].engine.tally, command.action);
        return true;
    case COMMAND_WAIT:
        return engine_wait(&match->roster.players[command.seat].engine) &&
               record(match, command, 0, 0);
    case COMMAND_TARGET:
        return apply_target(match, command);
    case COMMAND_AWAY:
    case COMMAND_BACK:
        return apply_presence(match, command);
    case COMMAND_UNDO:
        return apply_undo(match, command);
    case COMMAND_FORFEIT:
        return apply_forfeit(match, command);
    default:
        return false;
    }
}

static void step_engines(struct match *match)
{
    struct engine_report report = {0};
    for (int seat = 0; seat < match->roster.count; seat++) {
        struct player *player = &match->roster.players[seat];
        if (player_in_play(player) && engine_step(&player->engine, &report)) {
            follow_up(match, seat, &report);
            report = (struct engine_report){0};
        }
    }
}

static bool sudden_death_strikes(const struct match *match)
{
    const int32_t first = settings_sudden_death_tick(&match->setup.settings);
    return first > 0 && match->tick >= first && (match->tick - first) % SUDDEN_DEATH_TICKS == 0;
}

static void raise_solid_rows(struct match *match)
{
    for (int seat = 0; seat < match->roster.count; seat++) {
        if (match_in_play(match, seat)) {
            struct engine_report report = {0};
            engine_raise_solid(&match->roster.players[seat].engine, &report);
            follow_up(match, seat, &report);
        }
    }
}

static void pass_second(struct match *match)
{
    targeting_refresh(&match->roster, &match->targets);
    party_pass_second(&match->roster, &match->setup);
    if (match->mode->party) {
        party_tally(&match->roster);
        surprise_pass_second(&match->roster);
    }
}

void match_step(struct match *match)
{
    if (match->over) {
        return;
    }
    match->tick++;
    step_engines(match);
    if (sudden_death_strikes(match)) {
        raise_solid_rows(match);
    }
    if (match->mode->battle && match->tick % TICKS_PER_SECOND == 0) {
        pass_second(match);
    }
    match->unsettled |= match->mode->has_boss;
    enum end_reason reason = END_ABORTED;
    if (match->unsettled && ranking_settle(&match->roster, match->mode, &reason)) {
        conclude(match, reason);
    } else if (match->tick == INT32_MAX) {
        conclude(match, END_ABORTED);
    }
    match->unsettled = false;
}

int32_t match_tick(const struct match *match)
{
    return match->tick;
}

bool match_is_over(const struct match *match)
{
    return match->over;
}

bool match_in_play(const struct match *match, int seat)
{
    return seat >= 0 && seat < match->roster.count && player_in_play(&match->roster.players[seat]);
}

int32_t match_count_in_play(const struct match *match)
{
    int32_t count = 0;
    for (int seat = 0; seat < match->roster.count; seat++) {
        count += player_in_play(&match->roster.players[seat]);
    }
    return count;
}

const struct engine *match_engine(const struct match *match, int seat)
{
    assert(seat >= 0 && seat < match->roster.count);
    return &match->roster.players[seat].engine;
}

int match_target(const struct match *match, int seat)
{
    return match_in_play(match, seat) ? match->roster.players[seat].target : NO_SEAT;
}

void match_take_up(struct match *match, int seat, struct streak streak, int pending)
{
    struct player *player = &match->roster.players[seat];
    engine_take_up(&player->engine, streak, pending, rng_below(&match->holes, FIELD_WIDTH));
    undo_free(&player->undo);
    undo_follow(&player->undo, &player->engine);
}

void match_watch_locks(struct match *match, int seat, struct lock_watcher *watcher)
{
    assert(seat >= 0 && seat < match->roster.count);
    match->roster.players[seat].engine.watcher = watcher;
}

int32_t match_last_self_lock(const struct match *match, int seat)
{
    return match_engine(match, seat)->last_self_lock;
}

void match_view(const struct match *match, int seat, struct view *view)
{
    engine_view(match_engine(match, seat), view);
    const struct player *player = &match->roster.players[seat];
    view->knockouts = player->knockouts;
    view->place = player->place;
    view->target = player_in_play(player) ? id_of(match, player->target) : 0;
    view->target_mode = player->target_mode;
    view->help = player->party.worth > WORTH_USUAL ? player->party.worth : 0;
    if (match->mode->party) {
        const struct party_player *party = &player->party;
        view->score = party_points(party);
        view->team_score = party->team_points;
        view->surprise = player_in_play(player) ? party->surprise : SURPRISE_NONE;
        view->rescuer = party->rescued_seconds > 0 ? id_of(match, party->rescuer) : 0;
    }
    if (seat == match->roster.boss) {
        view->health = match->roster.health;
        view->health_max = match->roster.health_max;
    }
}

struct seat_set match_take_changes(struct match *match)
{
    const struct seat_set changed = match->roster.changed;
    match->roster.changed = (struct seat_set){{0}};
    return changed;
}

const struct event *match_take_events(struct match *match, int *count)
{
    *count = match->event_count;
    match->event_count = 0;
    return match->events;
}

enum end_reason match_ranking(const struct match *match, struct placing *ranking)
{
    assert(match->over);
    ranking_list(&match->roster, match->seats, ranking);
    for (int i = 0; is_duel(match) && i < match->roster.count; i++) {
        const struct course *course =
            &match->courses[setup_find_seat(&match->setup, ranking[i].id)];
        ranking[i].heights = course->heights;
        ranking[i].attacks = course->attacks;
        ranking[i].height_count = ranking[i].attack_count = course->last + 1;
    }
    return match->reason;
}

uint64_t match_checksum(const struct match *match)
{
    uint64_t digest = setup_digest(&match->setup, match->history);
    digest = digest_add(digest_add(digest, match->holes.state), match->targets.state);
    for (int seat = 0; seat < match->roster.count; seat++) {
        const struct player *player = &match->roster.players[seat];
        digest = DIGEST(engine_digest(&player->engine, digest), player->target_mode, player->chosen,
                        player->target, player->spared, player->knockouts, player->place,
                        player->away, player->forfeit, player->won);
        if (match->mode->party) {
            digest = DIGEST(digest, player->party.hundredths, player->party.surprises,
                            match->roster.health);
        }
    }
    return rng_mix(DIGEST(digest, match->tick, match->over, match->reason));
}
