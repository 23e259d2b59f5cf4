/* Boards as lessons: fumens, the openers that come with the game, and the drill. */
#include "common/lessons.h"
#include "tests/support/world.h"

static struct client *ada;

static const struct guide_info *guide(void)
{
    world_settle();
    return &ada->last[REPLY_GUIDE].guide;
}

static const struct view *view(void)
{
    return client_view(ada, ada->id);
}

static void begin(const char *board, int page, int seed)
{
    static int rooms;
    if (!ada) {
        world_start();
        ada = client_hello(world_connect(), "ada");
    }
    world_jump(2000);
    client_join(ada, FORMAT("room %d", ++rooms), "player",
                FORMAT("'mode':'practice','gravity':false,'board':'%s','page':%d,'seed':'%d'",
                       board, page, seed));
    client_ready(ada);
    world_settle();
}

static bool lies_on(struct piece piece, const struct hint_info *hint)
{
    struct hint_cell cells[SHAPE_CELLS];
    int met = 0;
    hint_cells_of(piece, cells);
    for (int i = 0; i < SHAPE_CELLS * SHAPE_CELLS; i++) {
        met += memcmp(&cells[i / SHAPE_CELLS], &hint->cells[i % SHAPE_CELLS], sizeof *cells) == 0;
    }
    return met == SHAPE_CELLS;
}

static void play(const char *actions)
{
    client_play(ada, actions);
    world_tick(3);
}

/* As a pupil would: with the hint's keys, or else by sliding and turning until the ghost is on it.
 */
static void follow_hint(void)
{
    client_say(ada, "{'type':'hint'}");
    world_settle();
    const struct hint_info hint = ada->last[REPLY_HINT].hint;
    ck_assert_int_eq(hint.cell_count, SHAPE_CELLS);
    for (int i = 0; i < hint.key_count; i++) {
        play(action_names[hint.keys[i]]);
    }
    if (hint.key_count > 0) {
        return;
    }
    play(hint.hold ? "hold left_wall" : "left_wall");
    for (int tries = 1;
         !lies_on((struct piece){view()->piece.shape, view()->piece.x, view()->ghost}, &hint);
         tries++) {
        ck_assert_int_lt(tries, SHAPE_TURNS * FIELD_WIDTH);
        play(tries % FIELD_WIDTH ? "right" : "cw left_wall");
    }
    play("drop");
}

static const struct {
    const char *name;
    int page, pieces, lines;
    bool spins, empties;
} claims[] = {
    {"tki", 1, 7, 2, true},
    {"dt-cannon", 1, 7, 0},
    {"dt-cannon", 2, 7, 2, true},
    {"dt-cannon", 3, 1, 3, true},
    {"albatross", 1, 7, 2, true},
    {"pelican", 1, 7, 2, true},
    {"flamingo", 1, 7, 2, true},
    {"number-one", 1, 7, 2, true},
    {"mr-t-spin", 1, 7, 1, true},
    {"mko", 1, 6, 0},
    {"pco", 1, 7, 0},
    {"pco", 2, 3, 4, .empties = true},
    {"grace", 1, 6, 0},
    {"grace", 2, 4, 4, .empties = true},
};

TEST_EACH(each_opener_can_be_built_by_its_hints_and_does_what_it_says, COUNT_OF(claims))
{
    begin(claims[index].name, claims[index].page, 1);
    ada->keeps_transcript = true;
    for (int piece = 0; piece < claims[index].pieces; piece++) {
        ck_assert_int_gt(guide()->outline_count, 0);
        follow_hint();
    }
    ck_assert_int_eq(guide()->text.sentence, SAY_lesson_built);
    ck_assert_int_eq(guide()->notes[0].sentence, lesson_offer_find(claims[index].name)->about);
    ck_assert_int_eq(view()->lines, claims[index].lines);
    ck_assert_int_eq(strstr(ada->transcript.bytes,
                            FORMAT("\"lines\":%d,\"spin\":\"full\"", claims[index].lines)) != NULL,
                     claims[index].spins);
    ck_assert_int_eq(view_height(view()) == 0, claims[index].empties);
}

