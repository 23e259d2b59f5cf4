/* Practice over the wire: boards, undo, hints, and fumens out. */
#include "protocol/fumen/fumen_start.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

#define PRACTICE "'mode':'practice','gravity':false"
/* From the reference library: GGG....GGG on the floor, and the quiz [](S)IZL. */
#define QUIZ                                                                                       \
    "v115@bhC8DeC8JeRQYlAFLDmClcJSAVDEHBEooRBToAVBpX?cSATj8rDMD98AQWDKEFBAAAvhE3pBSyB0rBAAAAAA"
#define FLOOR "v115@bhC8DeC8JeAgH"

static struct client *enter(const char *name, const char *role, const char *settings)
{
    struct client *client = world_connect();
    client->keeps_transcript = true;
    client_say(client, "{'type':'hello','protocol':2,'name':'%s'}", name);
    client_await(client, REPLY_WELCOME);
    return client_join(client, "main", role, settings);
}

static struct client *practise(const char *settings)
{
    struct client *ada = enter("ada", "player", settings);
    client_ready(ada);
    client_view(ada, ada->id);
    return ada;
}

static const struct hint_info *ask_for_hint(struct client *client)
{
    client_say(client, "{'type':'hint'}");
    return &client_await(client, REPLY_HINT)->hint;
}

TEST(practice_starts_from_a_pasted_fumen_and_the_room_tells_it_without_its_link)
{
    world_start();
    struct client *ada =
        enter("ada", "player", PRACTICE ",'board':'https://fumen.example/?" QUIZ "\\r\\n'");
    assert_contains(ada->transcript.bytes, "\"board\":\"v115@bhC8DeC8Je");
    assert_contains(ada->transcript.bytes, "\"queue\":\"SIZL\"");
    client_ready(ada);
    const struct view *view = client_view(ada, ada->id);
    ck_assert_mem_eq(view->cells[0], "GGG....GGG", FIELD_WIDTH);
    ck_assert(view->piece.shape.kind == KIND_S && view->next[2].kind == KIND_L);

    client_play(ada, "hold drop");
    ck_assert_int_eq(view->lines, 1);
    client_say(ada, "{'type':'undo'}");
    client_sync(ada);
    world_settle();
    ck_assert(view->lines == 0 && !view->has_hold && view->piece.shape.kind == KIND_S);
    world_assert_in_step(ada);
    client_say(ada, "{'type':'undo'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "nothing to take back");
}

TEST(a_bad_board_or_queue_is_refused_with_its_cause_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"'board':'v115@bhC8'", "board: the fumen is broken on page 1: it is cut short"},
        {"'board':'v105@7eEfB3'", "has version 105"},
        {"'board':'GGG/GGG'", "a drawing has up to 23 rows of 10 cells"},
        {"'board':'dt-cannon','page':4", "no page 4: its last is 3"},
        {"'board':'v115@I8AeI8AeI8AeI8AeI8Ae9gAgH'", "no room for a piece"},
        {"'board':7", "board: must be a string"},
        {"'queue':'TIX'", "queue: piece 3 is not"},
        {"'level':21", "level: must be"},
    };
    world_start();
    struct client *ada = enter("ada", "player", PRACTICE ",'board':'" FLOOR "'");
    const struct settings before = world_room("main")->settings;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        client_say(ada, "{'type':'configure','settings':{%s}}", cases[i][0]);
        client_expect_error(ada, ERROR_BAD_FIELD, false, cases[i][1]);
        client_say(ada, "{'type':'join','room':'new','role':'player','settings':{" PRACTICE ",%s}}",
                   cases[i][0]);
        client_expect_error(ada, ERROR_BAD_FIELD, false, cases[i][1]);
    }
    ck_assert(!world_room("new"));
    ck_assert_mem_eq(&world_room("main")->settings.board, &before.board, sizeof before.board);
}

