/* A tournament on the real server, which is killed again and again. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/game/rng.h"
#include "tests/support/guests.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

enum {
    PLAYERS = 16,
    MATCHES_MAX = 2 * PLAYERS - 1,
    KILLS = 8,
};

static struct process *server;
static struct client *host;
static struct client *players[PLAYERS];

/* All that anybody has been told. */
static struct {
    int32_t wins[2];
    char winner[16];
} announced[MATCHES_MAX + 1];
static int32_t rounds_told[PLAYERS][MATCHES_MAX + 1]; /* wins, by each player's own `room` */
static int rounds_announced;

static void connect_all(void)
{
    server = server_start(NULL);
    host = guest_organiser(client_connect(server->port));
    for (int i = 0; i < PLAYERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        players[i] = guest_hello(client_connect(server->port), name, name);
        ck_assert_str_eq(guest_name(players[i]), name);
    }
}

static void note_announcements(void)
{
    const struct tournament_info *tournament = guest_tournament(host);
    rounds_announced = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *match = &tournament->matches[i];
        memcpy(announced[match->id].wins, match->wins, sizeof match->wins);
        snprintf(announced[match->id].winner, sizeof announced[0].winner, "%s",
                 match->winner ? match->winner : "");
        rounds_announced += match->wins[0] + match->wins[1];
    }
    for (int i = 0; i < PLAYERS; i++) {
        const struct player_info *self = client_player(players[i], players[i]->id);
        if (self) {
            rounds_told[i][client_room(players[i])->match] = self->wins;
        }
    }
}

static void assert_nothing_was_lost(void)
{
    ck_assert_int_eq(guest_tournament(host)->entrant_count, PLAYERS);
    for (int32_t id = 1; id <= guest_tournament(host)->match_count; id++) {
        const struct match_info *match = guest_match(host, id);
        for (int side = 0; side < 2; side++) {
            ck_assert_int_ge(match->wins[side], announced[id].wins[side]);
            if (match->players[side]) {
                const long player = strtol(match->players[side] + 1, NULL, 10);
                ck_assert_int_ge(match->wins[side], rounds_told[player][id]);
            }
        }
        if (announced[id].winner[0]) {
            ck_assert_str_eq(match->winner, announced[id].winner);
        }
    }
}

static void kill_and_restart(void)
{
    kill(server->pid, SIGKILL);
    ck_assert_int_eq(process_wait(server), 128 + SIGKILL);
    for (int i = 0; i < PLAYERS; i++) {
        WAIT_UNTIL(players[i]->closed && host->closed); /* after its last words */
    }
    note_announcements();
    connect_all();
    client_sync(host);
    assert_nothing_was_lost();
}

/* Each gets ready once in each room. In each round the luck of the draw has one of the two top out.
 */
static void play_a_step(struct client *player, uint64_t luck, int32_t *readied_for)
{
    const struct room_info *room = client_room(player);
    const struct player_info *self = client_player(player, player->id);
    if (self && *readied_for != room->match) {
        *readied_for = room->match;
        client_say(player, "{'type':'ready','ready':true}");
    } else if (self && self->status == STATUS_PLAYING &&
               self == &room->players[luck >> room->match & 1]) {
        client_say(player, "{'type':'input','seq':%d,'action':'drop'}", ++player->seq);
    }
}

TEST(a_double_elimination_of_16_loses_no_announced_result_however_often_it_is_killed)
{
    struct rng rng = rng_start(16, RNG_BOTS);
    connect_all();
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'double',"
                    "'settings':{'first_to':2}}");
    for (int i = 0; i < PLAYERS; i++) {
        guest_ask(players[i], "{'type':'tournament_enter','entered':true}");
    }
    kill_and_restart();
    guest_ask(host, "{'type':'tournament_start','seeding':'random'}");
    int kills = 0;
    while (guest_tournament(host)->state != TOURNAMENT_FINISHED) {
        /* Until one more round has been announced, and then for a moment. */
        const int target = rounds_announced + 1;
        const uint64_t luck = rng_next(&rng);
        int32_t readied_for[PLAYERS] = {0};
        const int64_t start = test_now_ms();
        for (int extra = rng_below(&rng, 24);
             guest_tournament(host)->state != TOURNAMENT_FINISHED &&
             (rounds_announced < target || extra-- > 0);) {
            ck_assert_int_lt(test_now_ms() - start, TEST_PATIENCE_MS);
            for (int i = 0; i < PLAYERS; i++) {
                play_a_step(players[i], luck, &readied_for[i]);
            }
            client_pump(2);
            note_announcements();
        }
        kill_and_restart();
        kills++;
    }
    ck_assert_int_ge(kills, KILLS);
    ck_assert_int_ge(guest_tournament(host)->match_count, MATCHES_MAX - 1);
    for (int i = 0; i < PLAYERS; i++) {
        ck_assert_int_gt(guest_entrant(host, guest_name(players[i]))->place, 0);
    }
    client_say(host, "{'type':'list_standings'}");
    ck_assert_int_eq(client_await(host, REPLY_STANDINGS)->standings.tournament_count, 1);
}

