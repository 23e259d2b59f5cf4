#include "protocol/wire/discovery.h"

#include <string.h>

#define OWNER struct discovery

// clang-format off
static const struct message_table forms[] = {
    [DISCOVERY_PROBE] = {"linefall_probe", FIELDS(
        {FIELD(nonce, int), ANY_INT},
        {FIELD(protocol, int), POSITIVE, OPTIONAL})},
    [DISCOVERY_ANSWER] = {"linefall_server", FIELDS(
        {FIELD(nonce, int), ANY_INT},
        {FIELD(id, shown_text), .max = TOKEN_BYTES_MAX},
        {FIELD(name, shown_text), .max = NAME_BYTES_MAX},
        {FIELD(host, shown_text), .max = NAME_BYTES_MAX, OPTIONAL},
        {FIELD(port, int), .min = 1, .max = UINT16_MAX},
        {FIELD(protocol, int), POSITIVE},
        {FIELD(locked, flag)},
        {FIELD(people, int), NATURAL},
        {FIELD(rooms_total, int), NATURAL},
        {LIST("rooms", rooms, room_count, &room_summary_item, DISCOVERY_ROOMS_MAX)})},
    {0},
};
// clang-format on

void discovery_encode(const struct discovery *packet, struct buffer *out)
{
    struct discovery fitting = *packet;
    fitting.room_count = min_int(packet->room_count, DISCOVERY_ROOMS_MAX);
    do {
        buffer_truncate(out, 0);
        schema_encode(&forms[packet->type], &fitting, out);
    } while (out->length > DISCOVERY_PACKET_SIZE && fitting.room_count-- > 0);

    while (packet->type == DISCOVERY_PROBE && out->length < DISCOVERY_PACKET_SIZE) {
        buffer_append_text(out, " ");
    }
}

bool discovery_decode(const char *bytes, size_t length, struct discovery *packet)
{
    memset(packet, 0, sizeof *packet);
    if (length == 0 || length > DISCOVERY_PACKET_SIZE) {
        return false;
    }
    char text[DISCOVERY_PACKET_SIZE + 1];
    memcpy(text, bytes, length);
    text[length] = '\0';
    if (schema_decode(forms, text, length, &packet->type, packet, &packet->memory, NULL) !=
        DECODED) {
        return false;
    }
    return packet->type != DISCOVERY_PROBE || length == DISCOVERY_PACKET_SIZE;
}

void discovery_free(struct discovery *packet)
{
    message_memory_free(&packet->memory);
}
