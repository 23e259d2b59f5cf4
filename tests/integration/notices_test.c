/* Whatever happens to somebody unasked, they are told what, why, and what comes next. */
#include "tests/support/cup.h"
#include "tests/support/guests.h"

/* The newest notice, with what follows it. */
static void assert_told(struct client *client, const char *expected)
{
    const struct reply *reply = client_await(client, REPLY_NOTICE);
    const struct words next = phrase_words(reply->next);
    const struct words told =
        words_of("%s%s%s", phrase_words(reply->notice).text, next.text[0] ? " " : "", next.text);
    ck_assert_str_eq(told.text, expected);
}

static void assert_says(struct phrase phrase, const char *expected)
{
    const struct words words = phrase_words(phrase);
    ck_assert_str_eq(words.text, expected);
}

static const struct room_status *status_for(const struct client *client)
{
    world_settle();
    return &client_room(client)->status;
}

/* Its notes, each with a line ending. */
static struct words question(struct client *client, const char *request)
{
    client_say(client, "{'type':'form',%s}", request);
    const struct form_info *form = &client_await(client, REPLY_FORM)->form;
    struct words notes = {""};
    for (int i = 0; i < form->row_count && form->rows[i].kind == ROW_NOTE; i++) {
        notes = words_of("%s%s\n", notes.text, form->rows[i].label);
    }
    return notes;
}

TEST(a_correction_tells_those_whose_match_it_undoes_and_keeps_the_score)
{
    cup_begin("'format':'single'", 4);
    cup_ready_both(1, 4);
    cup_lose_round(4);
    cup_report(2, "p2");
    assert_told(cup.players[2],
                "The organiser has ruled that p2 wins your match. Final: you play p1 now.");
    struct client *fan = client_hello(world_connect(), "fan");
    client_join(fan, guest_match(cup.host, 3)->room, "spectator", "");
    cup_ready_both(1, 2);

    cup_report(1, "p4");
    assert_told(cup.players[1],
                "The organiser has corrected a result: p4 beat p1. Your match against "
                "p2 does not count. You are out, in 3rd place.");
    assert_told(cup.players[2],
                "The organiser has corrected a result: p4 beat p1. Your match against "
                "p1 does not count. Final: you play p4 now.");
    assert_told(cup.players[4],
                "The organiser has corrected a result: p4 beat p1. Final: you play p2 now.");
    assert_told(fan, "The organiser has called off the match that you were watching.");
    ck_assert_int_eq(guest_match(cup.host, 1)->award, AWARD_CORRECTION);
    ck_assert_int_eq(guest_match(cup.host, 1)->wins[1], 1);
    ck_assert_int_eq(guest_match(cup.host, 2)->award, AWARD_RULING);
}

TEST(a_correction_that_changes_the_champion_says_so_before_and_after)
{
    cup_begin("'format':'round_robin'", 3);
    cup_report(1, "p2");
    cup_report(2, "p1");
    cup_report(3, "p1");
    ck_assert_str_eq(guest_tournament(cup.host)->champion, "p1");
    assert_says(guest_tournament(cup.host)->tie_breaks[0], "Wins against those tied");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->tie_break_count, 2);

    guest_ask(cup.host, "{'type':'tournament_report','match':3,'winner':'p2','preview':true}");
    ck_assert_str_eq(cup.host->last[REPLY_CONSEQUENCES].consequences.champion, "p2");
    question(cup.host, "'open':'award','match':3");
    const int32_t p2_row = cup.host->last[REPLY_FORM].form.rows[1].id;
    assert_contains(question(cup.host, FORMAT("'row':%d", p2_row)).text,
                    "p2 would be the champion, and p1 no longer.\n");
    ck_assert_str_eq(guest_tournament(cup.host)->champion, "p1");

    cup_report(3, "p2");
    assert_told(
        cup.players[1],
        "The organiser has corrected a result: p2 beat p1. p2 is the champion. You came 2nd.");
    assert_told(
        cup.players[3],
        "The organiser has corrected a result: p2 beat p1. p2 is the champion. You came 3rd.");
}