#define CREATE                                                                                     \
    "{\"type\":\"create\",\"name\":\"Cup\",\"key\":\"1\",\"format\":\"arena\",\"settings\":{},"    \
    "\"bronze\":false,\"minutes\":10,\"no_show\":60}"
#define BOT(name)                                                                                  \
    "{\"type\":\"enter\",\"name\":\"" name "\",\"proof\":\"none\",\"identity\":\"\","              \
    "\"asked\":\"0\",\"level\":1}"

static const struct {
    const char *text;
    int entrants;
    bool damaged;
} journals[] = {
    {CREATE "\n" BOT("a") "\n" BOT("b") "\n", 2, false},
    {"\xEF\xBB\xBF" CREATE "\r\n\r\n" BOT("a") "\r\n" BOT("b"), 2, false},
    {CREATE "\n" BOT("a") "\n{\"type\":\"ent", 1, true},
    {CREATE "\nnonsense\n" BOT("a") "\n", 0, true},
};

TEST_EACH(a_journal_is_read_as_far_as_it_makes_sense_and_a_damaged_one_is_kept, COUNT_OF(journals))
{
    scratch_write("kept/tournament.jsonl", journals[index].text);
    scratch_write("kept/organiser.key", "key \r\n");
    for (int run = 0; run < 2; run++) {
        server = server_start(WORDS("--data-dir", test_path("kept")));
        host = client_connect(server->port);
        client_say(host, "{'type':'hello','protocol':2,'name':'host','organiser_key':'key'}");
        if (journals[index].damaged && run == 0) {
            client_expect_error(host, ERROR_UNAVAILABLE, false, "is damaged");
        }
        guest_ask(host, "{'type':'tournament_add_bots','level':1,'count':1}");
        ck_assert_int_eq(guest_tournament(host)->entrant_count, journals[index].entrants + run + 1);
        ck_assert_int_eq(strstr(process_errors(server), "is damaged") != NULL,
                         journals[index].damaged && run == 0);
        server_stop(server);
    }
    ck_assert_str_eq(scratch_read(test_path("kept/tournament.jsonl.damaged")),
                     journals[index].damaged ? journals[index].text : "");
}

TEST(an_arenas_clock_goes_on_from_its_last_step)
{
    scratch_write("kept/tournament.jsonl",
                  CREATE "\n" BOT("a") "\n" BOT(
                      "b") "\n{\"type\":\"start\",\"seeds\":[]}\n"
                           "{\"type\":\"pair\",\"name\":\"a\",\"other\":\"b\",\"second\":420}\n");
    server = server_start(WORDS("--data-dir", test_path("kept")));
    struct client *eve = guest_hello(client_connect(server->port), "eve", "e");
    const int32_t left = client_await(eve, REPLY_TOURNAMENT)->tournament.ends_in_ms.value;
    ck_assert(left <= 180000 && left > 180000 - TEST_PATIENCE_MS);
}

TEST(a_second_server_in_the_data_directory_leaves_the_firsts_tournament_alone)
{
    server = server_start(NULL);
    guest_ask(guest_organiser(client_connect(server->port)),
              "{'type':'tournament_create','name':'First','format':'single'}");
    host = guest_organiser(client_connect(server_start(NULL)->port));
    client_say(host, "{'type':'tournament_create','name':'Second','format':'single'}");
    client_expect_error(host, ERROR_UNAVAILABLE, false, "another server");
    client_sync(host);
    ck_assert_str_eq(guest_tournament(host)->name, "Second");
    ck_assert(!strstr(scratch_read(guest_data_path("tournament.jsonl")), "Second"));
}

TEST(a_restart_gives_an_arena_only_a_few_seconds_back_keeps_a_hold_and_is_explained)
{
    connect_all();
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'arena','minutes':1}");
    for (int i = 0; i < PLAYERS; i++) {
        guest_ask(players[i], "{'type':'tournament_enter','entered':true}");
    }
    guest_ask(host, "{'type':'tournament_start'}");
    WAIT_UNTIL(strstr(scratch_read(guest_data_path("tournament.jsonl")), "{\"type\":\"stamp\""));
    guest_ask(host, "{'type':'hold','held':true}");
    WAIT_UNTIL(strstr(scratch_read(guest_data_path("tournament.jsonl")), "\"held\":true"));
    kill_and_restart();
    ck_assert_int_le(guest_tournament(host)->ends_in_ms.value, 55 * 1000);
    ck_assert(guest_tournament(host)->held);
    ck_assert_int_eq(client_await(players[0], REPLY_NOTICE)->notice.sentence, SAY_restarted_match);
}
