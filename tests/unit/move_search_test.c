#include "common/game/move_search.h"

#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct moves moves_of(const struct engine *engine)
{
    const struct physics physics = engine_physics(engine);
    struct moves moves;
    move_search(&physics, engine->falling.piece, &moves);
    return moves;
}

TEST(a_t_in_open_air_has_34_poses_that_hold_nearly_to_the_floor)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_put(&engine, "T0", 4, 19);
    const struct moves moves = moves_of(&engine);
    ck_assert_int_eq(moves.count, 8 + 9 + 8 + 9);
    ck_assert_int_eq(moves.depth, 17);
    ck_assert_int_eq(moves.landing_count, moves.count);
    ck_assert_int_eq(moves.poses[moves.poses[0].next[ACTION_RIGHT_WALL]].piece.x, 8);
    ck_assert_int_eq(moves.poses[0].next[ACTION_FLOOR], NO_POSE);
}

static struct piece lowered(struct piece piece, int rows)
{
    piece.y = (int16_t)(piece.y - rows);
    return piece;
}

/* Plays each action that the table answers from this pose, in a real game. */
static void check_pose(const struct engine *engine, const struct moves *moves, int pose, int fallen)
{
    for (enum action action = 0; (int)action < MOVES_ACTIONS; action++) {
        const int next = moves->poses[pose].next[action];
        if (next == NO_POSE) {
            continue;
        }
        struct engine game = *engine;
        struct view view;
        game.falling = falling_at(&game.board.grid, lowered(moves->poses[pose].piece, fallen));
        rig_try(&game, action);
        engine_view(&game, &view);
        if (!piece_equal(view.piece, lowered(moves->poses[next].piece, fallen)) ||
            view.ghost != moves->poses[next].ghost) {
            ck_abort_msg("%s from pose %d, %d rows down", action_names[action], pose, fallen);
        }
    }
}

TEST_EACH(a_table_says_what_the_game_does_at_every_depth, RULES_COUNT)
{
    struct rng rng = rng_start(RIG_SEED, RNG_BOTS);
    struct engine engine = rig_engine(index, MODE_ENDLESS);
    int with_depth = 0;
    for (int i = 0; i < 500; i++) {
        rig_try(&engine, rng_below(&rng, ACTION_COUNT));
        if (engine.state != ENGINE_PLAYING) {
            engine = rig_engine(index, MODE_ENDLESS);
        }
        const struct moves moves = moves_of(&engine);
        with_depth += moves.depth > 0;
        for (int pose = 0; pose < moves.count; pose++) {
            check_pose(&engine, &moves, pose, rng_below(&rng, moves.depth + 1));
            check_pose(&engine, &moves, pose, moves.depth);
        }
    }
    ck_assert(with_depth > 100 && with_depth < 400);
}