TEST(a_no_show_is_counted_down_for_all_and_the_absentee_hears_on_coming_back)
{
    cup_begin("'format':'single','no_show':30", 2);
    struct client *projector = client_hello(world_connect(), "projector");
    guest_ask(projector, "{'type':'overview','wanted':true}");
    assert_says(status_for(cup.players[1])->watcher, "Waiting for p1 and p2");
    client_close(cup.players[2]);
    client_ready(cup.players[1]);
    world_jump(10 * 1000);
    const struct room_thumbnail *shown = projector->last[REPLY_OVERVIEW].overview.rooms;
    assert_says(shown->status, "Waiting for p2");
    ck_assert_int_eq(shown->seconds.value, 20);

    guest_ask(cup.host, "{'type':'hold','held':true}");
    world_jump(60 * 1000);
    shown = projector->last[REPLY_OVERVIEW].overview.rooms;
    assert_says(shown->status, "The organiser is holding the start");
    ck_assert(!shown->seconds.given && guest_tournament(projector)->held);

    guest_ask(cup.host, "{'type':'hold','held':false}");
    world_jump(21 * 1000);
    assert_told(cup.players[1],
                "p2 was not ready in time, so the match is yours. You are the champion!");
    ck_assert_int_eq(guest_match(cup.host, 1)->award, AWARD_NO_SHOW);
    assert_told(guest_hello(world_connect(), "p2", "p2"),
                "You were not ready in time, so your match went to p1.");
}

TEST(a_removed_entrant_and_their_opponent_are_both_told)
{
    cup_begin("'format':'single'", 4);
    guest_ask(cup.host, "{'type':'tournament_remove','name':'p4'}");
    assert_told(cup.players[4], "The organiser has taken you out of Cup.");
    assert_told(cup.players[1],
                "The organiser has taken p4 out, so the match is yours. Final: you play "
                "p2 or p3 next.");
    ck_assert_int_eq(cup.players[2]->counts[REPLY_NOTICE], 0);
}

/* Presses the row of the open form that has this label, and returns the notes that follow. */
static struct words choose(struct client *client, const char *label)
{
    const struct form_info *form = &client->last[REPLY_FORM].form;
    int row = 0;
    while (strcmp(form->rows[row].label ? form->rows[row].label : "", label) != 0) {
        ck_assert_msg(++row < form->row_count, "no row is called %s", label);
    }
    return question(client, FORMAT("'row':%d", form->rows[row].id));
}

TEST(taking_out_a_finalist_says_first_who_would_be_champion)
{
    cup_begin("'format':'single'", 4);
    ck_assert(!strstr(question(cup.players[1], "'open':'withdraw'").text, "champion"));
    cup_report(1, "p1");
    cup_report(2, "p2");
    assert_contains(question(cup.players[1], "'open':'withdraw'").text,
                    "p2 would be the champion.");
    question(cup.host, "'open':'organiser'");
    choose(cup.host, "Remove an entrant");
    assert_contains(choose(cup.host, "p2").text, "p1 would be the champion.");
    ck_assert(!guest_tournament(cup.host)->champion);
}

TEST(a_start_that_breaks_up_a_round_says_so_before_and_tells_whoever_is_left)
{
    cup_open_entries("'format':'single'", 2);
    struct client *ada = world_player("ada", "");
    client_join(cup.players[1], client_room(ada)->name, "player", "");
    client_ready(ada);
    client_ready(cup.players[1]);
    world_settle();
    question(cup.host, "'open':'organiser'");
    assert_contains(choose(cup.host, "Start the tournament").text, "Entrants now in a round: 1.");
    guest_ask(cup.host, "{'type':'tournament_start'}");
    assert_told(ada,
                "Tournament matches are calling players out of this round, so it is not rated.");
}

