/* House rules, finding a duel and a duel's figures, in the terminal. */
#include "tests/support/evening.h"
#include "tests/support/guests.h"
#include "tests/support/player.h"

TEST(an_owner_sets_house_rules_behind_one_entry_and_a_guest_reads_them)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    screen_wait_for(ada, "○ ada");
    struct screen *lin = evening_visitor(&evening, "join", "lin");
    player_choose(ada, "Room settings");
    player_choose(ada, "House rules");
    player_choose(ada, "Hold");
    evening_expect_row(ada, "Hold", "off");
    screen_wait_for(lin, "because of house rules: Hold off");
    guest_ask(evening.organiser,
              "{'type':'configure','room':'main','settings':{'previews':1,'spins':'all','attack_"
              "percent':200,'mess':10,'garbage_delay':9,'garbage_cap':9,'start_level':2}}");
    screen_wait_for(lin, " level 2");
    player_choose(ada, "Back to the modern rules");
    evening_expect_row(ada, "Hold", "on");
    screen_wait_gone(lin, "house rules");
}

TEST(a_tournament_names_its_rules_before_it_starts)
{
    const struct evening evening = evening_begin();
    guest_ask(evening.organiser, "{'type':'tournament_create','name':'Cup','format':'single','"
                                 "settings':{'rules':'league','hold':false}}");
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    screen_wait_for(ada, "enter Cup");
    screen_send(ada, "e");
    screen_wait_for(ada, "You are in");
    screen_send(ada, "e");
    screen_wait_for(ada, "league · house rules");
}

TEST(one_key_finds_a_duel_whose_result_has_the_figures_and_a_plot)
{
    const struct evening evening = evening_begin();
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    struct screen *lin = evening_visitor(&evening, "join", "lin");
    screen_wait_for(ada, "○ ada");
    screen_wait_for(lin, "○ lin");
    screen_send(ada, "n");
    screen_wait_for(ada, "Looking for somebody else who wants a duel");
    screen_send(lin, "n");
    screen_wait_for(ada, "Your duel is against lin");
    screen_wait_for(lin, "Your duel is against ada");
    player_choose(ada, "Ready to play");
    player_choose(lin, "Ready to play");
    screen_wait_for(ada, "0:01");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "Attack a piece 0.00  VS 0  Received 0  Dug 0");
    evening_expect_row(ada, "█ attack", "ada ");
    evening_expect_row(lin, "█ attack", "ada ");
}
