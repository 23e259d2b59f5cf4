/* What the organiser can do, and that nobody else can. */
#include <sys/stat.h>

#include "tests/support/guests.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *host, *ada, *lin;

static void open_evening(void)
{
    world_start();
    world_keep_records();
    host = guest_organiser(world_connect());
    ada = client_join(guest_hello(world_connect(), "ada", "a"), "main", "player", "");
    lin = client_join(guest_hello(world_connect(), "lin", "l"), "main", "player", "");
}

static const char *const reserved[] = {
    "'get_organiser'",
    "'announce','text':'x'",
    "'mute','id':3,'muted':true",
    "'ban','id':3",
    "'unban','ban':1",
    "'hold','held':true",
    "'hide_chat','hidden':true",
    "'keep_room','kept':true",
    "'release_name','name':'lin'",
    "'remove_name','name':'lin'",
    "'stop_server'",
    "'tournament_create','name':'x','format':'single'",
    "'tournament_add_bots','level':1,'count':1",
    "'tournament_remove','name':'lin'",
    "'tournament_start'",
    "'tournament_report','match':1,'winner':'ada'",
    "'tournament_cancel'",
    "'abort','room':'elsewhere'",
};

TEST(nobody_else_may_make_an_organisers_request_not_even_a_rooms_owner)
{
    open_evening();
    world_settle();
    const size_t heard = lin->bytes;
    for (int i = 0; i < COUNT_OF(reserved); i++) {
        client_say(ada, "{'type':%s}", reserved[i]);
        client_expect_error(ada, ERROR_NOT_ALLOWED, false, "only the organiser");
    }
    ck_assert_uint_eq(lin->bytes, heard);
}