TEST(an_arenas_clock_stands_still_in_a_hold_and_its_end_is_told)
{
    cup_begin("'format':'arena','minutes':1", 3);
    world_jump(20 * 1000);
    guest_ask(cup.host, "{'type':'hold','held':true}");
    world_jump(5 * 60 * 1000);
    guest_ask(cup.host, "{'type':'get_tournament'}");
    ck_assert_int_eq(guest_tournament(cup.host)->ends_in_ms.value, 40 * 1000);
    guest_ask(cup.host, "{'type':'hold','held':false}");
    world_jump(41 * 1000);
    assert_told(cup.players[3],
                "Cup makes no more matches. Time is up. The last matches are being played out.");
    assert_says(guest_tournament(cup.host)->outlook,
                "Time is up. The last matches are being played out.");
}

TEST(a_lobby_that_cannot_start_says_why)
{
    world_start();
    struct client *ada = world_player("ada", "'teams':2");
    assert_says(status_for(ada)->owner, "Waiting for an opponent: invite a friend, or add a bot");
    struct client *lin = world_player("lin", "");
    assert_says(status_for(ada)->watcher, "0 of 2 ready. The round starts when all are.");
    guest_ask(ada, "{'type':'seat','id':%d,'team':1}", lin->id);
    assert_told(lin, "ada has put you on team 1.");
    client_ready(ada);
    client_ready(lin);
    assert_says(status_for(ada)->watcher, "Everyone is on one team: somebody must change sides");
    guest_ask(ada, "{'type':'ready','ready':false}");
    guest_ask(lin, "{'type':'seat','team':2}");
    client_close(lin);
    assert_says(status_for(ada)->owner, "Waiting for lin. To play on, kick them under Players");
    ck_assert_int_gt(status_for(ada)->ms.value, 9 * 60 * 1000);
}

TEST(a_handicap_says_that_it_unrates_the_round_and_calling_a_rated_one_off_warns)
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    guest_ask(ada, "{'type':'seat','id':%d,'handicap':20}", lin->id);
    assert_told(lin, "ada has set your handicap: you are spared 20% of the garbage.");
    assert_says(client_room(lin)->unrated,
                "With a handicap, the round does not count in the standings.");
    client_ready(ada);
    client_ready(lin);
    ck_assert_str_eq(question(ada, "'open':'abort'").text, "Nobody wins it.\n\n");
    guest_ask(ada, "{'type':'abort'}");
    assert_says(client_await(lin, REPLY_RESULT)->verdict.watcher, "ada called the round off");

    guest_ask(ada, "{'type':'seat','id':%d,'handicap':0}", lin->id);
    assert_says(client_room(ada)->unrated, "");
    client_ready(ada);
    client_ready(lin);
    world_jump(2000);
    ck_assert(client_room(lin)->rated);
    assert_contains(question(ada, "'open':'abort'").text, "It counts as your loss");
}

TEST(whoever_is_left_out_kicked_or_muted_is_told_and_so_is_the_room)
{
    world_start();
    world_keep_records();
    struct client *host = guest_organiser(world_connect());
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    struct client *kim = world_player("kim", "");
    client_ready(ada);
    client_ready(lin);
    guest_ask(ada, "{'type':'start'}");
    assert_told(kim,
                "The round started without you, as you were not ready. Get ready for the next.");
    guest_ask(host, "{'type':'mute','id':%d,'muted':true}", kim->id);
    assert_told(kim, "The organiser has muted you. You can play, but not chat.");
    guest_ask(ada, "{'type':'kick','id':%d}", kim->id);
    world_settle();
    assert_says(lin->last[REPLY_NEWS].news, "kim was kicked");
}

