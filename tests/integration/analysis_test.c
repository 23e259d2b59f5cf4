/* A round's analysis and its puzzles, on a side board and from the command line. */
#include <cJSON.h>

#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *ada;

/* Every piece is dropped where it appears. */
static void lose(void)
{
    world_start();
    world_keep_records();
    ada = world_player("ada", "'mode':'sprint','gravity':false,'seed':'1'");
    client_ready(ada);
    world_top_out(ada);
    world_tick(2);
}

static const struct guide_info *ask(const char *request)
{
    world_jump(1000);
    client_say(ada, "{'type':%s}", request);
    world_settle();
    return &ada->side->last[REPLY_GUIDE].guide;
}

static const struct guide_info *analyse(void)
{
    return ask(
        FORMAT("'review','name':'%s','analyse':true", ada->last[REPLY_RESULT].result.replay));
}

static const struct guide_info *press(const char *action)
{
    return ask(FORMAT("'input','side':true,'seq':%d,'action':'%s'", ++ada->seq, action));
}

/* Goes along the top until the ghost is on the hint. */
static const struct guide_info *play_as(struct hint_info hint)
{
    press(hint.hold ? "hold" : "left");
    for (int tries = 0;; tries++) {
        ck_assert_int_le(tries, SHAPE_TURNS * FIELD_WIDTH);
        if (tries % FIELD_WIDTH == 0) {
            press("cw");
        }
        press(tries % FIELD_WIDTH ? "right" : "left_wall");
        const struct view *view = client_view(ada->side, ada->id);
        struct hint_cell cells[SHAPE_CELLS];
        hint_cells_of((struct piece){view->piece.shape, view->piece.x, view->ghost}, cells);
        if (memcmp(cells, hint.cells, sizeof cells) == 0) {
            return press("drop");
        }
    }
}

static cJSON *print_analysis(const char *path)
{
    struct process *process =
        process_start(WORDS(test_program("linefall-server"), "--analyse", path, "--json"));
    ck_assert_msg(process_wait(process) == 0, "%s", process_errors(process));
    return cJSON_Parse(process_output(process));
}

static int number_in(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItem(object, name)->valueint;
}

TEST(one_request_shows_the_worst_mistake_as_the_command_gives_it_and_steps_go_round)
{
    lose();
    const struct guide_info *guide = analyse();
    cJSON *report = print_analysis(records_replay(0));
    const cJSON *player = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "players"), 0);
    const cJSON *mistakes = cJSON_GetObjectItem(player, "mistakes");
    ck_assert_int_lt(number_in(player, "accuracy"), 30);
    ck_assert_str_eq(phrase_words(guide->title).text,
                     FORMAT("Accuracy %d of 100", number_in(player, "accuracy")));
    ck_assert(guide->mistakes > 1 && guide->mistakes == cJSON_GetArraySize(mistakes));
    for (int i = 0, last_loss = 100; i <= guide->mistakes;
         i++, guide = ask("'playback','side':true,'mistakes':1")) {
        const cJSON *mistake = cJSON_GetArrayItem(mistakes, i % guide->mistakes);
        const cJSON *cell = cJSON_GetArrayItem(cJSON_GetObjectItem(mistake, "better"), 0);
        ck_assert_int_eq(client_room(ada->side)->playback.piece, number_in(mistake, "piece"));
        ck_assert_str_eq(phrase_words(guide->text).text,
                         cJSON_GetObjectItem(mistake, "reason")->valuestring);
        ck_assert_int_ne(guide->outline[number_in(cell, "y")][number_in(cell, "x")], CELL_EMPTY);
        ck_assert(i == guide->mistakes || number_in(mistake, "loss") <= last_loss);
        last_loss = number_in(mistake, "loss");
    }
    cJSON_Delete(report);
}