TEST(the_key_is_private_and_a_wrong_one_is_refused_without_ending_the_visit)
{
    open_evening();
    struct stat status;
    ck_assert_int_eq(stat(guest_data_path("organiser.key"), &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
    struct client *eve = world_connect();
    client_say(eve, "{'type':'hello','protocol':2,'name':'eve','organiser_key':''}");
    client_expect_error(eve, ERROR_NOT_ALLOWED, false, "not this server's organiser key");
    ck_assert(!eve->last[REPLY_WELCOME].welcome.organiser);
    client_join(eve, "main", "player", "");
}

TEST(the_organiser_owns_every_room_from_inside_or_outside_and_cannot_be_kicked)
{
    open_evening();
    guest_ask(host, "{'type':'configure','room':'MAIN','settings':{'teams':2}}");
    guest_ask(host, "{'type':'seat','room':'main','id':%d,'handicap':30}", lin->id);
    client_join(host, "main", "spectator", "");
    guest_ask(host, "{'type':'add_bot','level':1}");
    world_settle();
    ck_assert_int_eq(client_room(ada)->settings.teams, 2);
    ck_assert_int_eq(client_room(ada)->player_count, 3);
    ck_assert_int_eq(client_player(ada, lin->id)->handicap, 30);
    client_say(ada, "{'type':'kick','id':%d}", host->id);
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "is the organiser");
    client_say(host, "{'type':'start','room':'attic'}");
    client_expect_error(host, ERROR_NOT_ALLOWED, false, "no such room");
}

TEST_EACH(a_hold_stops_every_start_but_the_organisers_until_it_is_lifted, 2)
{
    const char *where = index ? ",'room':'main'" : "";
    open_evening();
    guest_ask(host, "{'type':'hold','held':true%s}", where);
    client_ready(ada);
    client_ready(lin);
    world_jump(120000);
    ck_assert(client_room(ada)->held && client_room(ada)->state == ROOM_WAITING);
    client_say(ada, "{'type':'start'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "holding");
    guest_ask(host, "{'type':'hold','held':false%s}", where);
    world_settle();
    ck_assert_int_eq(client_room(ada)->state, ROOM_PLAYING);
}

TEST(an_announcement_reaches_everyone_even_outside_a_room)
{
    open_evening();
    const struct client *kim = client_hello(world_connect(), "kim");
    guest_ask(host, "{'type':'announce','text':'pizza'}");
    world_settle();
    ck_assert_str_eq(ada->last[REPLY_ANNOUNCEMENT].announcement.text, "pizza");
    ck_assert_str_eq(kim->last[REPLY_ANNOUNCEMENT].announcement.text, "pizza");
    ck_assert_int_eq(ada->counts[REPLY_CHAT], 0);
    client_say(host, "{'type':'announce','text':'\\u001b[2J'}");
    client_expect_error(host, ERROR_BAD_FIELD, false, "control");
}

TEST(a_mute_follows_the_identity_until_it_is_lifted)
{
    open_evening();
    guest_ask(host, "{'type':'mute','id':%d,'muted':true}", lin->id);
    ck_assert(host->last[REPLY_ORGANISER].organiser.people[2].muted);
    struct client *again =
        client_join(guest_hello(world_connect(), "new", "l"), "main", "player", "");
    client_say(again, "{'type':'chat','text':'boo'}");
    client_expect_error(again, ERROR_NOT_ALLOWED, false, "muted");
    guest_ask(ada, "{'type':'chat','text':'hello'}");
    guest_ask(host, "{'type':'mute','id':%d,'muted':false}", again->id);
    guest_ask(lin, "{'type':'chat','text':'sorry'}");
}

static void assert_banned(struct client *client, const char *name, const char *secret)
{
    guest_say_hello(client, name, secret);
    client_expect_error(client, ERROR_BANNED, true, "banned");
}

TEST(a_ban_is_by_identity_or_by_address_and_outlasts_the_server)
{
    struct process *server = server_start(NULL);
    host = guest_organiser(client_connect(server->port));
    ada = client_join(guest_hello(client_connect(server->port), "ada", "a"), "main", "player", "");
    lin = client_join(guest_hello(client_connect(server->port), "lin", "l"), "main", "player", "");
    guest_ask(host, "{'type':'ban','id':%d}", lin->id);
    client_expect_error(lin, ERROR_BANNED, true, "banned");
    WAIT_UNTIL(client_room(ada)->player_count == 1);
    assert_banned(client_connect(server->port), "saint", "l");
    const struct client *namesake = guest_hello(client_connect(server->port), "lin", "other");
    guest_ask(host, "{'type':'ban','id':%d,'by_address':true}", namesake->id);
    client_expect_error(ada, ERROR_BANNED, true, "banned");
    server_stop(server);

    server = server_start(NULL);
    assert_banned(client_connect(server->port), "ada", "a");
    host = guest_organiser(client_connect(server->port));
    guest_ask(host, "{'type':'unban','ban':2}");
    ck_assert_int_eq(host->last[REPLY_ORGANISER].organiser.ban_count, 1);
    server_stop(server);

    server = server_start(NULL);
    guest_hello(client_connect(server->port), "ada", "a");
    assert_banned(client_connect(server->port), "lin", "l");
}

TEST(a_kept_room_has_its_settings_and_password_after_the_organiser_stops_the_server)
{
    struct process *server = server_start(NULL);
    host = guest_organiser(client_connect(server->port));
    guest_ask(host, "{'type':'join','room':'Den','role':'player','password':'pw'}");
    guest_ask(host, "{'type':'keep_room','kept':true}");
    guest_ask(host, "{'type':'configure','settings':{'rules':'classic','first_to':7}}");
    client_say(host, "{'type':'stop_server'}");
    client_expect_error(host, ERROR_SHUTDOWN, true, "shutting down");
    ck_assert_int_eq(process_wait(server), 0);

    server = server_start(NULL);
    ada = guest_hello(client_connect(server->port), "ada", "a");
    client_say(ada, "{'type':'join','room':'den','role':'player'}");
    client_expect_error(ada, ERROR_BAD_PASSWORD, false, "Den needs");
    guest_ask(ada, "{'type':'join','room':'den','role':'player','password':'pw'}");
    ck_assert(client_room(ada)->kept && client_room(ada)->settings.rules == RULES_CLASSIC);
    ck_assert_int_eq(client_room(ada)->settings.first_to, 7);
    client_say(ada, "{'type':'configure','settings':{'first_to':1}}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "organiser keeps");
    guest_ask(guest_organiser(client_connect(server->port)),
              "{'type':'keep_room','room':'den','kept':false}");
    server_stop(server);
    records_forget_rooms();

    ada = guest_hello(client_connect(server_start(NULL)->port), "ada", "a");
    client_say(ada, "{'type':'list_rooms'}");
    ck_assert_int_eq(client_await(ada, REPLY_ROOMS)->rooms.count, 0);
}
