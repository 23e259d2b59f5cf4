/* Practice and fumens, as a player at a terminal meets them. The fumens are tetris-fumen's. */
#include <string.h>
#include <unistd.h>

#include "protocol/fumen/fumen.h"
#include "tests/support/player.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"

/* Six grey cells on the left of the lowest row, and the queue IOT. */
#define GAP_HEAD "v115@bhF8NeAgWWAFLDm"
#define GAP_TAIL "ClcJSAVDEHBEooRBJoAVBvOBAA"
#define GAP GAP_HEAD GAP_TAIL
#define GAP_ROW "GGGGGG....\n"

/* Nine columns of grey, to the top. */
#define FULL                                                                                       \
    "v115@I8AeI8AeI8AeI8AeI8AeI8AeI8AeI8AeI8AeI8AeI8?AeI8AeI8AeI8AeI8AeI8AeI8AeI8AeI8AeI8AeI8"     \
    "AeI8AeI?8KeAgH"

#define PASTED(text) "\x1B[200~" text "\x1B[201~"

static const struct screen_options plain = {0};

static struct screen *open_setup(void)
{
    struct screen *ada = player_start(plain, WORDS("--name", "ada"));
    player_choose(ada, "Play solo");
    screen_wait_for(ada, "set boards");
    player_choose(ada, "Practice");
    screen_wait_for(ada, "paste it now");
    return ada;
}

static struct screen *practise(const char *board)
{
    struct screen *ada =
        player_start(plain, WORDS("solo", "practice", "--name", "ada", "--board", board));
    screen_wait_for(ada, "H hint");
    screen_send(ada, "r"); /* for the short countdown */
    player_wait_for_board(ada, "ada", GAP_ROW);
    return ada;
}

TEST(practice_from_a_file_shows_a_hint_undoes_a_piece_and_copies_the_board)
{
    ck_assert_int_eq(chdir(test_path(".")), 0);
    struct screen *ada =
        practise(scratch_write("gap.txt", "\xEF\xBB\xBF" GAP_HEAD "\r\n" GAP_TAIL "\r\n"));
    screen_send(ada, "u");
    screen_wait_for(ada, "nothing to take back");
    screen_send(ada, "h");
    screen_wait_for(ada, "++++++++");
    screen_send(ada, ". ");
    screen_wait_for(ada, "PERFECT");
    screen_wait_gone(ada, "++");
    screen_send(ada, "u");
    player_wait_for_board(ada, "ada", GAP_ROW);

    screen_send(ada, "y");
    screen_wait_for(ada, "v115@bhF8Ne");
    screen_send(ada, "s");
    screen_wait_for(ada, "Saved as");
    assert_contains(screen_output(ada), "\x1B]52;c;djExNUBiaEY4");
    assert_contains(scratch_read(test_path("fumen.txt")), "v115@bhF8Ne");
}

TEST(leaving_practice_asks_first_and_speaks_of_no_forfeit)
{
    struct screen *ada = practise(GAP);
    screen_send(ada, "q");
    screen_wait_for(ada, "Keep playing");
    ck_assert(!screen_contains(ada, "forfeit"));
}

TEST(practice_takes_a_wrapped_link_from_a_terminal_without_bracketed_paste)
{
    struct screen *ada = open_setup();
    screen_send(ada, "https://fumen.zui.jp/?" GAP_HEAD "?\r" GAP_TAIL "\r");
    screen_wait_for(ada, "Queue: IOT");
    screen_send(ada, SCREEN_ENTER);
    player_select(ada, "Gravity");
    screen_send(ada, SCREEN_RIGHT);
    screen_wait_for(ada, "level 1");
    player_choose(ada, "Play ");
    player_wait_for_board(ada, "ada", GAP_ROW);
}

TEST(a_fumen_pasted_into_practice_starts_it_again_and_its_replay_exports_the_placements)
{
    struct screen *ada = practise(GAP);
    screen_send(ada, PASTED("v115@HhB8HeA8CeH8AeG8JeAgH"));
    screen_wait_for(ada, "Board: 3 rows");
    screen_send(ada, SCREEN_ENTER SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "GG.GGGGGGG\n");
    screen_send(ada, "b" PASTED(GAP) SCREEN_ENTER SCREEN_ENTER);
    player_wait_for_board(ada, "ada", GAP_ROW);
    screen_send(ada, ". ");
    screen_wait_for(ada, "PERFECT");
    screen_send(ada, SCREEN_ESCAPE);
    player_choose(ada, "Call off the round");
    screen_wait_for(ada, "Nobody wins it");
    screen_send(ada, "y");
    screen_wait_for(ada, "The round was called off");

    struct screen *viewer = player_start(plain, WORDS("replay", records_replay(0)));
    screen_wait_for(viewer, "Replay");
    screen_send(viewer, "y");
    screen_wait_for(viewer, "A all placements");
    screen_send(viewer, "a");
    screen_wait_for(viewer, "every placement");
    screen_wait_for(viewer, "v115@bhF8NexRJvhAAgH");
}

TEST(a_fumen_that_practice_cannot_use_gets_its_cause_named)
{
    static char filler[FUMEN_BYTES_MAX + 1];
    memset(filler, 'A', sizeof filler - 1);
    struct screen *ada = open_setup();
    screen_send(ada, PASTED(GAP_HEAD) SCREEN_ENTER);
    screen_wait_for(ada, "broken on page 1");
    screen_send(ada, PASTED("v105@7eAA4G"));
    screen_wait_for(ada, "has version");
    screen_send(ada, "\x1B[200~" GAP);
    screen_send(ada, filler);
    screen_send(ada, "\x1B[201~");
    screen_wait_for(ada, "too long");
    screen_send(ada, PASTED(FULL) SCREEN_ENTER SCREEN_ENTER);
    screen_wait_for(ada, "no room for a piece");
    screen_wait_for(ada, "Play solo");

    player_expect_exit(player_start(plain, WORDS("solo", "practice", "--board", FULL)), 1,
                       "no room for a piece");
    player_expect_exit(player_start(plain, WORDS("solo", "practice", "--board", "gone.txt")), 1,
                       "gone.txt: No such file");
    player_expect_exit(player_start(plain, WORDS("solo", "sprint", "--board", GAP)), 2,
                       "solo practice only");
}
