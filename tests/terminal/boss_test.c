/* Parties and bosses, in the terminal. */
#include "tests/support/evening.h"

TEST(a_party_is_one_choice_in_the_lobby_which_then_says_how_to_win)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    player_choose(ada, "Mode");
    screen_wait_for(ada, "Fill rows to score. Most points in 2:00 wins.");
    player_choose(ada, "Mode");
    screen_wait_for(ada, "Fill rows together to beat the boss in 2:00.");
}

TEST(a_player_and_a_watcher_see_the_boss_fall_and_the_result_has_a_kind_word)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    screen_wait_for(ada, "○ ada");
    struct screen *fan = evening_visitor(&evening, "watch", "fan");
    guest_ask(evening.organiser, "{'type':'configure','room':'main','settings':{'mode':'boss',"
                                 "'seconds':600," PLAYER_SCRIPTED "}}");
    screen_wait_for(ada, "beat the boss");
    screen_send(ada, SCREEN_ENTER);
    evening_expect_row(ada, "BOSS", "3,780");
    evening_expect_row(fan, "Boss health ", "3,780");
    screen_send(ada, PLAYER_DOUBLE);
    evening_expect_row(ada, "BOSS", "3,72");
    guest_ask(evening.organiser, "{'type':'abort','room':'main'}");
    screen_wait_for(ada, "Most lines: 2");
}
