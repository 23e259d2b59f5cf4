/* The server's own key, the certificate that browsers get, and handshakes that go wrong. */
#include <stdio.h>

#include "server/support/limits.h"
#include "tests/support/guests.h"
#include "tests/support/http.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

enum {
    DAY_S = 24 * 60 * 60
};

struct fingerprint {
    char text[TLS_FINGERPRINT_SIZE];
};

static struct fingerprint key_met(int port, bool for_game)
{
    struct fingerprint met;
    const struct client *client = client_secure(client_connect(port), for_game);
    ck_assert(!client->closed);
    COPY_TEXT(met.text,
              tls_fingerprint(X509_get0_pubkey(SSL_get0_peer_certificate(client->tls))).text);
    return met;
}

/* Writes "cert.pem" and "key.pem" in the test's folder. */
static struct fingerprint issue(long seconds_left)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"club.test", -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -2L * DAY_S);
    X509_gmtime_adj(X509_getm_notAfter(certificate), seconds_left);
    X509_set_pubkey(certificate, key);
    X509_sign(certificate, key, EVP_sha256());
    BIO *files[] = {BIO_new_file(test_path("cert.pem"), "w"),
                    BIO_new_file(test_path("key.pem"), "w")};
    ck_assert(PEM_write_bio_X509(files[0], certificate) &&
              PEM_write_bio_PrivateKey(files[1], key, NULL, NULL, 0, NULL, NULL));
    struct fingerprint issued;
    COPY_TEXT(issued.text, tls_fingerprint(key).text);
    BIO_free(files[0]);
    BIO_free(files[1]);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return issued;
}

static struct process *start_with_certificate(void)
{
    return server_start(
        WORDS("--tls-cert", test_path("cert.pem"), "--tls-key", test_path("key.pem")));
}

static void expect_refusal(const char *const *argv, const char *cause)
{
    struct process *server = process_start(argv);
    ck_assert_int_eq(process_wait(server), 1);
    assert_contains(process_errors(server), cause);
}

#define SERVER                                                                                     \
    test_program("linefall-server"), "--bind", "127.0.0.1", "--port", "0", "--no-discovery"

TEST(the_key_is_made_once_and_printed_and_tls_carries_the_same_lines)
{
    struct process *server = server_start(NULL);
    const struct fingerprint first = key_met(server->port, true);
    process_wait_for_output(server, first.text);
    server_stop(server);

    const int port = server_start(NULL)->port;
    ck_assert_mem_eq(key_met(port, true).text, first.text, strlen(first.text));
    struct client *ada = client_hello(client_secure(client_connect(port), true), "ada");
    struct client *lin = client_hello(client_connect(port), "lin");
    client_ready(client_join(ada, "main", "player", "'seed':'1','gravity':false"));
    client_join(lin, "main", "player", "");
    client_say(ada, "{'type':'chat','text':'sealed'}");
    ck_assert_str_eq(client_await(lin, REPLY_CHAT)->chat.text, "sealed");
}

TEST(a_spoiled_key_stops_the_start_and_is_left_alone)
{
    const char *path = scratch_write("data/linefall/server.key", "not a key\n");
    expect_refusal(WORDS(SERVER), "server.key, by which members know this server: it holds no");
    ck_assert_str_eq(scratch_read(path), "not a key\n");
}

TEST(browsers_get_the_certificate_and_its_renewal_and_terminals_the_servers_own_key)
{
    const struct fingerprint issued = issue(DAY_S);
    struct process *server = start_with_certificate();
    const int port = server->port;
    const struct fingerprint own = key_met(port, true);
    ck_assert_int_eq(strcmp(key_met(port, false).text, issued.text), 0);
    ck_assert_str_ne(own.text, issued.text);
    const char *about = http_answer(http_ask(client_secure(client_connect(port), false),
                                             GET("/about.json", "Host: club.test:7719\r\n")));
    assert_contains(http_body(about), "\"url\":\"https://club.test:7719\"");
    struct client *ada =
        client_upgrade(client_secure(client_connect(port), false), WEBSOCKET_REQUEST);
    client_hello(ada, "ada");

    scratch_write("cert.pem", "half a renewal");
    process_wait_for_errors(server, "the old certificate stays in use");
    ck_assert_int_eq(strcmp(key_met(port, false).text, issued.text), 0);
    issue(-DAY_S);
    process_wait_for_errors(server, "cert.pem has expired");
    ck_assert_int_eq(strcmp(key_met(port, false).text, issued.text), 0);
    const struct fingerprint renewed = issue(DAY_S);
    process_wait_for_errors(server, "browsers now get the certificate");
    ck_assert_int_eq(strcmp(key_met(port, false).text, renewed.text), 0);
    ck_assert_int_eq(strcmp(key_met(port, true).text, own.text), 0);
}

