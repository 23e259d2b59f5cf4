/* The forms that the server describes, as any client would use them. */
#include "tests/support/cup.h"
#include "tests/support/guests.h"

static const struct form_info *form_of(const struct client *client)
{
    return &client->last[REPLY_FORM].form;
}

static const struct form_row *row_of(const struct client *client, const char *label)
{
    for (int i = 0; i < form_of(client)->row_count; i++) {
        if (strcmp(form_of(client)->rows[i].label, label) == 0) {
            return &form_of(client)->rows[i];
        }
    }
    ck_abort_msg("\"%s\" has no row \"%s\"", form_of(client)->title, label);
    return NULL;
}

static void open_form(struct client *client, const char *name)
{
    client_say(client, "{'type':'form','open':'%s'}", name);
    client_await(client, REPLY_FORM);
}

/* `more` is further members of the request, each with a comma before it. */
static void press(struct client *client, const char *label, const char *more)
{
    client_say(client, "{'type':'form','row':%d%s}", row_of(client, label)->id, more);
    client_await(client, REPLY_FORM);
}

TEST(every_setting_that_a_mode_uses_has_a_row_that_its_owner_can_change)
{
    world_start();
    struct client *ada = world_player("ada", "");
    open_form(ada, "room_settings");
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (!setting_is_house_rule(id) && settings_offer(&client_room(ada)->settings, id)) {
            ck_assert_int_gt(row_of(ada, setting_table[id].label)->kind, ROW_ENTRY);
        }
    }
    press(ada, "First to", ",'press':'less'");
    ck_assert_str_eq(row_of(ada, "First to")->value, "99");
    press(ada, "First to", ",'text':'7'");
    press(ada, "Teams", ",'press':'more'");
    press(ada, "Seed", ",'text':'0042'");
    world_settle();
    ck_assert_int_eq(client_room(ada)->settings.first_to, 7);
    ck_assert_int_eq(client_room(ada)->settings.teams, 2);
    ck_assert_str_eq(client_room(ada)->settings.seed, "42");

    press(ada, "First to", ",'text':'100'");
    client_expect_error(ada, ERROR_BAD_FIELD, false, "a number from 1 to 99");
    ck_assert_str_eq(row_of(ada, "First to")->value, "7");
}

TEST(a_guest_can_read_the_settings_and_neither_change_them_nor_open_the_organisers_forms)
{
    world_start();
    world_player("ada", "");
    struct client *lin = world_player("lin", "");
    open_form(lin, "room_settings");
    press(lin, "First to", ",'press':'more'");
    ck_assert_str_eq(row_of(lin, "First to")->value, "1");
    row_of(lin, "The owner changes these, between series.");

    open_form(lin, "organiser");
    client_expect_error(lin, ERROR_BAD_FIELD, false, "no such form");
    ck_assert_int_eq(form_of(lin)->depth, 0);
    ck_assert_int_eq(form_of(lin)->row_count, 0);
}

TEST(presses_that_are_sent_together_are_taken_in_order_and_each_is_answered)
{
    world_start();
    struct client *ada = world_player("ada", "");
    open_form(ada, "room_settings");
    const int32_t row = row_of(ada, "First to")->id;
    for (int i = 0; i < 20; i++) {
        client_say(ada, "{'type':'form','row':%d,'press':'more'}", row);
    }
    world_settle();
    ck_assert_int_eq(ada->counts[REPLY_FORM], 21);
    ck_assert_str_eq(row_of(ada, "First to")->value, "21");
}

TEST(a_yes_that_comes_after_its_question_has_gone_answers_no_other)
{
    cup_open_entries("'format':'single'", 3);
    open_form(cup.host, "organiser");
    press(cup.host, "Remove an entrant", "");
    press(cup.host, "p1", "");
    const int32_t yes = row_of(cup.host, "Remove")->id;
    press(cup.host, "No", "");
    press(cup.host, "p2", "");
    client_say(cup.host, "{'type':'form','row':%d}", yes);
    client_await(cup.host, REPLY_FORM);
    ck_assert_str_eq(form_of(cup.host)->title, "Remove p2?");
    ck_assert_int_eq(guest_tournament(cup.host)->entrant_count, 3);

    press(cup.host, "Remove", "");
    ck_assert_int_eq(form_of(cup.host)->row_count, 2);
    ck_assert_str_eq(guest_tournament(cup.host)->entrants[1].name, "p3");
}

TEST(a_ban_by_address_first_names_whom_it_would_shut_out)
{
    cup_begin("'format':'single'", 4);
    open_form(cup.host, "organiser");
    press(cup.host, "People", "");
    press(cup.host, "p4", "");
    press(cup.host, "Ban their address too", "");
    const struct form_row *first = row_of(cup.host, "p1");
    ck_assert_int_eq(form_of(cup.host)->rows + form_of(cup.host)->row_count - first, 3);
    ck_assert_str_eq(first[2].label, "p3");
    client_sync(cup.players[4]);
}

TEST(a_player_changes_their_own_team_and_only_the_owner_has_the_other_rows)
{
    world_start();
    struct client *ada =
        client_join(client_hello(world_connect(), "ada"), "main", "player", "'teams':2");
    struct client *lin = client_join(client_hello(world_connect(), "lin"), "main", "player", "");
    open_form(lin, "players");
    ck_assert_int_eq(form_of(lin)->row_count, 2);
    press(lin, "ada", "");
    ck_assert_int_eq(form_of(lin)->row_count, 2);
    ck_assert(row_of(lin, "Team")->kind == ROW_NOTE && row_of(lin, "Handicap")->kind == ROW_NOTE);
    open_form(lin, "players");
    press(lin, "lin", "");
    press(lin, "Team", ",'press':'less'");
    ck_assert_str_eq(row_of(lin, "Team")->value, "1");

    open_form(ada, "players");
    press(ada, "lin", "");
    press(ada, "Handicap", ",'press':'more'");
    ck_assert_str_eq(row_of(ada, "Handicap")->value, "10%");
    press(ada, "Kick", "");
    ck_assert_str_eq(form_of(ada)->title, "Kick lin?");
    press(ada, "Kick", "");
    ck_assert_int_eq(client_await(lin, REPLY_LEFT)->left.reason, LEFT_KICKED);
    ck_assert_str_eq(form_of(ada)->title, "Players");
}

TEST(the_seeds_show_who_would_meet_whom_and_start_as_they_were_left)
{
    cup_open_entries("'format':'single'", 3);
    open_form(cup.host, "organiser");
    press(cup.host, "Seeds", "");
    ck_assert_str_eq(row_of(cup.host, "1. p1")->value, "has a bye");
    press(cup.host, "2. p2", ",'press':'less'");
    ck_assert_str_eq(row_of(cup.host, "2. p1")->value, "meets p3");
    client_say(cup.host, "{'type':'form','press':'back'}");
    client_await(cup.host, REPLY_FORM);
    press(cup.host, "Start the tournament", "");
    press(cup.host, "Start", "");
    ck_assert_int_eq(guest_entrant(cup.host, "p2")->seed, 1);
}

TEST(the_matches_to_award_are_those_in_play_and_then_the_latest_results)
{
    cup_begin("'format':'round_robin'", 4);
    guest_ask(cup.host, "{'type':'hold','held':true}");
    cup_report(2, "p2");
    open_form(cup.host, "organiser");
    press(cup.host, "Award or correct a match", "");
    ck_assert_int_eq(form_of(cup.host)->row_count, 2);
    assert_contains(form_of(cup.host)->rows[0].label, "p1");
    assert_contains(form_of(cup.host)->rows[1].label, "p2");
}
