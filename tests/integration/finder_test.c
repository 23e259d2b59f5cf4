/* The LAN search, on loopback and on networks that the test builds. */
#include "client/net/finder.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/process.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static void on_settled(void *settled)
{
    *(bool *)settled = true;
}

static struct finder *search(const char *where)
{
    static const struct finder_callbacks callbacks = {.settled = on_settled};
    static bool settled;
    struct failure why = {""};
    settled = false;
    setenv("LINEFALL_DISCOVERY", where, 1);
    struct finder *finder = finder_start(wait_loop(), &callbacks, &settled, &why);
    ck_assert_msg(finder, "%s", why.text);
    WAIT_UNTIL(settled);
    return finder;
}

TEST(a_server_with_two_addresses_is_listed_once_with_its_rooms)
{
    const struct room_summary room = {.name = "main", .players = 3, .max_players = 8};
    struct beacon *doors[] = {beacon_start("127.0.0.1", 0, "den"),
                              beacon_start("127.0.0.1", 0, "den")};
    for (int i = 0; i < COUNT_OF(doors); i++) {
        doors[i]->answer.rooms = &room;
        doors[i]->answer.room_count = 1;
        doors[i]->answer.port = 4242;
    }
    char where[2 * ADDRESS_TEXT_SIZE + 2];
    snprintf(where, sizeof where, "%s, %s", doors[0]->where, doors[1]->where);
    struct finder *finder = search(where);
    ck_assert(doors[0]->probes && doors[1]->probes);
    ck_assert_int_eq(finder_count(finder), 1);
    const struct found_server *server = finder_server(finder, 0);
    ck_assert_str_eq(server->answer.name, "den");
    ck_assert_str_eq(server->address.host, "127.0.0.1");
    ck_assert(server->address.port == 4242 && server->ping_us > 0 &&
              server->answer.room_count == 1);
    ck_assert_str_eq(server->answer.rooms[0].name, "main");
    finder_stop(finder);
}

TEST(a_server_that_stops_answering_is_dropped)
{
    struct beacon *beacon = beacon_start("127.0.0.1", 0, "den");
    const struct finder *finder = search(beacon->where);
    WAIT_UNTIL(finder_count(finder) == 1);
    beacon->mute = true;
    beacon->probes = 0;
    WAIT_UNTIL(finder_count(finder) == 0);
    ck_assert_int_ge(beacon->probes, FINDER_MISSES_MAX);
}

static const char *const junk[] = {
    "\xFF\xFE garbage",
    "{\"type\":\"linefall_server\"}",
    "{\"type\":\"linefall_server\",\"nonce\":7,\"id\":\"x\",\"name\":\"unasked\",\"port\":1,"
    "\"protocol\":1,\"locked\":false,\"people\":0,\"rooms_total\":0,\"rooms\":[]}",
};

TEST_EACH(junk_and_answers_to_no_probe_of_ours_are_ignored, COUNT_OF(junk))
{
    struct beacon *beacon = beacon_start("127.0.0.1", 0, "den");
    beacon->junk = junk[index];
    const struct finder *finder = search(beacon->where);
    ck_assert_int_eq(finder_count(finder), 1);
    ck_assert_str_eq(finder_server(finder, 0)->answer.name, "den");
}

TEST_EACH(a_server_may_name_its_address_but_only_in_numbers, 2)
{
    struct beacon *beacon = beacon_start("127.0.0.1", 0, "den");
    beacon->answer.host = index ? "localhost" : "127.0.0.9";
    const struct finder *finder = search(beacon->where);
    ck_assert_int_eq(finder_count(finder), !index);
    ck_assert(index || strcmp(finder_server(finder, 0)->address.host, "127.0.0.9") == 0);
}

TEST(the_list_is_bounded)
{
    struct beacon *beacon = beacon_start("127.0.0.1", 0, "den");
    beacon->servers = FINDER_SERVERS_MAX + 1;
    const struct finder *finder = search(beacon->where);
    WAIT_UNTIL(finder_count(finder) >= FINDER_SERVERS_MAX);
    ck_assert_int_eq(finder_count(finder), FINDER_SERVERS_MAX);
}

TEST(a_malformed_list_of_addresses_is_refused)
{
    struct failure why;
    setenv("LINEFALL_DISCOVERY", "127.0.0.1,lan", 1);
    ck_assert_ptr_null(finder_start(wait_loop(), &(struct finder_callbacks){0}, NULL, &why));
    assert_contains(why.text, "LINEFALL_DISCOVERY lists 'lan'");
}

#ifdef __linux__
static bool run_ip(const char *commands)
{
    return process_wait(process_start(WORDS("ip", "-batch", scratch_write("ip", commands)))) == 0;
}

/* Moves this process to a new machine with no network, and returns a way back to it, or -1. */
static int new_machine(void)
{
    const bool made =
        unshare(CLONE_NEWNET) == 0 && run_ip("link set lo up\nlink add spare type veth\n");
    return made ? open("/proc/self/ns/net", O_RDONLY) : -1;
}

/* Joins two machines as 10.N.0.1 and 10.N.0.2, with no router. Leaves the process on the second. */
static bool lay_cable(int first, int second, int number)
{
    const int machines[] = {first, second};
    char commands[256];
    snprintf(commands, sizeof commands,
             "link add near%d type veth peer name far%d netns /proc/%d/fd/%d\n", number, number,
             (int)getpid(), second);
    bool laid = setns(first, CLONE_NEWNET) == 0 && run_ip(commands);
    for (int end = 0; laid && end < COUNT_OF(machines); end++) {
        const char *name = end ? "far" : "near";
        snprintf(commands, sizeof commands,
                 "address add 10.%d.0.%d/24 dev %s%d\nlink set %s%d up\n", number, end + 1, name,
                 number, name, number);
        laid = setns(machines[end], CLONE_NEWNET) == 0 && run_ip(commands);
    }
    return laid;
}

static const char *host_of(const struct finder *finder, const char *name)
{
    for (int i = 0; i < finder_count(finder); i++) {
        if (strcmp(finder_server(finder, i)->answer.name, name) == 0) {
            return finder_server(finder, i)->address.host;
        }
    }
    return "";
}

TEST(every_interface_is_searched_without_a_default_route)
{
    const int laptop = new_machine();
    const int den = new_machine();
    const int attic = new_machine();
    if (laptop < 0 || den < 0 || attic < 0) {
        test_skip("making networks needs the ip command, veth and root's privileges");
        return;
    }
    ck_assert(lay_cable(laptop, den, 1) && lay_cable(laptop, den, 2));
    const struct beacon *twice_wired = beacon_start("0.0.0.0", DISCOVERY_PORT, "den");
    ck_assert(lay_cable(laptop, attic, 3));
    const struct beacon *once_wired = beacon_start("0.0.0.0", DISCOVERY_PORT, "attic");
    ck_assert_int_eq(setns(laptop, CLONE_NEWNET), 0);
    beacon_start("0.0.0.0", DISCOVERY_PORT, "laptop");

    const struct finder *finder = search("");
    WAIT_UNTIL(finder_count(finder) >= 3 && twice_wired->probes > once_wired->probes + 1);
    ck_assert_int_eq(finder_count(finder), 3);
    ck_assert_str_eq(host_of(finder, "attic"), "10.3.0.2");
    ck_assert_str_eq(host_of(finder, "laptop"), "127.0.0.1");
    assert_contains(host_of(finder, "den"), ".0.2");
}
#endif
