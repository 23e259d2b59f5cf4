/* The organiser in a browser, and the cookie that keeps a browser's secret. */
#include "tests/support/guests.h"
#include "tests/support/http.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#define UPGRADE(host)                                                                              \
    GET("/ws", "Host: " host "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"                   \
               "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n")

static struct words fresh_code(const struct process *server)
{
    struct process *command =
        process_start(WORDS(test_program("linefall"), "sign-in", server->address));
    ck_assert_msg(process_wait(command) == 0, "%s", process_errors(command));
    return words_of("%.8s",
                    strstr(process_output(command), "/#organiser=") + strlen("/#organiser="));
}

static struct client *phone(const struct process *server, bool by_https, const char *key)
{
    struct client *client = client_connect(server->port);
    client_upgrade(by_https ? client_secure(client, false) : client, UPGRADE("192.168.1.9:7719"));
    client_say(client, "{'type':'hello','protocol':2,'name':'phone'%s}",
               key ? FORMAT(",'organiser_key':'%s'", key) : "");
    client_await(client, REPLY_WELCOME);
    return client;
}

static bool organises(const struct client *client)
{
    return client->last[REPLY_WELCOME].welcome.organiser;
}

TEST(a_code_signs_one_browser_in_over_the_servers_own_key_until_that_is_revoked)
{
    const struct process *server = server_start(NULL);
    ck_assert(client_secure(client_connect(server->port), false)->closed);
    const struct words code = fresh_code(server);
    struct client *first = phone(server, true, NULL);
    client_say(first, "{'type':'sign_in','code':'x'}");
    client_expect_error(first, ERROR_NOT_ALLOWED, false, "code is wrong");
    guest_ask(first, "{'type':'sign_in','code':'%s'}", code.text);
    const struct words key = words_of("%s", first->last[REPLY_SIGN_IN].sign_in.key);
    guest_ask(first, "{'type':'hold','held':true}");
    struct client *second = phone(server, true, NULL);
    client_say(second, "{'type':'sign_in','code':'%s'}", code.text);
    client_expect_error(second, ERROR_NOT_ALLOWED, false, "used up");
    ck_assert(organises(phone(server, true, key.text)));
    ck_assert(!organises(phone(server, false, key.text)));

    guest_ask(guest_organiser(client_connect(server->port)), "{'type':'revoke_sign_ins'}");
    client_say(first, "{'type':'hold','held':false}");
    client_expect_error(first, ERROR_NOT_ALLOWED, false, "organiser");
    ck_assert_ptr_null(first->last[REPLY_SIGN_IN].sign_in.key);
    fresh_code(server);
    ck_assert(!organises(phone(server, true, key.text)));
}

TEST(a_code_that_comes_in_clear_is_refused_and_used_up_and_a_sign_in_ends_with_the_server)
{
    struct process *server = server_start(NULL);
    const struct words code = fresh_code(server);
    struct client *secure = phone(server, true, NULL);
    struct client *plain = phone(server, false, NULL);
    client_say(plain, "{'type':'sign_in','code':'%s'}", code.text);
    client_expect_error(plain, ERROR_NOT_ALLOWED, false, "open https://");
    client_say(secure, "{'type':'sign_in','code':'%s'}", code.text);
    client_expect_error(secure, ERROR_NOT_ALLOWED, false, "used up");

    struct client *local = client_hello(client_connect_browser(server->port), "desk");
    guest_ask(local, "{'type':'sign_in','code':'%s'}", fresh_code(server).text);
    server_stop(server);
    server = server_start(NULL);
    fresh_code(server);
    ck_assert(!organises(phone(server, true, local->last[REPLY_SIGN_IN].sign_in.key)));
}

TEST(a_browsers_secret_comes_back_from_its_cookie_and_is_kept_from_other_sites)
{
    const int port = server_start(NULL)->port;
    const char *answer =
        http_fetch(port, GET("/identity/secret",
                             HOST "Linefall-Secret: 0123456789abcdef0123456789abcdef\r\n"));
    assert_contains(answer, "; HttpOnly; SameSite=Strict");
    const char *set = strstr(answer, "Set-Cookie: ") + strlen("Set-Cookie: ");
    const struct words cookie = words_of("Cookie: a=b; %.*s\r\n", (int)strcspn(set, ";"), set);
    ck_assert_str_eq(
        http_body(http_fetch(port, FORMAT(GET("/identity/secret", HOST "%s"), cookie.text))),
        "0123456789abcdef0123456789abcdef");
    ck_assert_uint_eq(strlen(http_body(http_fetch(port, GET("/identity/secret", HOST)))), 32);
    assert_contains(
        http_fetch(port, FORMAT(GET("/identity/secret", HOST "Origin: http://evil.test\r\n%s"),
                                cookie.text)),
        "403 Forbidden");
}
