/* Getting on to a server: hello, names, passwords and bad messages. */
#include "server/support/limits.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static const struct {
    const char *line;
    enum error_code code;
    const char *words;
} bad_first_lines[] = {
    {"hello", ERROR_BAD_MESSAGE, "not valid JSON"},
    {"[1]", ERROR_BAD_MESSAGE, "string \"type\""},
    {"{'type':1}", ERROR_BAD_MESSAGE, "string \"type\""},
    {"{'Type':'hello'}", ERROR_BAD_MESSAGE, "string \"type\""},
    {"{'type':'ping','id':1} x", ERROR_BAD_MESSAGE, "not valid JSON"},
    {"{'type':'ping','id':1}", ERROR_BAD_MESSAGE, "must be hello"},
    {"{'type':'dance'}", ERROR_BAD_MESSAGE, "unknown type"},
    {"{'type':'hello','protocol':1}", ERROR_BAD_MESSAGE, "name: is missing"},
    {"{'type':'hello','protocol':1.5,'name':'a'}", ERROR_BAD_MESSAGE, "whole number"},
    {"{'type':'hello','protocol':2,'name':'\xFF'}", ERROR_BAD_MESSAGE, "UTF-8"},
    {"{'type':'hello','protocol':2,'name':'\x1B'}", ERROR_BAD_MESSAGE, "control"},
    {"{'type':'hello','protocol':2,'name':'a\\uZZZZ'}", ERROR_BAD_MESSAGE, "hex digits"},
    {"{'type':'hello','protocol':0,'name':'a'}", ERROR_BAD_PROTOCOL, "speaks protocol 1"},
    {"{'type':'hello','protocol':2,'name':''}", ERROR_BAD_NAME, "empty"},
    {"{'type':'hello','protocol':2,'name':'a\\u0000b'}", ERROR_BAD_NAME, "control"},
    {"{'type':'hello','protocol':2,'name':'a\\u001b[2J'}", ERROR_BAD_NAME, "U+001B"},
    {"{'type':'hello','protocol':2,'name':'a\\u202e'}", ERROR_BAD_NAME, "U+202E"},
    {"{'type':'hello','protocol':2,'name':'0123456789abcdefg'}", ERROR_BAD_NAME, "16 columns"},
};

TEST_EACH(a_bad_first_line_costs_only_its_connection, COUNT_OF(bad_first_lines))
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *stranger = world_connect();
    client_say(stranger, "%s", bad_first_lines[index].line);
    client_expect_error(stranger, bad_first_lines[index].code, true, bad_first_lines[index].words);
    client_sync(ada);
    ck_assert_int_eq(ada->counts[REPLY_ERROR], 0);
}

static const struct {
    const char *line;
    enum error_code code;
    const char *words;
} refusals[] = {
    {"{'type':'dance\\u001b'}", ERROR_UNKNOWN_TYPE, "dance?"},
    {"{'type':'hello','protocol':2,'name':'b'}", ERROR_NOT_ALLOWED, "already"},
    {"{'type':'input','seq':1,'action':'jump'}", ERROR_BAD_FIELD, "action: must be left,"},
    {"{'type':'input','seq':2147483648,'action':'cw'}", ERROR_BAD_FIELD, "seq"},
    {"{'type':'ping','id':1e999}", ERROR_BAD_FIELD, "id"},
    {"{'type':'ready','ready':1}", ERROR_BAD_FIELD, "true or false"},
    {"{'type':'watch','boards':[-1]}", ERROR_BAD_FIELD, "boards"},
    {"{'type':'chat','text':'a\\nb'}", ERROR_BAD_FIELD, "U+000A"},
    {"{'type':'join','room':'x','role':'king'}", ERROR_BAD_FIELD, "player or spectator"},
    {"{'type':'join','room':'','role':'player'}", ERROR_BAD_NAME, "empty"},
    {"{'type':'join','room':'0123456789012345678901234','role':'player'}", ERROR_BAD_NAME, "24"},
    {"{'type':'configure','settings':{'first_to':0}}", ERROR_BAD_FIELD, "first_to"},
    {"{'type':'configure','settings':{'seed':1}}", ERROR_BAD_FIELD, "seed"},
    {"{'type':'configure','settings':{'seed':'18446744073709551616'}}", ERROR_BAD_FIELD, "2^64"},
    {"{'type':'kick','id':999}", ERROR_BAD_FIELD, "someone else"},
    {"{'type':'seat','team':1}", ERROR_BAD_FIELD, "no team 1"},
    {"{'type':'start'}", ERROR_NOT_ALLOWED, "two sides"},
    {"{'type':'abort'}", ERROR_NOT_ALLOWED, "nothing"},
    {"{'type':'playback','seek':1}", ERROR_NOT_ALLOWED, "playback"},
};

