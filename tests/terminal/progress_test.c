/* Solo goals, restarting, Progress and `history`, as a player at a terminal meets them. */
#include "tests/support/player.h"
#include "tests/support/records.h"

static const struct screen_options plain = {0};

TEST(a_finished_run_is_in_progress_the_replays_and_the_history_command)
{
    struct screen *ada = player_start(plain, WORDS("--name", "ada"));
    player_choose(ada, "Progress");
    screen_wait_for(ada, "ada has finished no run here yet.");
    screen_send(ada, SCREEN_ESCAPE);
    player_choose(ada, "Play solo");
    player_select(ada, "Dig");
    screen_send(ada, SCREEN_RIGHT);
    screen_wait_for(ada, "18 rows of messy garbage");
    player_choose(ada, "Endless");
    screen_wait_for(ada, "modern endless");
    screen_send(ada, "r"); /* for the short countdown */
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "personal best");
    records_replay(0);
    screen_send(ada, "q");

    player_choose(ada, "Replays");
    screen_wait_for(ada, "BEST  modern endless");
    screen_send(ada, SCREEN_ESCAPE);
    player_choose(ada, "Progress");
    screen_wait_for(ada, "Play again to see a trend");

    struct process *history =
        process_start(WORDS(test_program("linefall"), "history", "--name", "ada", "--json"));
    ck_assert_int_eq(process_wait(history), 0);
    assert_contains(process_output(history),
                    "\"mode\":\"endless\",\"measure\":\"score\",\"runs\":1,");

    struct screen *renamed = player_start(plain, WORDS("--name", "lin"));
    player_choose(renamed, "Progress");
    screen_wait_for(renamed, "other names have some");
    screen_send(renamed, "n");
    screen_wait_for(renamed, "ada on this machine");
    screen_wait_for(renamed, " 1 run");
}
