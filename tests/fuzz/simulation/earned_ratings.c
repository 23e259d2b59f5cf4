/* A rating changes only by a round that its player finished or chose to leave. One that was
 * announced survives anything, and a plain round survives a stop unless the organiser was told.
 * The first standings of each run are held against the rounds before it. */
#include "common/util/hash.h"
#include "tests/fuzz/simulation/logbook.h"
#include "tests/fuzz/support/stand_ins.h"
#include <string.h>

/* Counts of rated rounds. */
static struct account {
    int earned;    /* the most that there can be */
    int announced; /* and the least */
    int owed;      /* the least, if nothing went wrong */
    int64_t left_at;
    bool removed;
    uint64_t last_heard;
} accounts[NAMES_MAX];

static int64_t aborted_at;
static bool abort_may_wait; /* behind an earlier request that needs the disk */
static bool is_due, all_is_owed;
static bool has_renamed[STAGE_GUESTS]; /* so a rating that they hear of may be an earlier name's */

static bool is_plain(const struct setup *setup, const struct result *result)
{
    bool plain = result->reason == END_LAST_STANDING && setup->settings.gravity &&
                 !setup->settings.seed[0] && !settings_have_house_rules(&setup->settings);
    for (int i = 0; i < setup->seat_count; i++) {
        plain &= !setup->seats[i].bot && !setup->seats[i].handicap && !result->ranking[i].forfeit;
    }
    return plain;
}

void earned_ratings_note_round(const struct setup *setup, const struct result *result,
                               int64_t began)
{
    bool was_played = result->winner_count > 0;
    for (int i = 0; i < result->ranking_count; i++) {
        was_played |= result->ranking[i].figures.keys > 0;
    }
    if (setup->settings.mode != MODE_VERSUS || setup->settings.help || !was_played ||
        (result->reason == END_ABORTED && aborted_at < began && !abort_may_wait)) {
        return;
    }
    for (int i = 0; i < result->ranking_count; i++) {
        struct account *account = &accounts[logbook_name(result->ranking[i].name)];
        account->earned += !result->ranking[i].forfeit || account->left_at >= began;
        account->owed += is_plain(setup, result);
    }
}

static void cut(int guest)
{
    if (logbook_name_of(guest) >= 0) {
        accounts[logbook_name_of(guest)].left_at = logbook.cue;
    }
}

static void sent(int guest, const struct request *request)
{
    if (request->type == REQUEST_LEAVE || request->type == REQUEST_JOIN) {
        cut(guest);
    } else if (request->type == REQUEST_ABORT ||
               (request->type == REQUEST_TOURNAMENT_ENTER && !request->tournament_enter.entered)) {
        aborted_at = logbook.cue;
        abort_may_wait = stand_ins_have_jobs();
    } else if (request->type == REQUEST_REMOVE_NAME && logbook.visitors[guest].is_organiser) {
        accounts[logbook_name(request->remove_name.name)].removed = true;
    } else if (request->type == REQUEST_RENAME_MEMBER || request->type == REQUEST_MERGE_MEMBERS) {
        struct account *from = &accounts[logbook_name(request->move_member.name)];
        accounts[logbook_name(request->move_member.to)].earned += from->earned;
        from->removed = true;
    }
}

static void audit(const struct reply *reply, const char *line)
{
    int stored[NAMES_MAX] = {0};
    for (int i = 0; i < reply->standings.player_count; i++) {
        stored[logbook_name(reply->standings.players[i].name)] +=
            reply->standings.players[i].rounds;
    }
    for (int name = 0; name < NAMES_MAX; name++) {
        const struct account *account = &accounts[name];
        FUZZ_REQUIRE(stored[name] <= account->earned,
                     "a round that was neither finished nor left is rated: %s", line);
        FUZZ_REQUIRE(stored[name] >= account->announced || account->removed,
                     "an announced rating is lost: %s", line);
        FUZZ_REQUIRE(stored[name] >= account->owed || account->removed || !all_is_owed,
                     "a rating is lost, and nobody was told: %s", line);
        accounts[name] = (struct account){stored[name], stored[name], stored[name], 0, false};
    }
}

static void heard(int guest, const struct reply *reply, const char *line)
{
    if (abort_may_wait) {
        aborted_at = logbook.cue;
        abort_may_wait = stand_ins_have_jobs();
    }
    if (reply->type == REPLY_ERROR && reply->error.fatal && reply->error.code == ERROR_TIMEOUT) {
        cut(guest);
    } else if (reply->type == REPLY_STANDINGS && guest == HOST && is_due) {
        is_due = false;
        audit(reply, line);
    }
    has_renamed[guest] |= reply->type == REPLY_RENAMED;
    for (int i = 0; reply->type == REPLY_RATINGS && !has_renamed[guest] && i < reply->ratings.count;
         i++) {
        if (reply->ratings.players[i].id == logbook.stage.guests[guest].model.self) {
            /* Somebody who comes back may be sent the same line again. */
            struct account *account = &accounts[logbook_name_of(guest)];
            account->announced += account->last_heard != hash_text(HASH_START, line);
            account->last_heard = hash_text(HASH_START, line);
        }
    }
}

static void stopped(bool killed)
{
    is_due = true;
    memset(has_renamed, 0, sizeof has_renamed);
    all_is_owed = !killed && !logbook.database_in_doubt;
}

const struct invariant earned_ratings = {
    .sent = sent, .heard = heard, .cut = cut, .stopped = stopped};
