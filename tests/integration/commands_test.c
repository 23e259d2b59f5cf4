/* The real client's commands that need no terminal, against real servers. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/proxy.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define START(...) process_start(WORDS(test_program("linefall"), __VA_ARGS__))

static const char *succeeds(struct process *command)
{
    ck_assert_msg(process_wait(command) == 0, "%s", process_errors(command));
    ck_assert_str_eq(process_errors(command), "");
    return process_output(command);
}

static void fails(struct process *command, const char *words)
{
    ck_assert_int_eq(process_wait(command), 1);
    assert_contains(process_errors(command), words);
    ck_assert_str_eq(strchr(process_errors(command), '\n'), "\n");
}

/* Other tests' servers answer on loopback too, so these searches go to stand-ins' own ports. */
static void search_only(const char *where)
{
    setenv("LINEFALL_DISCOVERY", where, 1);
}

static struct beacon *advertise(int port, const char *name)
{
    struct beacon *beacon = beacon_start("127.0.0.1", 0, name);
    beacon->answer.port = port;
    search_only(beacon->where);
    return beacon;
}

/* Keeps the stand-ins answering until the command has said something. */
static struct process *served(struct process *command)
{
    WAIT_UNTIL(process_output(command)[0] || process_errors(command)[0]);
    return command;
}

static struct client *seat(const struct process *server, const char *room, const char *settings)
{
    return client_join(client_hello(client_connect(server->port), "ada"), room, "player", settings);
}

TEST(list_shows_a_named_servers_rooms_as_a_table_and_as_json)
{
    struct process *server = server_start(WORDS("--name", "den"));
    seat(server, "決勝", "'max_players':8");
    const char *table = succeeds(START("list", server->address));
    assert_contains(table, "den  127.0.0.1:");
    assert_contains(table, "  ROOM  STATE    GAME           PLAYERS  WATCHING\n"
                           "  決勝  waiting  modern versus      1/8         0\n");
    cJSON *list = cJSON_Parse(succeeds(START("list", server->address, "--json")));
    ck_assert_int_eq(cJSON_GetArraySize(list), 1);
    ck_assert_str_eq(json_member(list->child, "address")->valuestring, server->address);
    ck_assert_int_gt(json_member(list->child, "ping_us")->valueint, 0);
    ck_assert_str_eq(json_member(json_member(list->child, "rooms")->child, "name")->valuestring,
                     "決勝");
    cJSON_Delete(list);
    server_stop(server);
}

TEST(list_finds_a_real_server_by_searching)
{
    char name[32];
    snprintf(name, sizeof name, "den-%d", (int)getpid());
    struct process *server =
        server_start_plain(WORDS("--bind", "127.0.0.1", "--port", "0", "--name", name));
    char line[96];
    snprintf(line, sizeof line, "%s  %s", name, server->address);
    for (const int64_t start = test_now_ms(); !strstr(succeeds(START("list")), line);) {
        wait_turn(start, line);
    }
    server_stop(server);
}

TEST(finding_no_server_is_an_empty_list_but_nothing_to_watch)
{
    advertise(1, "asleep")->mute = true;
    struct process *commands[] = {START("list"), START("list", "--json"), START("watch", "--json")};
    assert_contains(succeeds(commands[0]), "No server answered");
    ck_assert_str_eq(succeeds(commands[1]), "[]\n");
    fails(commands[2], "no server answered");
}

TEST(a_closed_port_is_one_clear_line)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet_stop_listening(puppet);
    fails(START("list", puppet->where), "linefall: cannot connect to 127.0.0.1:");
}

TEST(a_locked_server_wants_its_password)
{
    const char *file = scratch_write("password", "sesame\r\n");
    struct process *server = server_start(WORDS("--password-file", file));
    fails(START("list", server->address), "--password-file");
    assert_contains(succeeds(START("list", server->address, "--password-file", file)), "no rooms");
    server_stop(server);
}

