/* The client on a terminal, against a stand-in that says what a real server seldom would, or only
 * a later release. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"

#define PLAYER(id, name, status)                                                                   \
    "{'id':" #id ",'name':'" name "','ready':true,'connected':true,'wins':0,'status':'" status "'" \
    "}"
#define ROOM(state, settings, players)                                                             \
    "{'type':'room','cause':'joined','name':'main','state':'" state                                \
    "','owner':2,'round':1,'spectators':0,"                                                        \
    "'settings':{" settings "},'players':[" players "]}"
#define DUO PLAYER(1, "ada", "playing") "," PLAYER(2, "lin", "playing")
#define NEWER_GAME "'rules':'zen','mode':'tunnel'"

struct visit {
    struct puppet *puppet;
    struct screen *screen;
};

/* Write ' for ". */
static void say(struct visit visit, const char *text)
{
    char line[2048];
    snprintf(line, sizeof line, "%s\n", text);
    for (char *quote = strchr(line, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    puppet_say(visit.puppet, line);
}

static void expect_shown(struct visit visit, const char *text)
{
    WAIT_UNTIL(screen_contains(visit.screen, text));
}

static void expect_heard(struct visit visit, const char *text)
{
    WAIT_UNTIL(strstr(visit.puppet->heard.bytes, text));
}

/* Returns once ada, who has id 1, has asked to join. */
static struct visit arrive(void)
{
    struct visit visit = {.puppet = puppet_start("127.0.0.1")};
    visit.screen = player_start((struct screen_options){0},
                                WORDS("join", visit.puppet->where, "--name", "ada"));
    expect_heard(visit, "\"join\"");
    return visit;
}

TEST(a_lobby_shows_newer_names_as_text)
{
    const struct visit visit = arrive();
    say(visit, ROOM("waiting", NEWER_GAME ",'wind':12", PLAYER(1, "ada", "napping")));
    say(visit, "{'type':'standings','players':[],'bests':["
               "{'name':'kim','rules':'zen','mode':'other','score':5,'lines':1,'ticks':60},"
               "{'name':'lin','rules':'zen','mode':'tunnel','score':7,'lines':1,'ticks':90}]}");
    expect_shown(visit, "main · zen tunnel");
    expect_shown(visit, "7 in 0:01.50");
    ck_assert(!screen_contains(visit.screen, "kim"));

    player_choose(visit.screen, "Room settings");
    expect_heard(visit, "\"room_settings\"");
    say(visit, "{'type':'form','depth':1,'serial':1,'title':'Room settings','rows':["
               "{'id':1,'kind':'note','label':'Mode','value':'tunnel'},"
               "{'id':2,'kind':'choice','label':'wind','value':'12'},"
               "{'id':3,'kind':'newer','label':'fog'}]}");
    expect_shown(visit, "‹ 12 ›");
    int row = 0;
    ck_assert(screen_find(visit.screen, "Mode  ", &row, NULL));
    assert_contains(screen_row(visit.screen, row), "tunnel");
    ck_assert(screen_find(visit.screen, "wind  ", &row, NULL));
    assert_contains(screen_row(visit.screen, row), "12");
    screen_send(visit.screen, SCREEN_RIGHT SCREEN_ESCAPE);
    expect_heard(visit, "\"row\":2,\"press\":\"more\"");
    say(visit, "{'type':'form','depth':1,'serial':1,'title':'Room settings','rows':[]}");
    expect_heard(visit, "\"press\":\"back\"");
    say(visit, "{'type':'form','depth':0,'serial':0,'title':'','rows':[]}");
    screen_wait_gone(visit.screen, "Room settings ─");

    player_choose(visit.screen, "Standings");
    expect_shown(visit, "zen other");
    screen_send(visit.screen, SCREEN_ESCAPE);
    screen_wait_gone(visit.screen, "zen other");

    player_choose(visit.screen, "Replays");
    say(visit, "{'type':'replays','replays':[{'name':'a','started':'b','room':'r','rules':'zen',"
               "'mode':'maze','players':1,'ticks':2,'bytes':3}]}");
    expect_shown(visit, "zen maze");
}

TEST(a_round_in_a_newer_mode_is_played_and_a_newer_reason_to_leave_is_not_called_a_kick)
{
    const struct visit visit = arrive();
    say(visit, ROOM("playing", NEWER_GAME, DUO));
    expect_shown(visit, "HOLD");
    screen_send(visit.screen, " ");
    expect_heard(visit, "\"drop\"");

    say(visit, "{'type':'left','reason':'moved'}");
    say(visit, "{'type':'rooms','rooms':[{'name':'r','state':'voting'," NEWER_GAME
               ",'players':1,'max_players':2,'spectators':0,'locked':false}]}");
    say(visit, "{'type':'notice','reason':'newer','args':['r'],'message':'You were moved.'}");
    expect_shown(visit, "You were moved.");
    expect_shown(visit, "zen tunnel  1 player  voting");
}

TEST(a_lan_search_lists_a_room_with_newer_names)
{
    static const struct room_summary room = {
        .name = "r", .max_players = 2, .state = "voting", .game = {"zen", "tunnel"}};
    struct beacon *beacon = beacon_start("127.0.0.1", 0, "den");
    beacon->answer.rooms = &room;
    beacon->answer.room_count = beacon->answer.rooms_total = 1;
    setenv("LINEFALL_DISCOVERY", beacon->where, 1);

    struct process *table = process_start(WORDS(test_program("linefall"), "list"));
    struct process *json = process_start(WORDS(test_program("linefall"), "list", "--json"));
    WAIT_UNTIL(process_output(table)[0] && process_output(json)[0]);
    ck_assert_int_eq(process_wait(table), 0);
    ck_assert_int_eq(process_wait(json), 0);
    assert_contains(process_output(table), "voting  zen tunnel");
    assert_contains(process_output(json),
                    "\"state\":\"voting\",\"rules\":\"zen\",\"mode\":\"tunnel\"");
}

TEST(an_error_that_names_another_request_does_not_answer_the_join)
{
    const struct visit visit = arrive();
    say(visit, "{'type':'error','code':'too_fast','message':'slow down','fatal':false,"
               "'request':'list_rooms'}");
    expect_shown(visit, "Slow down");
    say(visit, "{'type':'error','code':'bad_password','message':'locked','fatal':false,"
               "'request':'join'}");
    expect_shown(visit, "The password of main");
}

/* Both are five seconds past the time of sudden death. */
static const char *const late_rooms[] = {
    ROOM("playing", "'sudden_death':60,'gravity':false", DUO),
    ROOM("playing", "'sudden_death':60,'gravity':true", DUO),
};

TEST_EACH(the_clock_turns_red_only_where_sudden_death_comes, COUNT_OF(late_rooms))
{
    const struct visit visit = arrive();
    say(visit, late_rooms[index]);
    say(visit, "{'type':'frame','tick':3900,'boards':[]}");
    int column = 0;
    int row = 0;
    WAIT_UNTIL(screen_find(visit.screen, " 1:", &row, &column));
    const bool gravity = index == 1;
    const int colour = screen_cell_at(visit.screen, row, column + 1).foreground;
    ck_assert_int_eq(colour != SCREEN_DEFAULT_COLOR, gravity);
}

TEST(whoever_finishes_a_sprint_first_watches_the_rest_and_leaves_unasked)
{
    const struct visit visit = arrive();
    say(visit, ROOM("playing", "'mode':'sprint'", DUO "," PLAYER(3, "kim", "playing")));
    say(visit, "{'type':'frame','tick':900,'boards':[{'id':1,'lines':40,'ended':900},"
               "{'id':3,'lines':33,'rows':[[0,'GGGG.GGGGG']]}]}");
    expect_shown(visit, "FINISHED");
    expect_shown(visit, "] enlarge");
    screen_send(visit.screen, "]]");
    expect_shown(visit, "── kim ──"); /* only the main board has so wide a frame */
    screen_send(visit.screen, "q");
    expect_heard(visit, "\"leave\"");
    player_expect_exit(visit.screen, 0, NULL);
}

TEST(a_coming_lock_is_confirmed_and_discarded_keys_are_shown_to_be)
{
    const struct visit visit = arrive();
    expect_heard(visit, "\"predicts\":true");
    say(visit, ROOM("playing", "'mode':'versus'", DUO));
    say(visit, "{'type':'frame','tick':29,'boards':[],'steering':{'confirm':true}}");
    expect_heard(visit, "{\"type\":\"seen\",\"tick\":29}");
    ck_assert_ptr_null(strstr(screen_output(visit.screen), "LATE"));
    say(visit, "{'type':'frame','tick':50,'ack':1,'boards':[],'steering':{'discarded':1}}");
    WAIT_UNTIL(strstr(screen_output(visit.screen), "LATE")); /* too brief to look for on screen */
    screen_wait_gone(visit.screen, "TOO LATE");
}

TEST(a_side_boards_lock_is_confirmed_to_the_side_board)
{
    const struct visit visit = arrive();
    say(visit, ROOM("waiting", "'mode':'versus'", DUO));
    say(visit,
        "{'type':'room','side':true,'name':'side','state':'playing','owner':1,'spectators':0,"
        "'settings':{'mode':'endless'},'players':[" PLAYER(1, "ada", "playing") "]}");
    say(visit, "{'type':'frame','side':true,'tick':29,'boards':[],'steering':{'confirm':true}}");
    expect_heard(visit, "{\"type\":\"seen\",\"tick\":29,\"side\":true}");
}
