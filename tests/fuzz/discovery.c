/* Discovery packets, as they are and padded to a probe's size. */
#include <string.h>

#include "common/os/address.h"
#include "protocol/wire/discovery.h"
#include "tests/fuzz/support/fuzz.h"

static void check_answer(const struct discovery *packet)
{
    struct address address;
    struct failure why;
    fuzz_require_safe(packet->name);
    for (int i = 0; i < packet->room_count; i++) {
        fuzz_require_safe(packet->rooms[i].name);
    }
    if (packet->host && address_parse(packet->host, &address, &why)) {
        fuzz_require_safe(address_format(&address).text);
    }
}

static void check_round_trip(const struct discovery *packet)
{
    struct buffer bytes = {0};
    struct discovery again;
    discovery_encode(packet, &bytes);
    FUZZ_REQUIRE(discovery_decode(bytes.bytes, bytes.length, &again) &&
                     again.type == packet->type && again.nonce == packet->nonce &&
                     again.port == packet->port,
                 "a packet does not survive being written: %s", bytes.bytes);
    discovery_free(&again);
    buffer_free(&bytes);
}

static void try_packet(const char *bytes, size_t length)
{
    struct discovery packet;
    if (discovery_decode(bytes, length, &packet)) {
        if (packet.type == DISCOVERY_ANSWER) {
            check_answer(&packet);
        } else {
            FUZZ_REQUIRE(length == DISCOVERY_PACKET_SIZE, "a short probe would be answered");
        }
        check_round_trip(&packet);
    }
    discovery_free(&packet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_packet((const char *)data, size);
    if (size < DISCOVERY_PACKET_SIZE) {
        char padded[DISCOVERY_PACKET_SIZE];
        memset(padded, ' ', sizeof padded);
        memcpy(padded, data, size);
        try_packet(padded, sizeof padded);
    }
    return 0;
}
