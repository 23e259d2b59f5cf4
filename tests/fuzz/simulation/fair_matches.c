/* Every win in a tournament was played against that opponent, or awarded for a reason. Nobody is
 * withdrawn without one either. */
#include <string.h>

#include "tests/fuzz/simulation/logbook.h"

enum {
    MEETINGS_MAX = 1024,
    IDS_MAX = 256,
};

/* Two who have been called to a match. */
struct meeting {
    int32_t id;
    int names[2];
    int64_t since;
    bool is_open, timed_out;
};

static struct meeting meetings[MEETINGS_MAX];
static int meeting_count;
static uint8_t rounds_won[NAMES_MAX][NAMES_MAX], rounds_drawn[NAMES_MAX][NAMES_MAX];
static bool reported[IDS_MAX][NAMES_MAX];
static bool forfeited[IDS_MAX];
static bool asked_out[NAMES_MAX];
static int time_outs[NAMES_MAX];

/* Those who were in the tournament, at the last word of it. */
static bool entered[NAMES_MAX];
static char last_tournament[NAME_BYTES_MAX + 1];

void fair_matches_note_round(const struct result *result)
{
    const int first = logbook_name(result->ranking[0].name);
    const int second = logbook_name(result->ranking[1].name);
    if (result->winner_count == 1) {
        rounds_won[first][second]++;
    } else if (result->reason != END_ABORTED) {
        rounds_drawn[first][second]++;
        rounds_drawn[second][first]++;
    }
}

/* A correction may follow so soon that the host never hears of the forfeit itself. */
static void note_forfeit(int32_t id)
{
    for (const struct meeting *it = meetings; it < meetings + meeting_count; it++) {
        if (it->id == id && it->is_open) {
            asked_out[it->names[0]] = asked_out[it->names[1]] = true;
        }
    }
}

static void sent(int guest, const struct request *request)
{
    const bool has_rights = logbook.visitors[guest].is_organiser;
    if (request->type == REQUEST_TOURNAMENT_REPORT && has_rights &&
        !request->tournament_report.preview) {
        reported[(uint32_t)request->tournament_report.match % IDS_MAX]
                [logbook_name(request->tournament_report.winner)] = true;
    } else if (request->type == REQUEST_TOURNAMENT_FORFEIT && has_rights) {
        forfeited[(uint32_t)request->tournament_report.match % IDS_MAX] = true;
        note_forfeit(request->tournament_report.match);
    } else if (request->type == REQUEST_TOURNAMENT_REMOVE && has_rights) {
        asked_out[logbook_name(request->tournament_remove.name)] = true;
    } else if (request->type == REQUEST_TOURNAMENT_ENTER && !request->tournament_enter.entered &&
               logbook_name_of(guest) >= 0) {
        asked_out[logbook_name_of(guest)] = true;
    }
}

static struct meeting *meeting_of(const struct match_info *match)
{
    const int names[2] = {logbook_name(match->players[0]), logbook_name(match->players[1])};
    for (struct meeting *known = meetings; known < meetings + meeting_count; known++) {
        if (known->id == match->id && memcmp(known->names, names, sizeof names) == 0) {
            return known;
        }
    }
    FUZZ_REQUIRE(meeting_count < MEETINGS_MAX, "the logbook is out of matches");
    meetings[meeting_count] = (struct meeting){.id = match->id, .names = {names[0], names[1]}};
    return &meetings[meeting_count++];
}

static void time_meetings(const struct tournament_info *tournament)
{
    const int64_t now = logbook.earlier_ms + logbook.stage.server.clock.now;
    bool is_open[MEETINGS_MAX] = {0};
    for (int i = 0; i < tournament->match_count; i++) {
        if (tournament->matches[i].room && !tournament->matches[i].winner) {
            is_open[meeting_of(&tournament->matches[i]) - meetings] = true;
        }
    }
    for (int i = 0; i < meeting_count; i++) {
        struct meeting *meeting = &meetings[i];
        if (meeting->is_open && !is_open[i] && now - meeting->since >= NO_SHOW_SECONDS * 1000) {
            meeting->timed_out = true;
            time_outs[meeting->names[0]]++;
            time_outs[meeting->names[1]]++;
        }
        meeting->since = meeting->is_open ? meeting->since : now;
        meeting->is_open = is_open[i];
    }
}

static bool may_be_out(int name)
{
    return asked_out[name] || just_bans_cover(name) || time_outs[name] >= 2;
}

static void check_entrants(const struct tournament_info *tournament, const char *line)
{
    bool listed[NAMES_MAX] = {0};
    for (int i = 0; i < tournament->entrant_count; i++) {
        const int name = logbook_name(tournament->entrants[i].name);
        listed[name] = !tournament->entrants[i].withdrawn;
        FUZZ_REQUIRE(listed[name] || may_be_out(name), "an entrant is withdrawn for nothing: %s",
                     line);
    }
    for (int name = 0; name < NAMES_MAX && strcmp(last_tournament, tournament->name) == 0; name++) {
        FUZZ_REQUIRE(!entered[name] || listed[name] || may_be_out(name),
                     "an entrant is withdrawn for nothing: %s", line);
    }
    memcpy(entered, listed, sizeof entered);
    strncpy(last_tournament, tournament->name, sizeof last_tournament - 1);
}

static void check_result(const struct match_info *match, const char *line)
{
    const struct meeting *meeting = meeting_of(match);
    const int side = logbook_name(match->winner) == meeting->names[1];
    const int winner = meeting->names[side];
    const int loser = meeting->names[!side];
    const bool has_reason = reported[match->id % IDS_MAX][winner] || may_be_out(loser) ||
                            meeting->timed_out || rounds_drawn[winner][loser] >= 3;
    FUZZ_REQUIRE(match->awarded ? has_reason : match->wins[side] == match->first_to,
                 "a match is given for nothing: %d in %s", match->id, line);
}

static void check_matches(const struct tournament_info *tournament, const char *line)
{
    uint8_t claimed[NAMES_MAX][NAMES_MAX] = {0};
    for (const struct match_info *match = tournament->matches;
         match < tournament->matches + tournament->match_count; match++) {
        if (match->winner) {
            check_result(match, line);
        }
        FUZZ_REQUIRE(match->award != AWARD_DOUBLE_FORFEIT || forfeited[match->id % IDS_MAX],
                     "both lose for nothing: match %d in %s", match->id, line);
        for (int side = 0; side < 2 && match->award == AWARD_DOUBLE_FORFEIT && match->column;
             side++) {
            asked_out[logbook_name(match->players[side])] = true;
        }
        /* A correction swaps the score, so an awarded match's says nothing of the play. */
        for (int side = 0; side < 2 && !match->awarded; side++) {
            if (match->wins[side] > 0) {
                const int winner = logbook_name(match->players[side]);
                const int loser = logbook_name(match->players[!side]);
                claimed[winner][loser] += match->wins[side];
                FUZZ_REQUIRE(claimed[winner][loser] <= rounds_won[winner][loser],
                             "a win was not played against that opponent: match %d in %s",
                             match->id, line);
            }
        }
    }
}

static void heard(int guest, const struct reply *reply, const char *line)
{
    if (guest == HOST && reply->type == REPLY_TOURNAMENT) {
        time_meetings(&reply->tournament);
        check_matches(&reply->tournament, line);
        check_entrants(&reply->tournament, line);
    }
}

/* What a restart may lose is for lasting_tournament.c to say. */
static void stopped(bool killed)
{
    (void)killed;
    memset(entered, 0, sizeof entered);
}

const struct invariant fair_matches = {.sent = sent, .heard = heard, .stopped = stopped};
