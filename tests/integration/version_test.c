/* The version of the protocol, and errors that name their request. */
#include "tests/support/world.h"

TEST_EACH(the_version_is_the_lower_of_the_two_highest, 4)
{
    static const int offered[] = {1, 2, 3, INT32_MAX};
    static const int agreed[] = {1, 2, 2, 2};
    world_start();
    struct client *client = world_connect();
    client_say(client, "{'type':'hello','protocol':%d,'name':'ada'}", offered[index]);
    ck_assert_int_eq(client_await(client, REPLY_WELCOME)->welcome.protocol, agreed[index]);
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
    server_shut_down(&world->server);
    ck_assert_ptr_null(client_await(ada, REPLY_ERROR)->error.request);
}
