#include "server/tournament/referee.h"

#include "server/room/flow.h"
#include "server/room/round.h"

static struct step award(const struct match_room *match, enum step_type type, int side)
{
    return (struct step){.type = type,
                         .match = match->tournament_match.id,
                         .side = SOME(side),
                         .name = match->players[side]->name,
                         .other = match->players[!side]->name};
}

bool referee_hear_result(struct match_room *match, const struct result *result, struct step *step)
{
    const bool is_won = result->winner_count == 1;
    const int first = match->players[1]->id == result->ranking[0].id;
    match->draws = is_won ? 0 : match->draws + 1;
    *step = award(match, is_won ? STEP_WIN : STEP_REPORT, first);
    step->replay = result->replay;
    return is_won || match->draws >= DRAWS_MAX;
}

/* Without gravity, a round whose players have walked away would last for ever. */
static void time_round(struct match_room *match, int32_t elapsed_ms)
{
    struct round *round = match->room->round;
    bool awaits_keys = false;
    for (int side = 0; side < 2; side++) {
        const struct person *player = match->players[side];
        awaits_keys |= !person_is_bot(player) && member_is_in_play(player->member);
    }
    match->idle_ms = awaits_keys && !round->had_input ? match->idle_ms + elapsed_ms : 0;
    round->had_input = false;
    if (match->idle_ms > IDLE_ROUND_MS && match->room->ending == ENDING_NONE) {
        match->idle_ms = 0;
        round->called_off = PHRASE(called_off_idle);
        flow_abort(match->room, 0);
    }
}

enum attendance {
    GONE,
    ELSEWHERE,
    SEATED,
    READY,
};

static enum attendance attendance_of(const struct match_room *match, int side)
{
    const struct member *member = match->players[side]->member;
    if (!person_is_present(match->players[side])) {
        return GONE;
    }
    if (!member || member->room != match->room || member->role != ROLE_PLAYER) {
        return ELSEWHERE;
    }
    return member->ready ? READY : SEATED;
}

bool referee_pass_time(struct match_room *match, const struct contest_terms *terms,
                       int32_t elapsed_ms, struct step *step)
{
    struct tournament_match *tournament_match = &match->tournament_match;
    const int64_t age = match->room->rooms->clock->now - match->opened_at;
    elapsed_ms = age < elapsed_ms ? (int32_t)age : elapsed_ms;
    const struct person *absent = match->players[match->players[1]->shut_out];
    const char *excused = absent->shut_out ? absent->name : NULL;
    if (excused != tournament_match->shut_out) {
        tournament_match->shut_out = excused;
        room_changed(match->room);
    }
    if (match->room->round || excused) {
        tournament_match->no_show_ms = terms->no_show * 1000;
    }
    if (match->room->round) {
        time_round(match, elapsed_ms);
        return false;
    }
    if (!room_awaits_players(match->room)) {
        return false;
    }
    tournament_match->no_show_ms = max_int(0, tournament_match->no_show_ms - elapsed_ms);
    if (tournament_match->no_show_ms > 0) {
        return false;
    }
    const int winner = attendance_of(match, 1) > attendance_of(match, 0);
    *step = award(match, STEP_NO_SHOW, winner);
    step->attended = attendance_of(match, winner) == READY;
    log_note(match->room->rooms->log, "room %s: the wait is over, and %s goes on",
             match->room->name, step->name);
    return true;
}