TEST(a_certificate_that_cannot_be_used_is_refused_with_its_cause)
{
    const char *const *argv =
        WORDS(SERVER, "--tls-cert", test_path("cert.pem"), "--tls-key", test_path("key.pem"));
    expect_refusal(argv, "cert.pem: No such file");
    scratch_write("cert.pem", "junk");
    expect_refusal(argv, "holds no usable certificate");
    issue(DAY_S);
    rename(test_path("cert.pem"), test_path("old.pem"));
    issue(DAY_S);
    rename(test_path("old.pem"), test_path("cert.pem"));
    expect_refusal(argv, "does not match the certificate");
    expect_refusal(WORDS(SERVER, "--tls-cert", test_path("cert.pem")), "holds no private key");
}

TEST_EACH(
    a_certificate_that_browsers_will_refuse_is_named_to_the_organiser_and_keeps_no_terminal_out, 2)
{
    const char *cause = index ? "cert.pem is not for other.test" : "cert.pem has expired";
    issue(index ? DAY_S : -DAY_S);
    struct process *server =
        server_start(WORDS("--tls-cert", test_path("cert.pem"), "--tls-key", test_path("key.pem"),
                           "--public-url", "https://other.test"));
    process_wait_for_errors(server, cause);
    struct client *host = guest_organiser(client_secure(client_connect(server->port), true));
    client_expect_error(host, ERROR_UNAVAILABLE, false, cause);
}

TEST(the_organiser_is_told_once_when_the_key_is_not_the_one_under_which_names_were_taken)
{
    struct process *server = server_start(NULL);
    struct client *ada = guest_hello(client_connect(server->port), "ada", "a");
    client_ready(client_join(ada, "main", "player", "'mode':'endless'"));
    client_view(ada, ada->id);
    server_stop(server);
    remove(guest_data_path("server.key"));
    server = server_start(NULL);
    client_expect_error(guest_organiser(client_connect(server->port)), ERROR_UNAVAILABLE, false,
                        "Put the old one back");
    server_stop(server);
    ck_assert_ptr_null(strstr(process_errors(server_start(NULL)), "server.key"));
}

TEST(a_handshake_that_is_junk_stalls_or_wants_https_is_named_and_costs_nobody_else)
{
    static const char junk[] = "\x16\x03\x01\x00\x05junk!";
    world_start();
    const int port = world_open_web();
    struct client *ada = client_hello(client_secure(client_connect(port), true), "ada");
    ck_assert(client_secure(client_connect(port), false)->closed);
    assert_contains(scratch_read(test_path("log")), "it is for https, and there is no --tls-cert");

    struct client *stranger = http_ask(client_connect(port), "");
    client_send_bytes(stranger, junk, sizeof junk - 1);
    ck_assert_mem_eq(http_answer(stranger), "\x15\x03", 2); /* an alert */
    assert_contains(scratch_read(test_path("log")), "127.0.0.1 failed: unexpected message");

    struct client *stalled = http_ask(client_connect(port), "\x16\x03\x01");
    world_jump(TLS_HANDSHAKE_TIMEOUT_MS + 1);
    ck_assert_str_eq(http_answer(stalled), "");
    assert_contains(scratch_read(test_path("log")), "failed: it stalled");
    client_sync(ada);
}

TEST(a_full_server_says_so_inside_tls)
{
    const int port = server_start(WORDS("--max-clients", "1"))->port;
    client_hello(client_connect(port), "ada");
    struct client *lin = client_secure(client_connect(port), true);
    guest_say_hello(lin, "lin", "lin");
    client_expect_error(lin, ERROR_SERVER_FULL, true, "full");
}
