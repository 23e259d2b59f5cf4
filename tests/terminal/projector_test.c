/* The projector, told of an event by a stand-in server. It is id 1, and watches ada play lin. */
#include <stdio.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"

#define PLAYER(id, name, wins)                                                                     \
    "{'id':" #id ",'name':'" name "','ready':true,'connected':true,'wins':" #wins                  \
    ",'status':'playing'}"
#define GLANCE(name, state, match)                                                                 \
    "{'room':{'name':'" name "','state':'" state "','rules':'modern','mode':'versus','players':2," \
    "'max_players':2,'spectators':0,'locked':false,'first_to':3,'match':" #match
#define MATCH(id, round, slots, players)                                                           \
    "{'id':" #id ",'number':" #id ",'bracket':'winners','round':" #round ",'column':" #round       \
    ",'slots':" #slots ",'stage':'Round','wins':[0,0],'players':[" players "]"
#define SAMS_MATCH(rival) MATCH(4, 2, 2, "'sam'," rival) "}"

static struct puppet *puppet;

/* Write ' for ". */
static void say(const char *message)
{
    char line[4096];
    snprintf(line, sizeof line, "%s\n", message);
    for (char *quote = strchr(line, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    puppet_say(puppet, line);
}

static struct screen *start_projector(int columns, int rows)
{
    const struct words no_fonts =
        words_of("FONTCONFIG_FILE=%s", scratch_write("fonts.conf", "<fontconfig/>"));
    puppet = puppet_start("127.0.0.1");
    struct screen *screen = player_start(
        (struct screen_options){.columns = columns, .rows = rows, .env = WORDS(no_fonts.text)},
        WORDS("watch", puppet->where));
    WAIT_UNTIL(puppet->heard.bytes && strstr(puppet->heard.bytes, "\"join\""));
    return screen;
}

static void tell_of_matches(void)
{
    say("{'type':'room','name':'match 1','state':'playing','owner':2,'settings':{'first_to':3},"
        "'spectators':1,'match':1,'stage':'Round','players':[" PLAYER(2, "ada", 2) "," PLAYER(
            3, "lin", 1) "]}");
    // clang-format off
    say("{'type':'tournament','settings':{},'name':'Cup','format':'single','state':'running',"
        "'entrants':[],'up_next':[" SAMS_MATCH("'kim / joe'") "],'matches':["
        MATCH(1, 1, 4, "'ada','lin'") ",'room':'match 1'},"
        MATCH(2, 1, 4, "'bob','eve'") ",'room':'match 2'},"
        MATCH(3, 1, 4, "'kim','joe'") ",'room':'match 3'}," SAMS_MATCH("null") "]}");
    // clang-format on
    say("{'type':'overview','room_total':3,'featured':'match 1','rooms':[" GLANCE(
        "match 1", "playing",
        1) "}}," GLANCE("match 2", "playing",
                        2) ",'scores':[{'name':'eve','wins':2},{'name':'bob','wins':0}]},"
                           "'boards':[{'id':4,'full':true,'name':'bob','alive':true,'rows':[[0,'"
                           "IIII......']]},"
                           "{'id':5,'full':true,'name':'eve','alive':true}]}," GLANCE(
                               "match 3", "waiting", 3) "}}]}");
}

static void tell_of_an_idle_room(const char *overview_members)
{
    char overview[128];
    snprintf(overview, sizeof overview, "{'type':'overview','room_total':0,'rooms':[]%s}",
             overview_members);
    say("{'type':'room','name':'main','state':'waiting','owner':2,'settings':{},'spectators':1,'"
        "players':[]}");
    say(overview);
}

static bool stands_at(struct screen *screen, const char *const *rows, int top, int left)
{
    for (int y = 0; rows[y]; y++) {
        for (int x = 0; rows[y][x]; x++) {
            if (screen_cell_at(screen, top + y, left + x).reverse != (rows[y][x] == '#')) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the screen, of 213x56, has these rows anywhere, with '#' for a cell of large lettering.
 */
static bool shows_large(struct screen *screen, const char *const *rows)
{
    for (int top = 0; top + 5 <= 56; top++) {
        for (int left = 0; left + (int)strlen(rows[0]) <= 213; left++) {
            if (stands_at(screen, rows, top, left)) {
                return true;
            }
        }
    }
    return false;
}

#define LARGE_ADA                                                                                  \
    WORDS("######  ####    ######", "##  ##  ##  ##  ##  ##", "######  ##  ##  ######",            \
          "##  ##  ##  ##  ##  ##", "##  ##  ####    ##  ##")

TEST(the_projector_enlarges_its_match_beside_the_others_and_who_is_next)
{
    struct screen *screen = start_projector(213, 56);
    tell_of_matches();
    WAIT_UNTIL(screen_contains(screen, "0 : 2 match point"));
    player_wait_for_board(screen, "bob", "IIII......\n");
    screen_wait_for(screen, "╰───────────────── lin ──────────────────╯");
    screen_wait_for(screen, "kim - joe");
    screen_wait_for(screen, "sam - kim / joe");
    screen_wait_for(screen, "To join: linefall join 127.0.0.1");
    ck_assert(!screen_contains(screen, "bob - eve") && !screen_contains(screen, "--room"));
    ck_assert(shows_large(screen, LARGE_ADA));
    ck_assert(shows_large(screen, WORDS("######", "    ##", "######", "##    ", "######")));
}

TEST(a_small_projector_says_the_same_in_plain_letters)
{
    struct screen *screen = start_projector(213, 56);
    tell_of_matches();
    WAIT_UNTIL(screen_contains(screen, "0 : 2"));
    for (int columns = 60; columns < 200; columns += 23) {
        screen_resize(screen, columns, 23 + columns % 31);
        WAIT_UNTIL(screen_contains(screen, " lin ") && screen_contains(screen, "To join"));
    }
    screen_resize(screen, 80, 24);
    WAIT_UNTIL(strstr(screen_row(screen, 0), "Cup") && screen_contains(screen, "POINT"));
    say("{'type':'result','seed':'1','round':1,'reason':'last_standing','ticks':60,'series_over':"
        "true,'"
        "winners':[2],'ranking':[]}");
    WAIT_UNTIL(screen_contains(screen, " wins ") && !screen_contains(screen, "POINT"));
    screen_wait_for(screen, "eve");
}

TEST(between_matches_the_projector_has_the_bracket_even_in_no_room)
{
    struct screen *screen = start_projector(120, 24);
    tell_of_matches();
    WAIT_UNTIL(screen_contains(screen, "0 : 2"));
    say("{'type':'left','reason':'asked'}");
    say("{'type':'overview','room_total':1,'rooms':[" GLANCE("match 3", "waiting", 3) "}}]}");
    WAIT_UNTIL(!screen_contains(screen, "0 : 2"));
    screen_wait_for(screen, "sam - kim / joe");
    screen_wait_for(screen, "kim ─");
}

TEST(a_podium_ends_the_tournament)
{
    struct screen *screen = start_projector(213, 56);
    tell_of_an_idle_room(",'scene':'podium'");
    say("{'type':'tournament','settings':{},'name':'Cup','format':'single','state':'finished','"
        "matches':[],'"
        "entrants':["
        "{'name':'名前','place':1},{'name':'Ådá','place':2},{'name':'три','place':3},"
        "{'name':'τρία','place':3},{'name':'五','place':5}]}");
    int first = 0;
    int third = 0;
    WAIT_UNTIL(screen_contains(screen, "τρία") && screen_find(screen, "名前", &first, NULL) &&
               screen_find(screen, "три", &third, NULL) && shows_large(screen, LARGE_ADA));
    ck_assert(first < third && !screen_contains(screen, "五"));
}

TEST(the_projector_shows_announcements_and_hides_chat_when_told_to)
{
    struct screen *screen = start_projector(80, 24);
    tell_of_an_idle_room("");
    say("{'type':'chat','from':2,'name':'ada','text':'rude'}");
    WAIT_UNTIL(screen_contains(screen, "ada: rude"));
    tell_of_an_idle_room(",'chat_hidden':true");
    WAIT_UNTIL(!screen_contains(screen, "rude"));
    say("{'type':'tournament','settings':{},'name':'Cup','format':'single','state':'open','matches'"
        ":[],'entrants'"
        ":[]}");
    say("{'type':'chat','from':2,'name':'ada','text':'ruder'}");
    WAIT_UNTIL(screen_contains(screen, "Enter now"));
    say("{'type':'announcement','text':'Pizza is here'}");
    WAIT_UNTIL(screen_contains(screen, "Announcement") && screen_contains(screen, "Pizza is here"));
    ck_assert(!strstr(screen_output(screen), "ruder"));
}

TEST(a_real_projector_finds_the_games_in_other_rooms_by_itself)
{
    struct process *server = server_start(NULL);
    struct screen *screen = player_start((struct screen_options){.columns = 160, .rows = 45},
                                         WORDS("watch", server->address));
    static const char *const names[] = {"ada", "lin", "bob", "eve"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct client *client = client_hello(client_connect(server->port), names[i]);
        client_ready(client_join(client, i < 2 ? "east" : "west", "player", PLAYER_SCRIPTED));
    }
    for (int i = 0; i < COUNT_OF(names); i++) {
        char label[16];
        snprintf(label, sizeof label, "─ %s ─", names[i]);
        screen_wait_for(screen, label);
    }
}

TEST(the_result_gives_our_new_rating_and_a_wide_one_everybodys)
{
    struct screen *screen = start_projector(170, 50);
    say("{'type':'room','name':'main','state':'playing','owner':2,'settings':{},'spectators':0,"
        "'players':[" PLAYER(1, "ada", 0) "," PLAYER(2, "lin", 0) "]}");
    say("{'type':'result','seed':'1','round':1,'reason':'last_standing','ticks':60,'series_over':"
        "true,'winners':[1],'ranking':["
        "{'id':1,'name':'ada','place':1,'won':true,'score':0,'lines':0,'pieces':0,'attack':0},"
        "{'id':2,'name':'lin','place':2,'score':0,'lines':0,'pieces':0,'attack':0}]}");
    say("{'type':'ratings','round':1,'players':[{'id':1,'rating':1216,'change':16},"
        "{'id':2,'rating':1184,'change':-16}]}");
    WAIT_UNTIL(screen_contains(screen, "Your rating is now 1216 (+16)"));
    screen_wait_for(screen, "1184 -16");
}
