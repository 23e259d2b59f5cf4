/* The page and its refusals, over HTTP on the game's port. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "server/support/limits.h"
#include "server/web/page_files.h"
#include "tests/support/door.h"
#include "tests/support/http.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *begin(int port, const char *request)
{
    return http_ask(client_connect(port), request);
}

TEST(every_file_of_the_page_is_served_as_written_under_a_strict_policy)
{
    const int port = server_start(NULL)->port;

    for (const struct page_file *file = page_files; file->path; file++) {
        char text[256];
        snprintf(text, sizeof text, GET("%s", HOST), file->path);
        const char *response = http_fetch(port, text);
        assert_contains(response,
                        "Content-Security-Policy: default-src 'none'; script-src 'self';");
        ck_assert(!strstr(response, "Content-Type: text/plain"));
        const bool is_built = strstr(file->path, "/languages/") != NULL;
        ck_assert_str_eq(http_body(response),
                         scratch_read(FORMAT("%s%s", is_built ? test_program("web") : "client/web",
                                             file->path)));
    }

    const char *page = scratch_read("client/web/index.html");
    ck_assert_str_eq(http_body(http_fetch(port, GET("/", HOST))), page);
    ck_assert_str_eq(http_body(http_fetch(port, GET("/watch?room=den", HOST))), page);
    ck_assert_str_eq(http_body(http_fetch(port, "HEAD / HTTP/1.1\r\n" HOST "\r\n")), "");
}

/* The browser tests show that what is sent unpacks. */
TEST(a_file_is_gzipped_only_for_those_who_accept_it)
{
    const int port = server_start(NULL)->port;
    const char *page = scratch_read("client/web/index.html");
    const char *response = http_fetch(port, GET("/", HOST "Accept-Encoding: gzip, deflate\r\n"));
    assert_contains(response, "Content-Encoding: gzip\r\n");
    ck_assert_mem_eq(http_body(response), "\x1f\x8b", 2);
    ck_assert_str_eq(http_body(http_fetch(port, GET("/", HOST "Accept-Encoding: br\r\n"))), page);
    ck_assert_str_eq(http_body(http_fetch(port, GET("/", HOST "Accept-Encoding: gzip;q=0\r\n"))),
                     page);
    response = http_fetch(port, GET("/about.json", HOST "Accept-Encoding: gzip\r\n"));
    ck_assert_mem_eq(http_body(response), "\x1f\x8b", 2);
}

TEST(the_page_is_told_the_settings_the_invitation_and_whether_it_needs_a_password)
{
    const struct process *server =
        server_start(WORDS("--password-file", scratch_write("password", "sesame\n")));
    const char *about = http_body(http_fetch(server->port, GET("/about.json", HOST)));
    char url[64];
    snprintf(url, sizeof url, "\"url\":\"http://%s\"", server->address);
    assert_contains(about, url);
    assert_contains(about, "\"locked\":true");
    assert_contains(about, "{\"name\":\"first_to\",\"label\":\"First to\",\"type\":\"number\","
                           "\"min\":1,\"max\":99,\"step\":1}");
    assert_contains(about,
                    "\"sprint\":{\"battle\":false,\"ranked_by_time\":true,\"goal_lines\":40");
    ck_assert(!strstr(about, "sesame"));

    about = http_fetch(server->port, GET("/about.json?room=my%20%22den%22", HOST));
    assert_contains(about,
                    FORMAT("\"url\":\"http://%s/?room=my%%20%%22den%%22\"", server->address));
}

TEST(the_pages_invitation_has_the_ssh_line_while_that_door_is_open)
{
    const struct door door = door_open(NULL);
    char line[64];
    snprintf(line, sizeof line, "\"ssh\":\"ssh -p %d NAME@127.0.0.1\"", door.port);
    const char *about = http_fetch(door.server->port, GET("/about.json", HOST));
    assert_contains(about, line);

    pid_t pids[DOOR_PROCESSES_MAX];
    ck_assert_int_eq(door_processes(&door, pids), 1);
    kill(pids[0], SIGKILL);
    door_wait_for_log(&door, "the SSH gateway has died");
    ck_assert(!strstr(http_fetch(door.server->port, GET("/about.json", HOST)), "\"ssh\""));
}

