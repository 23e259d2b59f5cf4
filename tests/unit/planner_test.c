#include "common/bot/evaluation.h"
#include "common/bot/pilot.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

/* `kinds` is the piece in play and then the five previews. */
static struct engine position_with(const char *drawing, const char *kinds)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    rig_draw(&engine, drawing);
    rig_put(&engine, (char[]){kinds[0], '0', '\0'}, 4, 19);
    for (int i = 0; i < PREVIEWS_MAX; i++) {
        engine.supply.next[i].kind = kind_from_letter(kinds[i + 1]);
    }
    return engine;
}

static struct placement think(const struct engine *engine, int level, uint64_t seed)
{
    const struct bot_position position = bot_position_of(engine);
    return planner_think(&position, bot_level(level), seed);
}

/* Plays pieces with no time passing. */
static void play_from(struct engine *engine, int level, int pieces, int seed)
{
    for (int i = 0; i < pieces && engine->state == ENGINE_PLAYING; i++) {
        const struct bot_position position = bot_position_of(engine);
        struct route route;
        ck_assert(route_find(&position, 0, think(engine, level, seed + i), &route));
        while (route.length > 0) {
            rig_try(engine, route.actions[--route.length]);
        }
    }
    ck_assert_int_eq(engine->state, ENGINE_PLAYING);
}

static void play(struct engine *engine, int level, int pieces)
{
    play_from(engine, level, pieces, 0);
}

TEST(planner_holds_for_an_all_clear)
{
    struct engine engine = position_with("GGGGGG....", "SIZOLJ");
    play(&engine, 5, 1);
    assert_board(&engine, "");
}

TEST(planner_uses_a_ready_slot_for_a_spin)
{
    struct engine engine = position_with("GGGG......"
                                         "GGG...GGGG"
                                         "GGGG.GGGGG",
                                         "TSZOLJ");
    play(&engine, 5, 6);
    ck_assert_int_ge(engine.ledger.attack, 4);
}

TEST(planner_clears_rather_than_let_garbage_finish_it)
{
    struct engine engine = position_with("", "ISZOLJ");
    rig_stack(&engine, "GGGGGGGGG.", 15);
    engine.supply.hold_used = true;
    engine_receive(&engine, 8, 0, 1);
    rig_wait(&engine, rules_table[RULES_MODERN].preset.garbage_delay);
    play(&engine, 4, 1);
    ck_assert_int_eq(engine.lines, 4);
}

TEST(planner_digs_through_messy_garbage)
{
    struct engine engine = position_with("", "ISZOLJ");
    for (int row = 0; row < 14; row++) {
        board_raise(&engine.board, row * 7 % FIELD_WIDTH);
    }
    play(&engine, 4, 50);
    int garbage_rows = 0;
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        garbage_rows += memchr(engine.board.cells[y], CELL_GARBAGE, FIELD_WIDTH) != NULL;
    }
    ck_assert_int_le(garbage_rows, 7);
}

TEST(planner_keeps_up_its_attack)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    play(&engine, 4, 150);
    ck_assert_int_ge(engine.ledger.attack, 150 * 55 / 100);
}

TEST(planner_still_answers_when_every_move_loses)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    rig_stack(&engine, "G.GGGGGG.G", 20);
    rig_put(&engine, "O0", 4, 20);
    engine.supply.hold_used = true;
    const struct bot_position position = bot_position_of(&engine);
    struct route route;
    ck_assert(route_find(&position, 0, think(&engine, 5, 0), &route));
}

TEST(seed_picks_a_beginners_mistakes_and_nothing_else_after_the_opening)
{
    struct engine engine = position_with("GG..GGG...", "LSZOTJ");
    engine.pieces = 7;
    int beginner_varies = 0;
    for (int seed = 1; seed < 40; seed++) {
        beginner_varies += !placement_equal(think(&engine, 1, 0), think(&engine, 1, seed));
        ck_assert(placement_equal(think(&engine, 1, seed), think(&engine, 1, seed)));
    }
    ck_assert_int_gt(beginner_varies, 0);
    ck_assert(placement_equal(think(&engine, 4, 1), think(&engine, 4, 2)));
}

TEST_EACH(bots_of_one_level_build_different_stacks_from_the_same_pieces, BOT_LEVEL_MAX)
{
    struct engine engines[8];
    int twins = 0;
    for (int i = 0; i < COUNT_OF(engines); i++) {
        engines[i] = position_with("", "LSZOTJ");
        play_from(&engines[i], index + 1, 10, 100 * i);
        bool seen = false;
        for (int j = 0; j < i; j++) {
            seen |= memcmp(engines[i].board.grid.columns, engines[j].board.grid.columns,
                           sizeof engines[i].board.grid.columns) == 0;
        }
        twins += seen;
    }
    ck_assert_int_le(twins, COUNT_OF(engines) / 2);
}

TEST(position_tells_which_kinds_can_follow_the_previews)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    const unsigned last_of_bag = bot_position_of(&engine).bag;
    rig_play(&engine, "drop");
    ck_assert_uint_eq(last_of_bag, 1U << engine.supply.next[PREVIEWS_MAX - 1].kind);
    ck_assert_uint_eq(bot_position_of(&engine).bag, 0x7f);
}

static int count_of(enum feature feature, const char *drawing)
{
    struct weights weights = {0};
    weights.of[feature] = 1;
    const struct engine engine = position_with(drawing, "ISZOLJ");
    const struct stack stack = stack_of_grid(&engine.board.grid);
    return evaluation_of_stack(&weights, &stack, 1, 0);
}

TEST(evaluation_counts_the_features_of_a_stack)
{
    static const char stack[] = "GG........"
                                "GGGG......"
                                "G.G...GGG."
                                "G.GGGGGGG."
                                "GGGGGGGGG.";
    ck_assert_int_eq(count_of(FEATURE_HEIGHT, stack), 5);
    ck_assert_int_eq(count_of(FEATURE_HOLES, stack), 3);
    ck_assert_int_eq(count_of(FEATURE_HOLE_ROWS, stack), 2);
    ck_assert_int_eq(count_of(FEATURE_OVERHANGS, stack), 1);
    ck_assert_int_eq(count_of(FEATURE_COVER, stack), 2 + 1);
    ck_assert_int_eq(count_of(FEATURE_TRANSITIONS, stack), 4 + 2);
    ck_assert_int_eq(count_of(FEATURE_BUMPS, stack), 1 + 2 + 1);
    ck_assert_int_eq(count_of(FEATURE_WELL_DEPTH, stack), 1);
    ck_assert_int_eq(count_of(FEATURE_WELL_AT_WALL, stack), 1);
}

TEST(evaluation_sees_a_ready_slot_as_no_hole)
{
    static const char *const slots[] = {
        [2] = "GGGG......"
              "GGG...GGGG"
              "GGGG.GGGGG",
        [3] = "........GG"
              ".........G"
              "GGGGGGGG.G"
              "GGGGGGG..G"
              "GGGGGGGG.G",
    };
    ck_assert_int_eq(count_of(FEATURE_SLOT_2, slots[2]), 1);
    ck_assert_int_eq(count_of(FEATURE_HOLES, slots[2]), 0);
    ck_assert_int_eq(count_of(FEATURE_SLOT_3, slots[3]), 1);
}
