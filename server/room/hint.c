#include "server/room/hint.h"

#include <stdlib.h>
#include <string.h>

#include "common/bot/route.h"
#include "common/coach/perfect_clear.h"
#include "server/room/lesson.h"

enum {
    PERFECT_CLEAR_WORK = 5000
};

/* A search's question and its answer. */
struct wish {
    struct bot_position position;
    const struct bot_level *judge;
    struct outline outline;
    bool has_outline, wants_clear;

    enum clear_finding finding;
    struct placement placement;
    struct route route; /* empty where a drop does it */
};

struct hint {
    const struct engine *engine;
    struct search_job *job; /* until there is a placement */
    struct placement placement;
    struct route route;
    bool is_perfect_clear;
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
    struct reply reply = {.type = REPLY_HINT,
                          .side = member->receiver.side,
                          .hint = {.cell_count = SHAPE_CELLS,
                                   .spin = hint->placement.spin,
                                   .hold = needs_hold(hint),
                                   .perfect_clear = {hint->is_perfect_clear, true}}};
    hint_cells_of(hint->placement.piece, reply.hint.cells);
    for (int i = hint->route.length - 1; i >= 0 && hint->route.length <= HINT_KEYS_MAX; i--) {
        if (hint->route.actions[i] != ACTION_HOLD || reply.hint.hold) {
            reply.hint.keys[reply.hint.key_count++] = hint->route.actions[i];
        }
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

/* The piece in play is tried before the one that a hold would bring. */
static bool follow_outline(struct wish *wish)
{
    const struct physics physics = bot_position_physics(&wish->position);
    struct placement steps[OUTLINE_PIECES_MAX];
    struct shape spare;
    const bool found = outline_solve(&wish->outline, &physics,
                                     1U << wish->position.falling.piece.shape.kind, steps) ||
                       (bot_position_spare(&wish->position, &spare) &&
                        outline_solve(&wish->outline, &physics, 1U << spare.kind, steps));
    if (found) {
        wish->placement = steps[0];
    }
    return found;
}

/* The bot's seed is always the same, so that a position always gets the same hint. */
static void think(void *data)
{
    struct wish *wish = data;
    const struct bot_position *position = &wish->position;
    if (wish->wants_clear) {
        wish->finding = perfect_clear_find(position, PERFECT_CLEAR_BOARDS_MAX, &wish->placement);
    } else if (wish->judge) {
        wish->placement = planner_weigh(position, wish->judge, NULL).first;
    } else if (!wish->has_outline || !follow_outline(wish)) {
        wish->placement = planner_think(position, bot_level(BOT_LEVEL_MAX), 0);
    }
    const struct stack stack = stack_of_grid(&position->board.grid);
    if (wish->finding == CLEAR_FOUND &&
        (wish->placement.spin != SPIN_NONE ||
         stack_covers(&stack, stack_cells(wish->placement.piece)))) {
        route_find(position, 0, wish->placement, &wish->route);
    }
}

static void on_found(void *asker, const void *data)
{
    struct member *member = asker;
    const struct wish *wish = data;
    if (wish->finding == CLEAR_FOUND) {
        member->hint->placement = wish->placement;
        member->hint->route = wish->route;
        member->hint->is_perfect_clear = wish->wants_clear;
        room_touch(member->room);
        return;
    }
    const bool is_known = wish->finding == CLEAR_IMPOSSIBLE;
    peer_send(member->person->peer, &(struct reply){.type = REPLY_HINT,
                                                    .side = member->receiver.side,
                                                    .hint.perfect_clear = {is_known, false}});
    person_notify(member->person,
                  is_known ? PHRASE(no_perfect_clear) : PHRASE(perfect_clear_unknown));
    hint_drop(member);
}

void hint_ask(struct member *member, const struct match *match, enum hint_goal goal,
              const struct bot_level *judge)
{
    const struct engine *engine = match_engine(match, member->seat);
    struct wish wish = {.position = bot_position_of(engine),
                        .judge = judge,
                        .wants_clear = goal == GOAL_PERFECT_CLEAR || lesson_is_drill(member->room),
                        .finding = CLEAR_FOUND};
    wish.has_outline = lesson_outline(member, engine, &wish.outline);
    hint_drop(member);
    member->hint = must_alloc(1, sizeof *member->hint);
    *member->hint =
        (struct hint){.engine = engine, .grid = engine->board.grid, .pieces = engine->pieces};
    const int work =
        wish.wants_clear ? PERFECT_CLEAR_WORK : bot_level_work(bot_level(BOT_LEVEL_MAX));
    search_queue_add(
        member->room->rooms->searches,
        &(struct search_task){match, work, think, on_found, member, &wish, sizeof wish},
        &member->hint->job);
}

void hint_drop(struct member *member)
{
    if (member->hint) {
        search_queue_cancel(member->hint->job);
        free(member->hint);
        member->hint = NULL;
    }
}