static const struct {
    const char *request, *status;
} requests[] = {
    {GET("/nothing", HOST), " 404 "},
    {GET("/../../Makefile", HOST), " 404 "},
    {GET("/%2e%2e/%2e%2e/etc/passwd", HOST), " 404 "},
    {GET("/ws", HOST), " 400 "},
    {"POST / HTTP/1.1\r\n" HOST "Content-Length: 99999\r\n\r\n", " 405 "},
    {"BREW /", " 405 "},
    {"GET /\r\n", " 400 "},
    {"GET / HTTP/1.1\nHost: localhost\n\n", " 400 "},
    {GET("/about.json", ""), " 403 "},
    {GET("/about.json", "Host: evil.test\r\n"), " 403 "},
    {GET("/about.json", "Host: localhost.evil.test\r\n"), " 403 "},
    {GET("/about.json", "Host: 127.0.0.1.evil.test\r\n"), " 403 "},
    {GET("/about.json", HOST "Origin: http://evil.test\r\n"), " 403 "},
    {GET("/about.json", "Host: LOCALHOST\r\n"), " 200 "},
    {GET("/about.json", "Host: [::1]:7719\r\n"), " 200 "},
    {GET("/about.json", "Host: Party.Test:80\r\n"), " 200 "},
    {GET("/ws", HOST WEBSOCKET_HEADERS "Origin: http://127.0.0.1:7719\r\n"), " 101 "},
    {GET("/ws", HOST WEBSOCKET_HEADERS "Origin: http://127.0.0.1:8000\r\n"), " 403 "},
    {GET("/ws", HOST WEBSOCKET_HEADERS "Origin: null\r\n"), " 403 "},
    {GET("/ws", "Host: evil.test\r\nOrigin: http://evil.test\r\n" WEBSOCKET_HEADERS), " 403 "},
    {GET("/ws",
         HOST "upgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\n" /* no subprotocol */
              "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bGluZWZhbGwgdGVzdCBrZQ==\r\n"),
     " 101 "},
    {GET("/other", HOST WEBSOCKET_HEADERS), " 404 "},
    {GET("/ws", HOST "Connection: Upgrade\r\nUpgrade: h2c\r\n"), " 400 "},
    {GET("/about.json", HOST "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
                             "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"),
     " 200 "},
    {GET("/about.json", HOST "Connection: Upgrade\r\nupgrade: TLS/1.2\r\n"), " 200 "},
    {GET("/about.json", HOST "Connection: Upgrade\r\nUpgrade: websockets\r\n"), " 200 "},
    {GET("/about.json", "host:localhost\r\nRange: bytes=0-1\r\nContent-Length: 0\r\n"), " 200 "},
    {GET("/?room=100%", HOST), " 200 "},
    {GET("/watch?room=%zz%00%0a&&=", HOST), " 200 "},
    {GET("/ws?100%", HOST WEBSOCKET_HEADERS), " 101 "},
    {GET("/100%", HOST), " 404 "},
    {GET("/%00", HOST), " 404 "},
    {GET("/..", HOST), " 404 "},
    {GET("nothing", HOST), " 404 "},
    {"GET HTTP/1.1\r\n" HOST "\r\n", " 404 "},
    {"HELLO\n", "bad_message"},
};

TEST(each_request_gets_its_answer_and_costs_only_its_own_connection)
{
    const int port = server_start(WORDS("--web-host", "party.test"))->port;
    struct client *ada = client_hello(client_connect(port), "ada");
    for (int i = 0; i < COUNT_OF(requests); i++) {
        const char *answer = http_fetch(port, requests[i].request);
        ck_assert_msg(strstr(answer, requests[i].status), "%s got: %s", requests[i].request,
                      answer);
    }
    client_sync(ada);
}

TEST(head_gets_the_status_that_get_does_with_a_date_and_never_a_body)
{
    const int port = server_start(WORDS("--web-host", "party.test"))->port;
    for (int i = 0; i < COUNT_OF(requests); i++) {
        const char *get = requests[i].request;
        if (strncmp(get, "GET ", 4) == 0 && strcmp(requests[i].status, " 101 ") != 0) {
            char head[512];
            snprintf(head, sizeof head, "HEAD%s", get + 3);
            const char *answer = http_fetch(port, head);
            ck_assert_msg(strstr(answer, requests[i].status), "%s got: %s", head, answer);
            assert_contains(answer, "\r\nDate: ");
            ck_assert_pstr_eq(strstr(answer, "\r\n\r\n"), "\r\n\r\n");
        }
    }
}

