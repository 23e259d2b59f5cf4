#include "server/requests/handlers.h"

#include "common/name.h"
#include "common/util/text.h"
#include "server/records/past_events.h"
#include "server/requests/receipts.h"
#include "server/room/flow.h"
#include "server/room/round.h"
#include "server/tournament/seeding.h"

static void propose(const struct call *call, const struct step *step)
{
    tournament_runner_propose(call->services->runner, step, NULL, call->peer);
}

static const struct contest *contest_of(const struct call *call)
{
    return &call->services->runner->contest;
}

void handle_get_tournament(const struct call *call)
{
    if (call->request->get_tournament.key) {
        call_ask_for_past_tournament(call);
        return;
    }
    const struct buffer *line =
        tournament_update_read(&call->services->runner->update, call->person);
    buffer_append(peer_output(call->peer), line->bytes, line->length);
}

/* Without what does not apply to the format. */
static struct tournament_rules rules_asked(const struct request *request)
{
    const enum tournament_format format = request->tournament_create.format;
    const bool has_groups = format == FORMAT_GROUPS;
    return (struct tournament_rules){
        .format = format,
        .bronze = request->tournament_create.bronze && (format == FORMAT_SINGLE || has_groups),
        .final_first_to = request->tournament_create.final_first_to,
        .rounds = format == FORMAT_SWISS ? request->tournament_create.rounds : 0,
        .groups = has_groups ? request->tournament_create.groups : 0,
        .advance = has_groups ? request->tournament_create.advance : 0,
    };
}

void handle_tournament_create(const struct call *call)
{
    const struct request *request = call->request;
    const int32_t minutes = request->tournament_create.minutes;
    const int32_t no_show = request->tournament_create.no_show;
    struct step step = {
        .type = STEP_CREATE,
        .name = request->tournament_create.name,
        .create = {.key = secret_number(),
                   .rules = rules_asked(request),
                   .settings = settings_default(),
                   .minutes = minutes ? minutes : ARENA_MINUTES_DEFAULT,
                   .no_show = no_show ? no_show : NO_SHOW_SECONDS_DEFAULT},
    };
    settings_apply(&step.create.settings, &request->tournament_create.settings);
    step.create.settings.max_players = 2;
    step.create.settings.teams = 0;
    struct failure why;
    if (!name_check(step.name, TOURNAMENT_NAME_COLUMNS_MAX, &why)) {
        *call->refusal = PHRASE(bad_name, ENGLISH(why.text));
    } else if (call_accepts_settings(call, &step.create.settings)) {
        propose(call, &step);
    }
}

static struct step entry_of(const struct person *person)
{
    struct step step = {.type = STEP_ENTER, .name = person->name, .enter.key = person->key};
    step.enter.level = person->bot.level;
    return step;
}

void handle_tournament_enter(const struct call *call)
{
    if (!call->request->tournament_enter.entered) {
        const struct member *member = call->person->member;
        if (member_is_in_play(member) && member->room->tournament_match) {
            member->room->round->called_off = PHRASE(called_off_by, call->person->name);
            flow_abort(member->room, call->person->id); /* which is rated as their loss */
        }
        propose(call, &(struct step){.type = STEP_WITHDRAW, .name = call->person->name});
    } else if (call->person->key.identity.proof == PROOF_NONE) {
        *call->refusal = PHRASE(entry_needs_identity);
    } else {
        const struct step step = entry_of(call->person);
        tournament_runner_propose(call->services->runner, &step, call->person, call->peer);
    }
}

void handle_tournament_add_bots(const struct call *call)
{
    const struct contest *contest = contest_of(call);
    const struct bot bot = {.level = call->request->tournament_add_bots.level};
    const int32_t count = call->request->tournament_add_bots.count;
    const int32_t places = ENTRANTS_MAX - contest->entrant_count;
    const bool allowed =
        contest_allows(contest, &(struct step){.type = STEP_ENTER, .enter.level = bot.level},
                       call->refusal) &&
        (count <= places || REFUSE(call->refusal, too_few_places, contest->name, NUMBER(places)));
    for (int32_t left = count; allowed && left > 0; left--) {
        struct person *person = person_create_bot(
            call->services->people, bot_name(bot.level, call->services->people->last_id).text, bot);
        const struct step step = entry_of(person);
        tournament_runner_propose(call->services->runner, &step, person,
                                  left == 1 ? call->peer : NULL);
    }
}

