#include "server/requests/handlers.h"

#include "common/game/engine.h"
#include "protocol/fumen/fumen_start.h"
#include "server/replays/replay_fumen.h"
#include "server/room/hint.h"
#include "server/room/playback.h"
#include "server/room/puzzles.h"
#include "server/room/round.h"
#include "server/room/side_board.h"
#include <string.h>

static bool is_practising(const struct call *call)
{
    return (mode_table[call->room->settings.mode].practice ||
            REFUSE(call->refusal, practice_only)) &&
           (member_is_in_play(call->member) || REFUSE(call->refusal, no_board));
}

void handle_undo(const struct call *call)
{
    const struct command undo = {.type = COMMAND_UNDO};
    if (is_practising(call) && !round_command(call->room->round, call->member, undo)) {
        *call->refusal = match_engine(call->room->round->match, call->member->seat)->pieces > 0
                             ? PHRASE(undo_limit, NUMBER(UNDO_MAX))
                             : PHRASE(nothing_to_undo);
    }
}

void handle_hint(const struct call *call)
{
    if (is_practising(call)) {
        hint_ask(call->member, call->room->round->match, call->request->hint.goal,
                 call->room->puzzles ? puzzles_take_hint(call->room) : NULL);
    }
}

/* It plays the whole replay through in one go, so where people play, it is done off the loop. */
static void send_placements(const struct call *call, int seat)
{
    const struct playback *playback = call->room->playback;
    struct failure why;
    if (!playback) {
        *call->refusal = PHRASE(placements_need_replay);
        return;
    }
    peer_charge(call->peer, SURCHARGE_MAX);
    if (playback->file[0]) {
        struct query query = {.type = QUERY_PLACEMENTS, .offset = seat};
        memcpy(query.name, playback->file, sizeof query.name);
        call_ask_archive(call, &query);
    } else if (!replay_fumen_reply(&playback->index->replay, seat, peer_output(call->peer), &why)) {
        *call->refusal = PHRASE(unavailable, why.text);
    }
}

void handle_get_fumen(const struct call *call)
{
    const struct round *round = call->room->round;
    if (!round) {
        *call->refusal = PHRASE(no_round);
        return;
    }
    const struct setup *setup = match_setup(round->match);
    const int32_t id = call->request->get_fumen.id;
    const int seat = id ? setup_find_seat(setup, id) : max_int(call->member->seat, 0);
    if (seat < 0) {
        *call->refusal = PHRASE(not_in_round);
        return;
    }
    if (call->request->get_fumen.placements) {
        send_placements(call, seat);
        return;
    }
    struct view view;
    struct buffer text = {0};
    match_view(round->match, seat, &view);
    fumen_start_write_view(&view, &text);
    peer_send(call->peer, &(struct reply){.type = REPLY_FUMEN,
                                          .fumen = {setup->seats[seat].id, text.bytes,
                                                    view_height(&view) > FUMEN_ROWS}});
    buffer_free(&text);
}

void handle_play_on(const struct call *call)
{
    side_board_play_on(call->services->side_rooms, call->person, call->refusal);
}