TEST(watch_streams_a_round_and_ends_well_with_the_server)
{
    struct process *server = server_start(NULL);
    struct client *player = seat(server, "final", "'mode':'sprint','gravity':false");
    struct process *watcher = START("watch", server->address, "--json", "--room", "final");
    process_wait_for_output(watcher, "\"spectators\":1");
    client_ready(player);
    client_view(player, player->id);
    client_play(player, "drop");
    process_wait_for_output(watcher, "\"pieces\":1");
    server_stop(server);
    const char *stream = succeeds(watcher);
    ck_assert_ptr_eq(strstr(stream, "{\"type\":\"welcome\""), stream);
    ck_assert_ptr_null(strstr(stream, "pong"));
    for (const char *line = stream; *line; line++) {
        cJSON *message = cJSON_ParseWithOpts(line, &line, false);
        ck_assert(json_member(message, "type") && *line == '\n');
        cJSON_Delete(message);
    }
}

TEST(watch_joins_again_after_a_cut_link)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    struct client *player = seat(server, "main", "");
    struct process *watcher = START("watch", proxy_address(proxy), "--json");
    WAIT_UNTIL(client_room(player)->spectators == 1);
    proxy_cut(proxy, true);
    WAIT_UNTIL(client_room(player)->spectators == 0);
    proxy_cut(proxy, false);
    WAIT_UNTIL(client_room(player)->spectators == 1);
    client_say(player, "{'type':'chat','text':'welcome back'}");
    process_wait_for_output(watcher, "welcome back");
    server_stop(server);
    succeeds(watcher);
}

TEST(watch_needs_a_locked_rooms_password)
{
    struct process *server = server_start(NULL);
    struct client *player = client_hello(client_connect(server->port), "ada");
    client_say(player, "{'type':'join','room':'main','role':'player','password':'key'}");
    client_await(player, REPLY_ROOM);
    fails(START("watch", server->address, "--json"), "password");
    struct process *watcher = START("watch", server->address, "--json", "--room-password-file",
                                    scratch_write("key", "key"));
    process_wait_for_output(watcher, "\"spectators\":1");
    server_stop(server);
    succeeds(watcher);
}

#define STANDINGS                                                                                  \
    "{\"type\":\"standings\",\"players\":[{\"name\":\"lin\",\"rating\":1520,\"rounds\":2,"         \
    "\"wins\":1,\"pps_x100\":150,\"apm_x10\":300}],\"bests\":[]}\n"

TEST(standings_come_from_the_named_server_or_the_only_one_found)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->answer = STANDINGS;
    ck_assert_str_eq(succeeds(served(START("standings", puppet->where, "--json"))), STANDINGS);
    advertise(puppet->address.port, "den");
    assert_contains(succeeds(served(START("standings"))), "1  lin       1520       2     1");
}

TEST(standings_do_not_guess_between_servers)
{
    advertise(1, "den")->servers = 2;
    fails(served(START("standings")), "several servers answered");
}

TEST(a_servers_refusal_is_passed_on)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->answer = "{\"type\":\"error\",\"code\":\"unavailable\",\"message\":\"the disk is "
                     "unwell\",\"fatal\":false}\n";
    fails(served(START("standings", puppet->where)), "linefall: the disk is unwell");
}

/* Runs `standings` from a copy of the client that has no server beside it. `script`, unless NULL,
 * is the linefall-server on PATH. */
static struct process *start_lone_client(const char *script)
{
    ck_assert(!script || chmod(scratch_write("bin/linefall-server", script), S_IRWXU) == 0);
    advertise(1, "asleep")->mute = true;
    const char *copy = test_path("linefall");
    succeeds(process_start(WORDS("cp", test_program("linefall"), copy)));
    setenv("PATH", test_path("bin"), 1);
    return process_start(WORDS(copy, "standings"));
}

TEST(a_server_that_is_not_beside_the_client_is_looked_for_on_path)
{
    const char *script = "#!/bin/sh\necho \"linefall-server: got $*\" >&2\nexit 1\n";
    fails(start_lone_client(script), "linefall: got --private");
}

TEST(a_missing_server_program_is_one_clear_line)
{
    fails(start_lone_client(NULL), "cannot find linefall-server beside");
}

TEST(without_a_server_on_the_lan_standings_are_the_users_own)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->key = NULL;
    puppet->answer = STANDINGS;
    char script[ADDRESS_TEXT_SIZE + 64];
    snprintf(script, sizeof script, "#!/bin/sh\necho listening on %s\nread -r end\n",
             puppet->where);
    assert_contains(succeeds(served(start_lone_client(script))), "Standings of your own games");
}
