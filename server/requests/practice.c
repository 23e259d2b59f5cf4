#include "server/requests/handlers.h"

#include "common/game/engine.h"
#include "protocol/fumen/fumen_start.h"
#include "server/replays/replay_fumen.h"
#include "server/room/hint.h"
#include "server/room/playback.h"
#include "server/room/round.h"

bool call_check_start(const struct call *call, const struct settings *settings)
{
    const bool has_room = engine_can_start(settings);
    if (!has_room) {
        peer_refuse(call->peer, ERROR_BAD_FIELD,
                    "the board has no room for a piece: its stack covers where pieces appear");
    }
    return has_room;
}

static bool is_practising(const struct call *call)
{
    const struct round *round = call->room->round;
    const char *refusal = NULL;
    if (!mode_table[call->room->settings.mode].practice) {
        refusal = "that is for practice only";
    } else if (!round || !match_in_play(round->match, call->member->seat)) {
        refusal = "you have no board in play";
    }
    if (refusal) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "%s: %s", request_type_name(call->request->type),
                    refusal);
    }
    return !refusal;
}

void handle_undo(const struct call *call)
{
    const struct command undo = {.type = COMMAND_UNDO};
    if (is_practising(call) && !round_command(call->room->round, call->member, undo)) {
        if (match_engine(call->room->round->match, call->member->seat)->pieces > 0) {
            peer_refuse(call->peer, ERROR_NOT_ALLOWED, "undo: only the last %d pieces are kept",
                        UNDO_MAX);
        } else {
            peer_refuse(call->peer, ERROR_NOT_ALLOWED, "undo: there is nothing to take back");
        }
    }
}

void handle_hint(const struct call *call)
{
    if (is_practising(call)) {
        hint_ask(call->member, call->room->round->match);
    }
}

/* It plays the whole replay through in one go, so it is not for a server where people play. */
static void send_placements(const struct call *call, int32_t id, int seat)
{
    struct buffer text = {0};
    struct failure why;
    if (!call->room->playback || call->room->rooms->side) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED,
                    "get_fumen: placements come only from a server that shows a replay");
        return;
    }
    peer_charge(call->peer, SURCHARGE_MAX);
    if (!replay_fumen_write(&call->room->playback->index->replay, seat, &text, &why)) {
        peer_refuse(call->peer, ERROR_UNAVAILABLE, "%s", why.text);
    } else if (text.length > FUMEN_BYTES_MAX) {
        peer_refuse(call->peer, ERROR_UNAVAILABLE,
                    "this fumen is over %d KiB: linefall-server --fumen prints it",
                    FUMEN_BYTES_MAX / 1024);
    } else {
        peer_send(call->peer,
                  &(struct reply){.type = REPLY_FUMEN, .fumen = {.id = id, .data = text.bytes}});
    }
    buffer_free(&text);
}

void handle_get_fumen(const struct call *call)
{
    const struct round *round = call->room->round;
    if (!round) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "get_fumen: no round is running");
        return;
    }
    const struct setup *setup = match_setup(round->match);
    const int32_t id = call->request->get_fumen.id;
    const int seat = id ? setup_find_seat(setup, id) : max_int(call->member->seat, 0);
    if (seat < 0) {
        peer_refuse(call->peer, ERROR_BAD_FIELD, "get_fumen: id: must be a player in this round");
        return;
    }
    if (call->request->get_fumen.placements) {
        send_placements(call, setup->seats[seat].id, seat);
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