TEST(progress_has_the_accuracy_of_ones_own_round_once)
{
    lose();
    const struct words told = phrase_words(analyse()->title);
    analyse();
    struct client *lin = client_hello(world_connect(), "lin");
    client_say(lin, "{'type':'review','name':'%s','analyse':true}",
               ada->last[REPLY_RESULT].result.replay);
    world_settle();
    client_say(lin, "{'type':'get_history'}");
    ck_assert_int_eq(client_await(lin, REPLY_HISTORY)->history.game_count, 0);
    client_say(ada, "{'type':'get_history'}");
    const struct history_game *game = client_await(ada, REPLY_HISTORY)->history.games;
    ck_assert(game->measure == MEASURE_ACCURACY && game->runs == 1);
    ck_assert_str_eq(told.text, FORMAT("Accuracy %d of 100", game->best));
}

TEST(a_puzzle_judges_the_new_move_and_one_that_is_missed_comes_back)
{
    lose();
    client_say(ada, "{'type':'puzzle'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "nothing to try again");
    const int count = analyse()->mistakes;
    const struct view then = *client_view(ada->side, ada->id);
    ck_assert_str_eq(phrase_words(ask("'puzzle'")->title).text,
                     FORMAT("Try it again: 1 of %d", count));
    ck_assert_mem_eq(client_view(ada->side, ada->id)->cells, then.cells, sizeof then.cells);
    ck_assert_int_eq(press("drop")->notes[0].sentence, SAY_puzzle_missed);
    ck_assert_int_eq(client_view(ada->side, ada->id)->pieces, 0);
    ask("'hint','side':true");
    const struct hint_info hint = ada->side->last[REPLY_HINT].hint;
    ck_assert_int_eq(play_as(hint)->text.sentence, SAY_puzzle_solved);
    for (int i = 1; i < count; i++) {
        ck_assert_int_eq(ask("'puzzle'")->text.sentence, SAY_puzzle_asks);
    }
    ck_assert_int_eq(ask("'puzzle'")->text.sentence, SAY_puzzle_returns);
    ask("'puzzle'");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "the last one");

    client_say(ada, "{'type':'configure','settings':{'seed':'2'}}");
    client_ready(ada);
    world_top_out(ada);
    world_tick(2);
    for (int left = analyse()->mistakes; left > 0; left--) {
        ck_assert_int_eq(ask("'puzzle'")->text.sentence, SAY_puzzle_asks);
    }
    ck_assert_int_eq(ask("'puzzle'")->text.sentence, SAY_puzzle_returns);
    ck_assert_mem_eq(client_view(ada->side, ada->id)->cells, then.cells, sizeof then.cells);
}

TEST(a_side_board_may_go_while_it_is_analysed_or_judged)
{
    lose();
    world_take_control();
    client_say(ada, "{'type':'review','name':'%s','analyse':true}",
               ada->last[REPLY_RESULT].result.replay);
    WAIT_UNTIL((world_pass(), world_peer(ada)->person->side_board));
    client_say(ada, "{'type':'warm_up','wanted':false}");
    world_settle();
    ck_assert_ptr_null(world_peer(ada)->person->side_board);
    analyse();
    ask("'puzzle'");
    client_say(
        ada,
        "{'type':'input','side':true,'seq':99,'action':'drop'}\n{'type':'warm_up','wanted':false}");
    world_settle();
    ck_assert_ptr_null(world_peer(ada)->person->side_board);
}

TEST(a_replay_that_is_cut_short_is_analysed_as_far_as_it_goes_and_a_live_one_is_not)
{
    lose();
    struct buffer text = scratch_load(records_replay(0));
    cJSON *whole = print_analysis(records_replay(0));
    cJSON *cut = print_analysis(scratch_write_bytes(
        "cut.jsonl", text.bytes, (size_t)(strchr(text.bytes, '\n') - text.bytes) + 150));
    const int pieces = number_in(cJSON_GetObjectItem(cut, "players")->child, "analysed");
    ck_assert(cJSON_IsTrue(cJSON_GetObjectItem(cut, "cut")) && !cJSON_GetObjectItem(whole, "cut"));
    ck_assert(pieces > 0 &&
              pieces < number_in(cJSON_GetObjectItem(whole, "players")->child, "analysed"));
    struct process *live = process_start(WORDS(test_program("linefall-server"), "--analyse",
                                               scratch_write("live.part", text.bytes)));
    ck_assert_int_eq(process_wait(live), 1);
    assert_contains(process_errors(live), "still being played");
    cJSON_Delete(whole);
    cJSON_Delete(cut);
    buffer_free(&text);
}
