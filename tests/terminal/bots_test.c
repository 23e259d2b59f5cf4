/* Outside bots from the client's command line. */
#include "tests/support/mock_bot.h"
#include "tests/support/player.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct screen_options plain = {0};

TEST(a_host_offers_an_outside_bot_and_the_lobby_shows_its_name_and_pace)
{
    struct screen *ada = player_start(plain, WORDS("host", "--bind", "127.0.0.1", "--port", "0",
                                                   "--bot", mock_bot_offer("play")));
    screen_wait_for(ada, "owner, you");
    player_choose(ada, "Bots");
    player_select(ada, "How fast");
    screen_send(ada, SCREEN_RIGHT SCREEN_RIGHT SCREEN_RIGHT);
    player_choose(ada, "Add an outside bot");
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, "Mock bot, mock 1, 1.5 pieces/s");
    screen_send(ada, "o");
    screen_wait_for(ada, "Stop the server");
    player_choose(ada, "Stop the server");
    screen_wait_for(ada, "Stop the server?");
    screen_send(ada, "y");
    player_expect_exit(ada, 0, NULL);
}

TEST(a_game_from_the_menu_is_against_an_outside_bot_and_leaves_a_transcript)
{
    struct screen *ada = player_start(
        plain, WORDS("--bot", mock_bot_offer("play"), "--transcript", test_path("said")));
    player_choose(ada, "Play against bots");
    player_choose(ada, "Play an outside bot");
    for (const int64_t start = test_now_ms();
         !strstr(scratch_read(test_path("said")), "> {\"type\":\"play\"");) {
        screen_pump(0);
        wait_turn(start, "the bot's first move");
    }
    screen_wait_for(ada, "Mock");
}

TEST(a_bot_is_refused_where_no_server_is_started_or_if_it_is_misspelled)
{
    player_expect_exit(player_start(plain, WORDS("join", "127.0.0.1", "--bot", "a=b")), 2,
                       "--bot and --transcript go with host");
    player_expect_exit(player_start(plain, WORDS("--bot", "mine.py")), 2, "is not NAME=COMMAND");
}