TEST_EACH(a_refusal_names_its_cause_and_changes_nothing, COUNT_OF(refusals))
{
    world_start();
    struct client *ada = world_player("ada", "");
    const int rooms = ada->counts[REPLY_ROOM];
    client_say(ada, "%s", refusals[index].line);
    client_expect_error(ada, refusals[index].code, false, refusals[index].words);
    client_sync(ada);
    world_settle();
    ck_assert_int_eq(ada->counts[REPLY_ROOM], rooms);
}

TEST(crlf_blank_lines_unknown_fields_and_a_newer_protocol_are_fine)
{
    world_start();
    struct client *ada = world_connect();
    client_say(ada, "\r\n  \n{'type':'hello','protocol':7,'name':'ada','mood':[{}]}\r");
    const struct reply *welcome = client_await(ada, REPLY_WELCOME);
    ck_assert_int_eq(welcome->welcome.protocol, 2);
    ck_assert_str_eq(welcome->welcome.server, "world");
}

TEST(a_line_may_arrive_a_byte_at_a_time)
{
    world_start();
    struct client *ada = world_connect();
    for (const char *at = "{\"type\":\"hello\",\"protocol\":1,\"name\":\"漢\"}\r\n"; *at; at++) {
        client_send_bytes(ada, at, 1);
        world_settle();
    }
    ck_assert_str_eq(client_await(ada, REPLY_WELCOME)->welcome.name, "漢");
}

static const char *name_given_to(const char *name)
{
    return client_hello(world_connect(), name)->last[REPLY_WELCOME].welcome.name;
}

TEST(a_name_in_use_gets_a_number_and_still_fits)
{
    world_start();
    ck_assert_str_eq(name_given_to("Ada"), "Ada");
    ck_assert_str_eq(name_given_to("ADA"), "ADA-2");
    ck_assert_str_eq(name_given_to("ada"), "ada-3");
    ck_assert_str_eq(name_given_to("漢字漢字漢字漢字"), "漢字漢字漢字漢字");
    ck_assert_str_eq(name_given_to("漢字漢字漢字漢字"), "漢字漢字漢字漢-2");
}

TEST(names_stay_text_in_the_log_and_passwords_stay_out_of_it)
{
    world_start()->server.services.password = "sesame";
    struct client *ada = world_connect();
    client_say(ada, "{'type':'hello','protocol':2,'name':'%%n%%s','password':'sesame'}");
    client_say(ada, "{'type':'join','room':'r','role':'player','password':'sesame'}");
    client_say(ada, "{'type':'\\u001b[2J");
    client_await(ada, REPLY_ERROR);
    struct buffer log = scratch_load(test_path("log"));
    assert_contains(log.bytes, "%n%s (1) is here");
    ck_assert(!strstr(log.bytes, "sesame") && !strchr(log.bytes, '\x1B'));
    buffer_free(&log);
}

static struct client *try_password(const char *password)
{
    struct client *client = world_connect();
    client_say(client, "{'type':'hello','protocol':2,'name':'a','password':'%s'}", password);
    world_settle();
    return client;
}

TEST(a_server_password_is_asked_for)
{
    world_start()->server.services.password = "sesame";
    client_expect_error(try_password(""), ERROR_BAD_PASSWORD, true, "needs a password");
    client_expect_error(try_password("sesam"), ERROR_BAD_PASSWORD, true, "wrong");
    client_expect_error(try_password("sesame!"), ERROR_BAD_PASSWORD, true, "wrong");
    client_await(try_password("sesame"), REPLY_WELCOME);
}

TEST(guesses_made_in_parallel_are_checked_one_a_second)
{
    world_start()->server.services.password = "sesame";
    for (int i = 0; i < FREE_GUESSES; i++) {
        client_expect_error(try_password("no"), ERROR_BAD_PASSWORD, true, "wrong");
    }
    struct client *wrong = try_password("no");
    struct client *right = try_password("sesame");
    world_jump(GUESS_INTERVAL_MS);
    ck_assert_uint_eq(wrong->bytes + right->bytes, 0);
    world_jump(1);
    client_expect_error(wrong, ERROR_BAD_PASSWORD, true, "wrong");
    ck_assert_uint_eq(right->bytes, 0);
    world_jump(GUESS_INTERVAL_MS + 1);
    client_await(right, REPLY_WELCOME);
    client_sync(right);
}

TEST(a_client_that_stops_sending_still_gets_its_answers)
{
    world_start();
    struct client *ada = world_connect();
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada'}\n{'type':'ping','id':-5}");
    shutdown(ada->fd, SHUT_WR);
    WAIT_UNTIL(ada->closed);
    ck_assert_int_eq(ada->last[REPLY_PONG].pong.id, -5);
}