TEST_EACH(the_drill_deals_only_pieces_that_can_clear_its_board, 3)
{
    for (int seed = 1; seed <= 6; seed++) {
        begin("perfect-clears", index + 1, seed);
        while (guide()->text.sentence == SAY_drill_asks) {
            follow_hint();
        }
        ck_assert_int_eq(guide()->text.sentence, SAY_drill_done);
        ck_assert_int_eq(view_height(view()), 0);
    }
}

TEST(a_finished_perfect_clear_is_a_shape_to_build_on_its_grey_cells)
{
    begin("v115@RhH8RpH8RpJeAgH", 1, 1);
    ck_assert_mem_eq(view()->cells[1], "GGGGGGGG..", FIELD_WIDTH);
    ck_assert_str_eq(guide()->outline[1], "........OO");
    play("drop");
    ck_assert_int_eq(guide()->text.sentence, SAY_lesson_astray);
    client_say(ada, "{'type':'undo'}");
    play("right_wall drop");
    ck_assert(guide()->text.sentence == SAY_lesson_built && view()->lines == 2);
}

TEST(pages_of_one_piece_each_deal_those_pieces_and_can_be_stepped_through)
{
    begin("v115@vhCxOJTtB1wB", 1, 1);
    ck_assert(guide()->page == 1 && guide()->pages == 3);
    ck_assert(view()->piece.shape.kind == KIND_I && view()->next[0].kind == KIND_O &&
              view()->next[1].kind == KIND_T);
    begin("v115@vhCxOJTtB1wB", 2, 1);
    ck_assert(view()->piece.shape.kind == KIND_O && view()->cells[0][0] == 'I');
    follow_hint();
    follow_hint();
    ck_assert_int_eq(guide()->text.sentence, SAY_lesson_built);
}

static const char *const omissions[][2] = {
    {"GGGG....../GGGGGGGGGG", "full from the start"},
    {"tki','rules':'classic", "no spins"},
    {"TT........", "No way was found to build"},
    {"v115@bhC8DeC8JeAgH, and then an I", "What came after"},
    {"v115@bhC8DeC8JeAgH v115@vhAAgH", "What came after"},
    {"v115@lhJ8AgH", "under the floor"},
};

TEST_EACH(whatever_is_left_out_of_a_board_is_said, COUNT_OF(omissions))
{
    begin(omissions[index][0], 1, 1);
    assert_contains(phrase_words(guide()->notes[guide()->note_count - 1]).text,
                    omissions[index][1]);
}

TEST(a_full_stop_and_an_older_version_are_read_without_remark)
{
    begin("v115@bhC8DeC8JeAgH.", 1, 1);
    ck_assert_mem_eq(view()->cells[0], "GGG....GGG", FIELD_WIDTH);
    begin("v110@7eAA4G", 1, 1);
    ck_assert(view_height(view()) == 0 && ada->counts[REPLY_GUIDE] == 0);
}

TEST(a_hint_says_whether_there_is_a_perfect_clear)
{
    begin("GGG....GGG','queue':'SZISZS", 1, 1);
    client_say(ada, "{'type':'hint','goal':'perfect_clear'}");
    const struct hint_info *hint = &client_await(ada, REPLY_HINT)->hint;
    ck_assert(hint->perfect_clear.given && !hint->perfect_clear.value && hint->cell_count == 0);
    begin("GGG....GGG','queue':'SISZSZ", 1, 1);
    client_say(ada, "{'type':'hint','goal':'perfect_clear'}");
    hint = &client_await(ada, REPLY_HINT)->hint;
    ck_assert(hint->perfect_clear.value && hint->hold && hint->cells[0].y == 0);
}
