/* What the server concludes for its clients: verdicts, news, outlooks and the projector's scene. */
#include "server/room/verdict.h"
#include "tests/support/cup.h"
#include "tests/support/guests.h"

#define assert_says(phrase, words) assert_words(phrase_words(phrase), words)

static void assert_words(struct words said, const char *expected)
{
    ck_assert_str_eq(said.text, expected);
}

static const struct {
    enum mode mode;
    enum end_reason reason;
    enum stake stake;
    bool has_winner, forfeit;
    const char *watcher, *winner, *loser, *forfeiter;
} endings[] = {
    {MODE_VERSUS, END_LAST_STANDING, STAKE_GAME, true, false, "p1 wins", "You win!",
     "You lose. p1 wins", "You forfeited. p1 wins"},
    {MODE_VERSUS, END_LAST_STANDING, STAKE_SERIES, true, false, "p1 wins the series",
     "You win the series!", "You lose. p1 wins the series", "You forfeited. p1 wins the series"},
    {MODE_VERSUS, END_LAST_STANDING, STAKE_ROUND, true, true, "p1 wins the round by forfeit",
     "You win the round by forfeit!", "You lose. p1 wins the round",
     "You forfeited. p1 wins the round"},
    {MODE_VERSUS, END_DRAW, STAKE_GAME, false, false, "A draw: the last boards fell together", "",
     "", ""},
    {MODE_VERSUS, END_ABORTED, STAKE_GAME, false, false, "The round was called off", "", "", ""},
    {MODE_SPRINT, END_GOAL, STAKE_GAME, true, false, "Goal reached for p1: 1:02.05",
     "Goal reached: 1:02.05", "", ""},
    {MODE_ULTRA, END_GOAL, STAKE_GAME, true, false, "Time is up for p1: 1,200 points",
     "Time is up: 1,200 points", "", ""},
    {MODE_ENDLESS, END_TOPPED_OUT, STAKE_GAME, false, false, "Game over", "", "", "You forfeited"},
};

TEST_EACH(every_ending_has_its_own_verdict, COUNT_OF(endings))
{
    const struct seat seats[] = {{.id = 1}, {.id = 2}};
    const struct setup setup = {
        .settings.mode = endings[index].mode, .seats = seats, .seat_count = 2};
    const struct placing ranking[] = {
        {1, "p1", .score = 1200, .ticks = 3723, .won = endings[index].has_winner},
        {2, "p2", .forfeit = endings[index].forfeit}};
    const struct result result = {
        .reason = endings[index].reason, .ranking = ranking, .ranking_count = 2};
    const struct verdict verdict = verdict_of(&setup, &result, endings[index].stake, NULL);
    assert_says(verdict.watcher, endings[index].watcher);
    assert_says(verdict.winner, endings[index].winner);
    assert_says(verdict.loser, endings[index].loser);
    assert_says(verdict.forfeiter, endings[index].forfeiter);
}

TEST(a_team_wins_by_its_number)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_duel("'teams':2,'first_to':2", &ada, &lin);
    world_top_out(ada);
    world_tick(1);
    assert_says(client_await(ada, REPLY_RESULT)->verdict.loser, "You lose. Team 2 wins the round");
}

TEST(a_room_hears_who_comes_and_goes_but_not_of_itself)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    assert_says(client_await(ada, REPLY_NEWS)->news, "lin took a seat");
    client_close(lin);
    assert_says(client_await(ada, REPLY_NEWS)->news, "lin lost the connection");
    lin = world_connect();
    client_say(lin, "{'type':'hello','protocol':2,'name':'kim'}\n{'type':'join','room':'main','"
                    "role':'player'}");
    assert_says(client_await(ada, REPLY_NEWS)->news, "kim took a seat");
    client_say(lin, "{'type':'leave'}");
    assert_says(client_await(ada, REPLY_NEWS)->news, "kim left their seat");
    ck_assert_int_eq(lin->counts[REPLY_NEWS], 0);
}

TEST_EACH(in_a_crowd_a_knockout_is_news_only_to_those_concerned, 2)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *fan = world_spectator("fan");
    guest_ask(ada, "{'type':'add_bot','level':1,'count':%d}", index ? 29 : 2);
    client_ready(ada);
    world_top_out(ada);
    world_tick(2);
    assert_says(client_await(ada, REPLY_NEWS)->news, "ada topped out");
    ck_assert_int_eq(fan->counts[REPLY_NEWS], !index);
}

static void assert_outlook(const char *name, const char *words)
{
    world_jump(2000);
    assert_says(guest_entrant(cup.host, name)->outlook, words);
}

TEST(each_entrant_is_told_what_comes_next_until_there_is_a_champion)
{
    cup_begin("'format':'single'", 3);
    assert_outlook("p1", "Final: you play p2 or p3 next.");
    assert_outlook("p2", "Semi-final: you play p3 now.");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->match, 2);
    ck_assert_int_eq(guest_tournament(cup.host)->up_next_count, 1);
    ck_assert_str_eq(guest_tournament(cup.host)->up_next[0].players[1], "p2 / p3");
    ck_assert(!guest_tournament(cup.host)->takes_entries);
    cup_report(1, "p3");
    assert_outlook("p2", "You are out, in 3rd place.");
    cup_report(2, "p3");
    assert_outlook("p3", "You are the champion!");
    assert_outlook("p1", "p3 is the champion. You came 2nd.");
    ck_assert_str_eq(guest_tournament(cup.host)->champion, "p3");
}

TEST(each_match_of_a_double_elimination_has_its_place_in_a_tree)
{
    cup_begin("'format':'double'", 4);
    static const int places[][3] = {{BRACKET_WINNERS, 1, 2}, {BRACKET_WINNERS, 1, 2},
                                    {BRACKET_LOSERS, 1, 1},  {BRACKET_WINNERS, 2, 1},
                                    {BRACKET_LOSERS, 2, 1},  {BRACKET_WINNERS, 3, 1}};
    int found = 0;
    for (int i = 0; i < COUNT_OF(places); i++) {
        for (int32_t id = 1; id <= COUNT_OF(places); id++) {
            const struct match_info *match = guest_match(cup.host, id);
            found += (int)match->tree == places[i][0] && match->column == places[i][1] &&
                     match->slots == places[i][2];
        }
    }
    ck_assert_int_eq(found, COUNT_OF(places) + 2); /* the first two fit each other's places */
}

static enum scene_kind scene_after(struct client *projector, int milliseconds)
{
    world_jump(100);
    world_jump(milliseconds);
    return projector->last[REPLY_OVERVIEW].overview.scene;
}

TEST(a_projector_is_given_the_bracket_then_the_match_then_its_winner_and_then_the_podium)
{
    cup_begin("'format':'single'", 2);
    struct client *projector = client_hello(world_connect(), "wall");
    guest_ask(projector, "{'type':'overview','wanted':true,'follow':true}");
    ck_assert_int_eq(scene_after(projector, 100), SCENE_BRACKET);
    cup_ready_both(1, 2);
    ck_assert_int_eq(scene_after(projector, 100), SCENE_ROOM);
    cup_lose_round(2);
    ck_assert_int_eq(scene_after(projector, 1000), SCENE_ROOM);
    ck_assert_int_eq(scene_after(projector, 3000), SCENE_PODIUM);
    assert_says(cup.players[1]->last[REPLY_RESULT].verdict.winner, "You win!");
}