/* A step's names are read back from the journal's line, so they must be fit for it. */
static void propose_about(const struct call *call, struct step step, const char *name)
{
    char safe[NAME_BYTES_MAX + 1];
    text_copy_safe(safe, sizeof safe, name);
    step.name = safe;
    propose(call, &step);
}

void handle_tournament_remove(const struct call *call)
{
    propose_about(call, (struct step){.type = STEP_WITHDRAW},
                  call->request->tournament_remove.name);
}

void handle_tournament_start(const struct call *call)
{
    const struct contest *contest = contest_of(call);
    const struct request *request = call->request;
    const struct seed_order order = {request->tournament_start.seeds,
                                     request->tournament_start.seed_count,
                                     request->tournament_start.seeding};
    const struct person *seeds[ENTRANTS_MAX];
    if (!seeding_order(contest, call->services->archive, order, seeds, call->refusal)) {
        return;
    }
    const char *names[ENTRANTS_MAX];
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        names[i] = seeds[i]->name;
    }
    propose(call, &(struct step){.type = STEP_START, .start = {names, contest->entrant_count}});
}

void handle_tournament_entries(const struct call *call)
{
    propose(call, &(struct step){.type = STEP_ENTRIES,
                                 .closed = call->request->tournament_entries.closed});
}

static void send_consequences(const struct call *call, const struct step *report)
{
    const struct contest *contest = contest_of(call);
    const int32_t winner = contest_find(contest, report->name);
    const struct consequences after = tournament_preview(contest->bracket, report->match, winner);
    struct match_info undone[COUNT_OF(after.undone)];
    char stages[COUNT_OF(after.undone)][STAGE_SIZE];
    for (int32_t i = 0; i < after.undone_count; i++) {
        undone[i] = tournament_update_describe_match(
            &call->services->runner->matches,
            tournament_find_pairing(contest->bracket, after.undone[i]), stages[i]);
    }
    peer_send(call->peer,
              &(struct reply){
                  .type = REPLY_CONSEQUENCES,
                  .consequences = {report->match, contest->entrants[winner].person->name, undone,
                                   after.undone_count, contest_name(contest, after.champion)}});
}

/* As things stand, or NULL. */
static const char *opponent_in(const struct contest *contest, const struct step *report)
{
    const struct pairing *match =
        contest->bracket ? tournament_find_pairing(contest->bracket, report->match) : NULL;
    const int32_t winner = contest_find(contest, report->name);
    const struct person *opponent =
        match ? contest_person(contest, contest_opponent(match, winner)) : NULL;
    return opponent ? opponent->name : NULL;
}

void handle_tournament_report(const struct call *call)
{
    struct step report = {.type = STEP_REPORT,
                          .match = call->request->tournament_report.match,
                          .name = call->request->tournament_report.winner,
                          .attended = true};
    report.other = opponent_in(contest_of(call), &report);
    if (!call->request->tournament_report.preview) {
        propose_about(call, report, report.name);
    } else if (contest_allows(contest_of(call), &report, call->refusal)) {
        send_consequences(call, &report);
    }
}

void handle_tournament_forfeit(const struct call *call)
{
    const struct step step =
        contest_forfeit_step(contest_of(call), call->request->tournament_report.match);
    if (contest_allows(contest_of(call), &step, call->refusal)) {
        propose(call, &step);
    }
}

void handle_tournament_cancel(const struct call *call)
{
    propose(call, &(struct step){.type = STEP_CANCEL});
}

void handle_new_season(const struct call *call)
{
    struct failure why;
    if (name_check(call->request->new_season.name, TOURNAMENT_NAME_COLUMNS_MAX, &why)) {
        past_events_begin_season(call->services->archive, call->request->new_season.name);
        person_notify(call->person, PHRASE(season_begun, call->request->new_season.name));
        receipts_add(call->services, call->peer);
    } else {
        *call->refusal = PHRASE(bad_name, ENGLISH(why.text));
    }
}
