/* A server behind a web proxy, and the limits for one address. */
#include <stdio.h>

#include "server/net/network.h"
#include "server/net/tcp_transport.h"
#include "server/support/limits.h"
#include "tests/support/guests.h"
#include "tests/support/http.h"
#include "tests/support/process.h"
#include "tests/support/world.h"

#define PUBLIC "--public-url", "https://club.test/linefall/"
#define TRUSTED "--trusted-proxy", "127.0.0.1"
#define SOCKET(headers) GET("/ws", headers WEBSOCKET_HEADERS)
#define ABOUT(headers) GET("/about.json", headers)

static const struct {
    const char *flags[5];
    const char *request, *answer;
} visits[] = {
    /* nginx's own Host; `Host $host` on another port; and that with :443 added. */
    {{PUBLIC}, SOCKET(HOST "Origin: https://club.test\r\n"), " 101 "},
    {{0}, SOCKET(HOST "Origin: https://club.test\r\n"), "give that address with --public-url"},
    {{0}, ABOUT(HOST "Referer: https://club.test/\r\n"), "give that address with --public-url"},
    {{"--web-host", "club.test"},
     SOCKET("Host: club.test\r\nOrigin: https://club.test:8443\r\n"),
     " 101 "},
    {{PUBLIC}, SOCKET("Host: club.test:443\r\nOrigin: https://club.test\r\n"), " 101 "},
    {{PUBLIC}, SOCKET("Host: club.test\r\nOrigin: https://evil.test\r\n"), " 403 "},
    /* Under a path, which the proxy may take off or pass on. */
    {{PUBLIC}, GET("/linefall/watch", HOST), "<title>Linefall"},
    {{PUBLIC}, GET("/linefall/ws", HOST WEBSOCKET_HEADERS), " 101 "},
    {{PUBLIC}, GET("/linefall", HOST), "Location: /linefall/\r\n"},
    {{PUBLIC}, GET("/linefalls/watch", HOST), "The game is at /linefall/."},
    /* The invitation. */
    {{PUBLIC}, ABOUT(HOST), "[{\"url\":\"https://club.test/linefall/\""},
    {{0}, ABOUT("Host: 192.0.2.1:8000\r\n"), "[{\"url\":\"http://192.0.2.1:8000\""},
    {{TRUSTED, "--web-host", "club.test"},
     ABOUT(HOST "X-Forwarded-Host: club.test\r\nX-Forwarded-Proto: https\r\n"),
     "[{\"url\":\"https://club.test\""},
    {{"--web-host", "club.test"},
     ABOUT(HOST "X-Forwarded-Host: club.test\r\n"),
     "[{\"url\":\"http://127.0.0.1:"},
    {{TRUSTED}, ABOUT(HOST "X-Forwarded-For: <b>\r\n"), "does not end with an IP address"},
};

TEST_EACH(a_page_behind_a_proxy_works_or_is_told_why_not_as_is_the_log, COUNT_OF(visits))
{
    struct process *server = server_start(visits[index].flags);
    const char *answer = http_fetch(server->port, visits[index].request);
    assert_contains(answer, visits[index].answer);
    if (strstr(answer, " 403 ")) {
        process_wait_for_errors(server, "refused a browser at 127.0.0.1");
    }
}

static struct client *browser_at(int port, const char *forwarded_for)
{
    char request[512];
    snprintf(request, sizeof request, SOCKET(HOST "X-Forwarded-For: %s\r\n"), forwarded_for);
    return client_upgrade(client_connect(port), request);
}

TEST_EACH(guests_have_their_own_addresses_only_by_a_trusted_proxys_last_word, 2)
{
    const bool is_trusted = index == 0;
    struct process *server =
        server_start(WORDS("--trusted-proxy", is_trusted ? "127.0.0.1" : "127.0.0.2"));
    struct client *host = guest_organiser(client_connect(server->port));
    const struct client *eve = guest_hello(browser_at(server->port, "192.0.2.1"), "eve", "eve");
    guest_ask(host, "{'type':'ban','id':%d,'by_address':true}", eve->id);

    struct client *again = browser_at(server->port, "192.0.2.9, 192.0.2.1");
    guest_say_hello(again, "saint", "saint");
    client_expect_error(again, ERROR_BANNED, true, "banned");
    struct client *ada = browser_at(server->port, "192.0.2.2");
    guest_say_hello(ada, "ada", "ada");
    client_await(ada, is_trusted ? REPLY_WELCOME : REPLY_ERROR);
    if (!is_trusted) {
        process_wait_for_errors(server, "ignored X-Forwarded-For from 127.0.0.1");
    }
}

static struct client *connect_from(struct world *world, const char *host)
{
    int pair[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    tcp_transport_adopt(&world->server.peers, &world->loop, pair[0], host);
    return client_adopt(pair[1]);
}

TEST(one_address_has_room_for_a_whole_club_and_no_more)
{
    struct world *world = world_start();
    struct client *first = connect_from(world, "192.0.2.1");
    struct client *last = NULL;
    for (int i = 0; i < ROOMS_PER_ADDRESS; i++) {
        last = connect_from(world, "192.0.2.1");
        client_say(last, "{'type':'hello','protocol':2,'name':'p%d'}", i);
        client_say(last, "{'type':'join','room':'r%d','role':'player'}", i);
    }
    world_settle();
    ck_assert_int_eq(world->server.peers.open.count, ROOMS_PER_ADDRESS + 1);
    client_say(client_hello(first, "ada"), "{'type':'join','room':'more','role':'player'}");
    client_expect_error(first, ERROR_NOT_ALLOWED, false, "your address has 256 rooms");
    client_join(first, "r1", "player", "");

    while (world->server.peers.open.count < CONNECTIONS_PER_ADDRESS) {
        last = connect_from(world, "192.0.2.1");
    }
    client_hello(last, "last");
    client_expect_error(connect_from(world, "192.0.2.1"), ERROR_SERVER_FULL, true,
                        "your address has 512");
    client_join(client_hello(connect_from(world, "192.0.2.2"), "lin"), "more", "player", "");
}

TEST(an_ipv6_customer_counts_as_one_and_a_lan_as_none_unless_the_server_faces_the_internet)
{
    ck_assert(network_of("2001:db8:0:1::1", false) == network_of("2001:db8:0:1:f::2", false));
    ck_assert(network_of("2001:db8:0:1::1", false) != network_of("2001:db8:0:2::1", false));
    ck_assert(network_of("172.32.0.1", false) && network_of("192.168.1.2", true));
    ck_assert(!network_of("172.31.0.1", false) && !network_of("192.168.1.2", false) &&
              !network_of("fe80::1", false));
}