TEST(an_answer_is_dated_in_gmt_whatever_the_time_zone)
{
    setenv("TZ", "JST-9", 1);
    const time_t before = time(NULL);
    const char *date = strstr(http_fetch(server_start(NULL)->port, GET("/", HOST)), "\r\nDate: ");
    struct tm parts = {0};
    ck_assert(date && strptime(date, "\r\nDate: %a, %d %b %Y %T GMT\r\n", &parts));
    ck_assert(before <= timegm(&parts) && timegm(&parts) <= time(NULL));
}

static const struct {
    const char *host;
    bool is_ours;
} machine_names[] = {{"den:7719", true},
                     {"DEN.local", true},
                     {"den.home.example", true},
                     {"den.evil.test", false},
                     {"dent", false}};

TEST_EACH(the_machines_own_name_is_allowed_in_its_usual_forms, COUNT_OF(machine_names))
{
    char request[128];
    snprintf(request, sizeof request, GET("/about.json", "Host: %s\r\n"),
             machine_names[index].host);
    snprintf(world_start()->web.site.terms.machine, HOST_SIZE, "den.home.example");
    assert_contains(http_fetch(world_open_web(), request),
                    machine_names[index].is_ours ? " 200 " : " 403 ");
}

TEST_EACH(large_cookies_pass_and_a_head_over_16_kib_is_refused, 2)
{
    char request[32 * 1024];
    snprintf(request, sizeof request, GET("/about.json", HOST "Cookie: a=%0*d\r\n"),
             index ? 17000 : 15000, 0);
    assert_contains(http_fetch(server_start(NULL)->port, request), index ? " 431 " : " 200 ");
}

TEST(a_request_may_come_a_byte_at_a_time_but_not_stall)
{
    world_start();
    const int port = world_open_web();
    struct client *slow = begin(port, "");
    for (const char *at = GET("/nothing", HOST); *at; at++) {
        client_send_bytes(slow, at, 1);
        world_settle();
    }
    assert_contains(http_answer(slow), " 404 ");

    struct client *stalled = begin(port, "GET / HTTP/1.1\r\n");
    world_jump(HTTP_HEAD_TIMEOUT_MS + 1);
    assert_contains(http_answer(stalled), " 408 ");
}

/* It may be one that a browser has opened ahead. */
TEST(a_connection_that_never_spoke_is_closed_without_a_word)
{
    struct world *world = world_start();
    const int port = world_open_web();
    struct client *silent = begin(port, "");
    struct client *player = begin(port, "{");
    world_jump(HELLO_TIMEOUT_MS);
    ck_assert_int_eq(world->sniffer.newcomers.count, 1);
    world_jump(1);
    ck_assert_str_eq(http_answer(silent), "");
    assert_contains(http_answer(player), "no hello came");
}

TEST(page_loads_take_no_players_place_and_a_full_server_still_serves_the_page)
{
    const int port = server_start(WORDS("--max-clients", "1"))->port;
    struct client *early = begin(port, "GET /about.json");
    client_hello(client_connect(port), "ada");
    client_expect_error(client_connect_browser(port), ERROR_SERVER_FULL, true, "full");
    client_send_bytes(early, " HTTP/1.1\r\n" HOST "\r\n", strlen(" HTTP/1.1\r\n" HOST "\r\n"));
    assert_contains(http_answer(early), " 200 ");
}

TEST_EACH(the_oldest_silent_or_unfinished_request_gives_way_when_descriptors_run_short, 2)
{
    struct world *world = world_start();
    const int port = world_open_web();
    world->server.peers.open_max = 1;
    world->sniffer.spare = 1;
    struct client *oldest = begin(port, index ? "GET /" : "");
    world_settle();
    begin(port, "GET /");
    begin(port, "GET /");
    ck_assert_str_eq(http_answer(oldest), "");
    ck_assert_int_eq(world->sniffer.newcomers.count, 2);
}

TEST(a_player_whose_hello_is_still_unread_does_not_give_way)
{
    struct world *world = world_start();
    const int port = world_open_web();
    world->server.peers.open_max = 1;
    world->sniffer.spare = 1;
    struct client *ada = begin(port, "{\"type\":\"hello\",\"protocol\":2,\"name\":\"ada\"}\n");
    begin(port, "");
    begin(port, "");
    ada->stalled = false;
    client_await(ada, REPLY_WELCOME);
}

TEST_EACH(no_page_is_served_without_the_web_or_by_a_private_server, 2)
{
    const int port = server_start(WORDS(index ? "--private" : "--no-web"))->port;
    assert_contains(http_fetch(port, GET("/", HOST)), "\"code\":\"bad_message\"");
}