TEST(a_numbered_name_is_explained_and_can_be_changed_between_rounds)
{
    world_start();
    struct client *bea = world_player("Bea", "");
    struct client *other = world_player("bea", "");
    assert_contains(phrase_words(client_await(other, REPLY_NOTICE)->notice).text,
                    "Somebody else has the name bea here, so you are bea-2.");
    client_say(other, "{'type':'rename','name':'BEA'}");
    client_expect_error(other, ERROR_BAD_NAME, false, "omebody else has the name BEA");
    guest_ask(other, "{'type':'rename','name':'Trix'}");
    ck_assert_str_eq(other->last[REPLY_RENAMED].renamed.name, "Trix");
    assert_says(client_await(bea, REPLY_NEWS)->news, "bea-2 is now called Trix");
    world_settle();
    ck_assert_str_eq(client_player(bea, other->id)->name, "Trix");
    ck_assert_str_eq(guest_name(client_hello(world_connect(), "trix")), "trix-2");
    ck_assert_str_eq(guest_name(client_hello(world_connect(), "bea-2")), "bea-2");

    client_ready(bea);
    client_ready(other);
    client_say(other, "{'type':'rename','name':'Tri'}");
    client_expect_error(other, ERROR_NOT_ALLOWED, false, "once this round is over");
}

TEST(an_entrant_keeps_their_name)
{
    cup_open_entries("'format':'single'", 1);
    client_say(cup.players[1], "{'type':'rename','name':'other'}");
    client_expect_error(cup.players[1], ERROR_NOT_ALLOWED, false, "keeps their name");
}

TEST(an_announcement_is_repeated_for_a_minute_to_those_who_connect)
{
    cup_open_entries("'format':'single'", 0);
    guest_ask(cup.host, "{'type':'announce','text':'Pizza'}");
    world_jump(50 * 1000);
    struct client *ada = client_hello(world_connect(), "ada");
    ck_assert_str_eq(client_await(ada, REPLY_ANNOUNCEMENT)->announcement.text, "Pizza");
    world_jump(11 * 1000);
    struct client *lin = client_hello(world_connect(), "lin");
    client_sync(lin);
    ck_assert_int_eq(lin->counts[REPLY_ANNOUNCEMENT], 0);
}

static struct client *watch_scenes(void)
{
    struct client *projector = client_hello(world_connect(), "projector");
    guest_ask(projector, "{'type':'overview','wanted':true,'follow':true}");
    return projector;
}

TEST(the_projector_keeps_the_way_in_up_while_entries_are_open)
{
    cup_open_entries("'format':'single'", 0);
    const struct reply *overview = &watch_scenes()->last[REPLY_OVERVIEW];
    client_ready(world_player("ada", ""));
    client_ready(world_player("lin", ""));
    world_jump(1000);
    ck_assert_str_eq(overview->overview.rooms[0].room.state, "playing");
    ck_assert_int_eq(overview->overview.scene, SCENE_BRACKET);
}

TEST(the_projector_enlarges_the_final_and_then_shows_the_podium_and_the_table_in_turn)
{
    cup_begin("'format':'single','bronze':true", 4);
    cup_report(1, "p1");
    cup_report(2, "p2");
    const struct reply *overview = &watch_scenes()->last[REPLY_OVERVIEW];
    cup_ready_both(3, 4);
    world_jump(100);
    ck_assert_str_eq(overview->overview.featured, client_room(cup.players[3])->name);
    cup_ready_both(1, 2);
    world_jump(100);
    ck_assert_str_eq(overview->overview.featured, client_room(cup.players[1])->name);
    cup_lose_round(4);
    cup_lose_round(2);
    world_jump(100);
    world_jump(5 * 1000);
    ck_assert_int_eq(overview->overview.scene, SCENE_PODIUM);
    world_jump(15 * 1000);
    ck_assert_int_eq(overview->overview.scene, SCENE_BRACKET);
    world_jump(15 * 1000);
    ck_assert_int_eq(overview->overview.scene, SCENE_PODIUM);
}
