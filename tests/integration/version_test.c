/* Clients of different protocol versions on one server, and errors that name their request. */
#include "server/room/rooms.h"
#include "tests/support/records.h"
#include "tests/support/world.h"

/* A client from before the last mode and the last rule set were added. It stands in for a version 1
 * client on a server that has newer ones. */
static const struct dialect before_endless = {
    .version = 1, .rules_count = RULES_CLASSIC, .mode_count = MODE_ENDLESS};

static const char *const newer_games[] = {"'mode':'endless'", "'rules':'classic','mode':'ultra'"};

static struct client *old_client(const char *name)
{
    struct client *client = client_hello(world_connect(), name);
    world_peer(client)->dialect = &before_endless;
    return client;
}

static const struct reply *ask(struct client *client, const char *type, enum reply_type answer)
{
    client_say(client, "{'type':'%s'}", type);
    return client_await(client, answer);
}

TEST_EACH(the_version_is_the_lower_of_the_two_highest, 4)
{
    static const int offered[] = {1, 2, 3, INT32_MAX};
    static const int agreed[] = {1, 2, 2, 2};
    world_start();
    struct client *client = world_connect();
    client_say(client, "{'type':'hello','protocol':%d,'name':'ada'}", offered[index]);
    ck_assert_int_eq(client_await(client, REPLY_WELCOME)->welcome.protocol, agreed[index]);
}

TEST(version_1_knows_exactly_the_games_that_release_1_0_had)
{
    for (enum rules rules = 0; rules < RULES_COUNT; rules++) {
        for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
            const bool released = strstr("modern classic", rules_names[rules]) &&
                                  strstr("versus marathon sprint ultra endless", mode_names[mode]);
            ck_assert_int_eq(dialect_knows(dialect_agree(1), rules, mode, 0), released);
            ck_assert(dialect_knows(dialect_agree(2), rules, mode, 0));
        }
    }
}

TEST_EACH(an_old_client_neither_sees_nor_joins_a_room_with_a_newer_game, 2)
{
    struct world *world = world_start();
    struct client *ada = world_player("ada", newer_games[index]);
    struct client *old = client_join(old_client("old"), "plain", "player", "");
    ck_assert_int_eq(ask(ada, "list_rooms", REPLY_ROOMS)->rooms.count, 2);
    const struct reply *list = ask(old, "list_rooms", REPLY_ROOMS);
    ck_assert_int_eq(list->rooms.count, 1);
    ck_assert_str_eq(list->rooms.rooms[0].name, "plain");

    struct room_summary rooms[2];
    int32_t total = 0;
    rooms_list(&world->lobby.rooms, &before_endless, rooms, 2, &total);
    ck_assert_int_eq(total, 1);

    client_say(old, "{'type':'join','room':'main','role':'spectator'}");
    client_expect_error(old, ERROR_NOT_ALLOWED, false, "newer client");
    client_say(old, "{'type':'join','room':'new','role':'player','settings':{%s}}",
               newer_games[index]);
    client_expect_error(old, ERROR_NOT_ALLOWED, false, "newer client");
    client_say(old, "{'type':'configure','settings':{%s}}", newer_games[index]);
    client_expect_error(old, ERROR_NOT_ALLOWED, false, "newer client");
    ck_assert_ptr_null(world_room("new"));
    ck_assert_str_eq(client_room(old)->name, "plain");
    ck_assert_int_eq(client_room(old)->settings.mode, MODE_VERSUS);
}

TEST_EACH(a_room_that_turns_to_a_newer_game_tells_old_clients_why_and_lets_them_go, 2)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *old = client_join(old_client("old"), "main", index ? "spectator" : "player", "");
    world_settle();
    const int updates = old->counts[REPLY_ROOM];
    client_say(ada, "{'type':'configure','settings':{'mode':'endless'}}");
    client_expect_error(old, ERROR_NOT_ALLOWED, false, "newer client is needed");
    world_settle();
    ck_assert_int_eq(old->counts[REPLY_LEFT], 1);
    ck_assert_int_eq(old->counts[REPLY_ROOM], updates);
    ck_assert_int_eq(client_room(ada)->player_count + client_room(ada)->spectators, 1);
    client_join(old, "plain", "player", "");
}

TEST(bests_and_replays_of_a_newer_game_are_kept_from_an_old_client)
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", "'mode':'endless'");
    client_ready(ada);
    world_top_out(ada);
    world_tick(1);
    const struct reply *best = client_await(ada, REPLY_BEST);
    records_replay(0);
    struct client *old = client_join(old_client("old"), "plain", "player", "");

    ck_assert_int_eq(ask(ada, "list_standings", REPLY_STANDINGS)->standings.best_count, 1);
    ck_assert_int_eq(ask(old, "list_standings", REPLY_STANDINGS)->standings.best_count, 0);
    ck_assert_int_eq(ask(ada, "list_replays", REPLY_REPLAYS)->replays.count, 1);
    ck_assert_int_eq(ask(old, "list_replays", REPLY_REPLAYS)->replays.count, 0);

    /* The database answers late, when the player may have moved to another room. */
    client_join(ada, "plain", "player", "");
    room_announce(world_room("plain"), best);
    world_settle();
    ck_assert_int_eq(ada->counts[REPLY_BEST], 2);
    ck_assert_int_eq(old->counts[REPLY_BEST], 0);
}

static const struct {
    const char *line, *request;
} refused[] = {
    {"{'type':'start'}", "start"},
    {"{'type':'join'}", "join"},
    {"{'type':'hello','protocol':2,'name':'a'}", "hello"},
    {"{'type':'dance\\u001b'}", "dance?"},
    {"{'type':'get_replay','name':'20200101-000000-000-ffffff.jsonl'}", "get_replay"},
    {"junk", NULL},
};

TEST_EACH(an_error_names_the_request_that_it_answers, COUNT_OF(refused))
{
    world_start();
    world_keep_records();
    struct client *ada = client_hello(world_connect(), "ada");
    client_say(ada, "%s", refused[index].line);
    ck_assert_pstr_eq(client_await(ada, REPLY_ERROR)->error.request, refused[index].request);
}

TEST(an_error_that_answers_nothing_names_no_request)
{
    struct world *world = world_start();
    struct client *ada = world_player("ada", "");
    lobby_shut_down(&world->lobby);
    ck_assert_ptr_null(client_await(ada, REPLY_ERROR)->error.request);
}
