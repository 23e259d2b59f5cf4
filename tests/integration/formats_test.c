/* What clubs run: groups and Swiss, closed entries, seeds by hand, a longer final, both losing. */
#include "tests/support/cup.h"

static const struct {
    const char *terms, *words;
} impossible[] = {
    {"", "how many groups"},
    {",'groups':1,'advance':1", "at least two in all"},
    {",'groups':100,'advance':3", "more than the 256"},
};

TEST(impossible_groups_are_refused_with_the_cause)
{
    world_start();
    world_keep_records();
    cup.host = guest_organiser(world_connect());
    for (int i = 0; i < COUNT_OF(impossible); i++) {
        client_say(cup.host, "{'type':'tournament_create','name':'Cup','format':'groups'%s}",
                   impossible[i].terms);
        client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, impossible[i].words);
    }
    ck_assert_int_eq(cup.host->counts[REPLY_TOURNAMENT], 0);
}

TEST(groups_wait_for_enough_entrants)
{
    cup_open_entries("'format':'groups','groups':2,'advance':3", 5);
    client_say(cup.host, "{'type':'tournament_start'}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "need 6 entrants. There are 5");
}

TEST(seeds_by_hand_come_first_and_wrong_ones_change_nothing)
{
    cup_open_entries("'format':'single'", 4);
    client_say(cup.host, "{'type':'tournament_start','seeds':['p2','eve']}");
    client_expect_error(cup.host, ERROR_BAD_FIELD, false, "eve has not entered");
    client_say(cup.host, "{'type':'tournament_start','seeds':['p2','P2']}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "among the seeds twice");
    guest_ask(cup.host, "{'type':'tournament_start','seeds':['p4','p2'],'seeding':'entry'}");
    static const int seeds[] = {3, 2, 4, 1};
    for (int i = 0; i < COUNT_OF(seeds); i++) {
        ck_assert_int_eq(guest_entrant(cup.host, FORMAT("p%d", i + 1))->seed, seeds[i]);
    }
}

TEST(closed_entries_keep_out_people_and_not_the_organisers_bots)
{
    cup_open_entries("'format':'swiss'", 2);
    guest_ask(cup.host, "{'type':'tournament_entries','closed':true}");
    ck_assert(!guest_tournament(cup.players[1])->takes_entries);
    struct client *eve = guest_hello(world_connect(), "eve", "e");
    client_say(eve, "{'type':'tournament_enter','entered':true}");
    client_expect_error(eve, ERROR_NOT_ALLOWED, false, "no more entries");
    guest_ask(cup.host, "{'type':'tournament_add_bots','level':1,'count':1}");
    guest_ask(cup.host, "{'type':'tournament_entries','closed':false}");
    guest_ask(eve, "{'type':'tournament_enter','entered':true}");
    ck_assert_int_eq(guest_tournament(cup.host)->entrant_count, 4);
}

TEST(groups_lead_into_a_longer_final_and_keep_their_results)
{
    cup_begin("'format':'groups','groups':2,'advance':1,'final_first_to':2", 4);
    ck_assert_str_eq(client_room(cup.players[3])->stage, "Group B, stage 1");
    cup_report(1, "p4");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->outlook.sentence, SAY_awaiting_groups);
    cup_report(2, "p2");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->place, 3);
    client_say(cup.players[1], "{'type':'tournament_enter','entered':true}");
    client_expect_error(cup.players[1], ERROR_NOT_ALLOWED, false, "no more entries");
    ck_assert_int_eq(client_room(cup.players[4])->settings.first_to, 2);
    cup_ready_both(2, 4);
    cup_lose_round(2);
    ck_assert(!guest_match(cup.host, 3)->winner);
    world_tick(REST_MS * TICKS_PER_SECOND / 1000);
    cup_lose_round(2);
    ck_assert_str_eq(guest_tournament(cup.host)->champion, "p4");
    ck_assert_int_eq(guest_match(cup.host, 2)->group, 2);
    ck_assert_str_eq(guest_match(cup.host, 2)->winner, "p2");
}

TEST(a_swiss_tells_whoever_has_the_bye)
{
    cup_begin("'format':'swiss','rounds':2", 3);
    ck_assert_int_eq(guest_entrant(cup.host, "p3")->outlook.sentence, SAY_you_have_bye);
    cup_report(1, "p2");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->outlook.sentence, SAY_you_have_bye);
    ck_assert_str_eq(client_room(cup.players[3])->stage, "Stage 2 of 2");
}

TEST(after_a_double_forfeit_in_a_table_both_play_on_and_it_can_be_corrected)
{
    cup_begin("'format':'round_robin'", 4);
    cup_ready_both(1, 4);
    guest_ask(cup.host, "{'type':'tournament_forfeit','match':1}");
    ck_assert(!guest_match(cup.host, 1)->winner);
    ck_assert_int_eq(guest_match(cup.host, 1)->award, AWARD_DOUBLE_FORFEIT);
    for (int number = 1; number <= 4; number += 3) {
        const struct entrant_info *entrant = guest_entrant(cup.host, FORMAT("p%d", number));
        ck_assert(entrant->losses == 1 && entrant->points.value == 0 && !entrant->withdrawn);
        ck_assert_int_eq(cup.players[number]->last[REPLY_NOTICE].notice.sentence, SAY_both_forfeit);
        ck_assert_int_eq(cup.players[number]->counts[REPLY_LEFT], 1);
    }
    client_say(cup.host, "{'type':'tournament_forfeit','match':1}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "not due");
    cup_report(1, "p1");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->points.value, 1);
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->losses, 0);
}

TEST(after_a_double_forfeit_in_a_knockout_the_next_opponent_goes_through)
{
    cup_begin("'format':'single'", 4);
    client_say(cup.host, "{'type':'tournament_forfeit','match':3}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "not due");
    guest_ask(cup.host, "{'type':'tournament_forfeit','match':1}");
    cup_report(2, "p3");
    ck_assert_str_eq(guest_tournament(cup.host)->champion, "p3");
    ck_assert(guest_entrant(cup.host, "p1")->withdrawn && guest_entrant(cup.host, "p4")->withdrawn);
}
