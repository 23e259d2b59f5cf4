/* The server's answers to LAN searches. Its port is fixed, so each test has a network of its own.
 */
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "server/runtime/responder.h"
#include "server/support/limits.h"
#include "tests/support/process.h"
#include "tests/support/world.h"

static bool start_responder(void)
{
    static struct listener listener = {.address = {"127.0.0.1", DEFAULT_PORT}};
    static struct responder responder;
    if (unshare(CLONE_NEWNET) != 0 ||
        process_wait(process_start(WORDS("ip", "link", "set", "lo", "up"))) != 0) {
        test_skip("it needs a network namespace, and ip");
        return false;
    }
    struct failure why;
    listener.server = &world_start()->server;
    ck_assert_msg(responder_open(&responder, &listener, &why), "%s", why.text);
    return true;
}

/* Sends a packet from 127.0.0.`host`, `times` times, and returns how many answers come. */
static int count_answers(int host, const char *packet, size_t length, int times)
{
    struct sockaddr_in own = {AF_INET, 0, {htonl(INADDR_LOOPBACK - 1 + host)}};
    struct sockaddr_in server = {AF_INET, htons(DISCOVERY_PORT), {htonl(INADDR_LOOPBACK)}};
    const int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    ck_assert_int_eq(bind(fd, (struct sockaddr *)&own, sizeof own), 0);
    ck_assert_int_eq(connect(fd, (struct sockaddr *)&server, sizeof server), 0);
    int answers = 0;
    for (int i = 0; i < times; i++) {
        char answer[DISCOVERY_PACKET_SIZE];
        ck_assert_int_eq(send(fd, packet, length, 0), length);
        world_settle();
        answers += recv(fd, answer, sizeof answer, 0) > 0;
    }
    close(fd);
    return answers;
}

static int probe(int host, int times)
{
    struct buffer packet = {0};
    discovery_encode(&(struct discovery){.type = DISCOVERY_PROBE}, &packet);
    const int answers = count_answers(host, packet.bytes, packet.length, times);
    buffer_free(&packet);
    return answers;
}

TEST(one_address_gets_50_answers_a_second_and_cannot_hide_the_server_from_another)
{
    if (start_responder()) {
        ck_assert_int_eq(probe(2, DISCOVERY_ANSWERS_PER_SECOND + 1), 50);
        ck_assert_int_eq(probe(3, 1), 1);
        world_jump(999);
        ck_assert_int_eq(probe(2, 1), 0);
        world_jump(1);
        ck_assert_int_eq(probe(2, 1), 1);
    }
}

TEST(all_addresses_together_get_500_answers_a_second)
{
    if (start_responder()) {
        int answers = 0;
        for (int host = 1; host <= 50; host++) {
            answers += probe(host, 10);
        }
        ck_assert_int_eq(answers, 500);
        ck_assert_int_eq(probe(51, 1), 0);
        world_jump(1000);
        ck_assert_int_eq(probe(51, 1), 1);
    }
}

#define PROBE "{\"type\":\"linefall_probe\",\"nonce\":1}"

TEST(junk_packets_get_no_answer_and_use_up_none)
{
    static const struct {
        const char *text;
        int padded_to;
    } junk[] = {
        {"", 0},
        {PROBE, 0},
        {PROBE, DISCOVERY_PACKET_SIZE - 1},
        {PROBE, DISCOVERY_PACKET_SIZE + 1},
        {PROBE, 9000},
        {PROBE "x", DISCOVERY_PACKET_SIZE},
        {"\xFF\xFE", DISCOVERY_PACKET_SIZE},
        {"{\"type\":\"linefall_probe\",\"nonce\":1e99}", DISCOVERY_PACKET_SIZE},
        {"{\"type\":\"linefall_server\",\"nonce\":1,\"id\":\"a\",\"name\":\"b\",\"port\":1,"
         "\"protocol\":1,\"locked\":false,\"people\":0,\"rooms_total\":0,\"rooms\":[]}",
         DISCOVERY_PACKET_SIZE},
    };
    if (!start_responder()) {
        return;
    }
    for (int i = 0; i < COUNT_OF(junk); i++) {
        char packet[9001];
        const int length = snprintf(packet, sizeof packet, "%-*s", junk[i].padded_to, junk[i].text);
        ck_assert_msg(count_answers(1, packet, (size_t)length, 1) == 0, "junk %d is answered", i);
    }
    ck_assert_int_eq(probe(1, DISCOVERY_ANSWERS_PER_ADDRESS), DISCOVERY_ANSWERS_PER_ADDRESS);
}
