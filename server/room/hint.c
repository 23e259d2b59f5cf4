#include "server/room/hint.h"

#include <stdlib.h>
#include <string.h>

struct hint {
    const struct engine *engine;
    struct search_job *job; /* until there is a placement */
    struct placement placement;
    bool told, told_to_hold;

    /* As they were when it was asked for. */
    struct grid grid;
    int32_t pieces;
};

static bool needs_hold(const struct hint *hint)
{
    return hint->placement.piece.shape.kind != hint->engine->falling.piece.shape.kind;
}

static bool is_for_this_turn(const struct hint *hint)
{
    const struct engine *engine = hint->engine;
    return engine->state == ENGINE_PLAYING && engine->pieces == hint->pieces &&
           memcmp(engine->board.grid.columns, hint->grid.columns, sizeof hint->grid.columns) == 0;
}

/* Whether the piece that it places is in play, or a hold would bring it. */
static bool has_its_piece(const struct hint *hint)
{
    const struct bot_position position = bot_position_of(hint->engine);
    struct shape spare;
    return !needs_hold(hint) || (bot_position_spare(&position, &spare) &&
                                 spare.kind == hint->placement.piece.shape.kind);
}

static void tell(const struct member *member, struct hint *hint)
{
    const struct piece piece = hint->placement.piece;
    struct reply reply = {.type = REPLY_HINT,
                          .side = member->receiver.side,
                          .hint = {.cell_count = SHAPE_CELLS,
                                   .spin = hint->placement.spin,
                                   .hold = needs_hold(hint)}};
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const struct offset cell = shape_cells(piece.shape)[i];
        reply.hint.cells[i] = (struct hint_cell){piece.x + cell.x, piece.y + cell.y};
    }
    peer_send(member->person->peer, &reply);
    hint->told = true;
    hint->told_to_hold = reply.hint.hold;
}

void hint_review(struct member *member)
{
    struct hint *hint = member->hint;
    if (!hint) {
        return;
    }
    if (!is_for_this_turn(hint) || (!hint->job && !has_its_piece(hint))) {
        peer_send(member->person->peer,
                  &(struct reply){.type = REPLY_HINT, .side = member->receiver.side});
        hint_drop(member);
    } else if (!hint->job && (!hint->told || hint->told_to_hold != needs_hold(hint))) {
        tell(member, hint);
    }
}

static void on_found(void *asker, struct placement placement)
{
    struct member *member = asker;
    member->hint->placement = placement;
    room_touch(member->room);
}

void hint_ask(struct member *member, const struct match *match)
{
    const struct engine *engine = match_engine(match, member->seat);
    hint_drop(member);
    member->hint = must_alloc(1, sizeof *member->hint);
    *member->hint =
        (struct hint){.engine = engine, .grid = engine->board.grid, .pieces = engine->pieces};
    /* The seed is always the same, so that a position always gets the same hint. */
    const struct search search = {.room = match,
                                  .position = bot_position_of(engine),
                                  .level = *bot_level(BOT_LEVEL_MAX),
                                  .found = on_found,
                                  .asker = member};
    search_queue_ask(member->room->rooms->searches, &search, &member->hint->job);
}

void hint_drop(struct member *member)
{
    if (member->hint) {
        search_queue_cancel(member->hint->job);
        free(member->hint);
        member->hint = NULL;
    }
}