TEST(undo_and_hint_are_refused_outside_practice)
{
    world_start();
    struct client *ada = practise("'mode':'sprint','gravity':false");
    client_play(ada, "drop");
    client_say(ada, "{'type':'undo'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "undo: that is for practice only");
    client_say(ada, "{'type':'hint'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "hint: that is for practice only");
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 1);

    client_join(ada, "other", "player", PRACTICE);
    client_say(ada, "{'type':'hint'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "no board in play");
    client_say(ada, "{'type':'get_fumen'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "no round is running");
}

TEST(a_hint_finds_the_perfect_clear_behind_a_hold_and_goes_when_it_is_stale)
{
    world_start();
    struct client *ada = practise(PRACTICE ",'board':'" FLOOR "','queue':'[I]SZSZSZ'");
    const struct hint_info *hint = ask_for_hint(ada);
    ck_assert(hint->hold && hint->cell_count == SHAPE_CELLS);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        ck_assert(hint->cells[i].y == 0 && hint->cells[i].x >= 3 && hint->cells[i].x <= 6);
    }
    client_play(ada, "left hold");
    hint = &client_await(ada, REPLY_HINT)->hint;
    ck_assert(!hint->hold && hint->cell_count == SHAPE_CELLS);
    client_play(ada, "drop");
    ck_assert_int_eq(client_await(ada, REPLY_HINT)->hint.cell_count, 0);

    ck_assert_int_eq(ask_for_hint(ada)->cell_count, SHAPE_CELLS);
    client_say(ada, "{'type':'undo'}");
    ck_assert_int_eq(client_await(ada, REPLY_HINT)->hint.cell_count, 0);
}

TEST(a_hint_goes_when_its_piece_is_held_and_may_be_left_unanswered)
{
    world_start();
    struct client *ada = practise(PRACTICE ",'board':'" FLOOR "','queue':'ISZSZS'");
    ck_assert(!ask_for_hint(ada)->hold);
    client_play(ada, "hold");
    ck_assert_int_eq(client_await(ada, REPLY_HINT)->hint.cell_count, 0);
    client_say(ada, "{'type':'hint'}\n{'type':'hint'}\n{'type':'leave'}");
    client_await(ada, REPLY_LEFT);
    world_settle();
    ck_assert_int_eq(ada->counts[REPLY_HINT], 2);
}

TEST(anyone_in_a_round_can_copy_a_board_with_its_hold_and_queue)
{
    world_start();
    struct client *ada = practise(PRACTICE ",'board':'" FLOOR "','queue':'TOIJLSZZ'");
    struct client *eve = enter("eve", "spectator", "");
    client_play(ada, "hold left_wall drop");
    client_say(eve, "{'type':'get_fumen','id':%d}", ada->id);
    const struct reply *reply = client_await(eve, REPLY_FUMEN);
    struct start_board board = {0};
    struct start_queue queue;
    struct failure why;
    ck_assert(fumen_start_read(reply->fumen.data, &board, &queue, &why) && !reply->fumen.cropped);
    ck_assert_int_eq(queue.hold, 'T');
    ck_assert_str_eq(queue.pieces, "IJLSZZ");
    for (int x = 0; x < FIELD_WIDTH; x++) {
        ck_assert_int_eq(start_board_cell(&board, x, 0), "GGG....GGG"[x]);
        ck_assert_int_eq(start_board_cell(&board, x, 2), "OO........"[x]);
    }
    client_say(eve, "{'type':'get_fumen','id':%d}", eve->id);
    client_expect_error(eve, ERROR_BAD_FIELD, false, "must be a player in this round");
}

/* Notes each page as its piece's letter and its bottom row. */
static bool note_page(const struct fumen_page *page, void *context)
{
    buffer_append_text(context, page->has_piece ? kind_names[page->piece.shape.kind] : "-");
    buffer_append_text(context, ":");
    buffer_append(context, page->field.cells[0], FIELD_WIDTH);
    buffer_append_text(context, " ");
    return true;
}

TEST(a_practice_replay_verifies_and_exports_what_was_not_undone)
{
    world_start();
    world_keep_records();
    struct client *ada = practise(PRACTICE ",'level':4,'board':'" QUIZ "'");
    client_play(ada, "drop drop");
    world_tick(2);
    client_say(ada, "{'type':'undo'}\n{'type':'undo'}");
    client_play(ada, "hold drop left_wall drop drop");
    client_say(ada, "{'type':'undo'}\n{'type':'abort'}");
    client_await(ada, REPLY_RESULT);
    world_settle();
    const char *path = records_replay(0);
    assert_contains(scratch_read(path), "{\"type\":\"undo\",\"tick\":2,\"seat\":0,");
    const char *server = test_program("linefall-server");
    ck_assert_int_eq(process_wait(process_start(WORDS(server, "--verify", path))), 0);

    struct process *export = process_start(WORDS(server, "--fumen", path));
    ck_assert_int_eq(process_wait(export), 0);
    struct buffer pages = {0};
    struct failure why;
    ck_assert(fumen_read(process_output(export), note_page, &pages, &why));
    ck_assert_str_eq(pages.bytes, "I:GGG....GGG Z:.......... -:.ZZ....... ");
    buffer_free(&pages);

    export = process_start(WORDS(server, "--fumen", path, "--seat", "1"));
    ck_assert_int_eq(process_wait(export), 1);
    assert_contains(process_errors(export), "there is no seat 1");
    ck_assert_int_eq(ada->counts[REPLY_BEST], 0);
}
