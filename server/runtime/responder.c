#include "server/runtime/responder.h"

#include <string.h>

#include "common/os/link.h"
#include "common/util/hash.h"
#include "protocol/wire/message.h"
#include "server/room/rooms.h"
#include "server/support/limits.h"

static bool may_answer(struct responder *responder, const struct sockaddr *sender)
{
    const struct address asker = address_of_socket(sender);
    if (address_is_loopback(&responder->listener->address) && !address_is_loopback(&asker)) {
        return false; /* they could not connect */
    }
    const int64_t second = responder->listener->server->clock.now / 1000;
    if (second != responder->second) {
        responder->second = second;
        responder->answers_this_second = 0;
        memset(responder->answers_by_address, 0, sizeof responder->answers_by_address);
    }
    uint8_t *answers = &responder->answers_by_address[hash_text(HASH_START, asker.host) %
                                                      COUNT_OF(responder->answers_by_address)];
    if (*answers == DISCOVERY_ANSWERS_PER_ADDRESS) {
        return false; /* so that one flooder cannot hide the server from everyone */
    }
    ++*answers;
    return responder->answers_this_second++ < DISCOVERY_ANSWERS_PER_SECOND;
}

static void answer(struct responder *responder, const struct discovery *probe,
                   const struct sockaddr *sender)
{
    const struct listener *listener = responder->listener;
    struct server *server = listener->server;
    struct room_summary rooms[DISCOVERY_ROOMS_MAX];
    struct discovery packet = {
        .type = DISCOVERY_ANSWER,
        .nonce = probe->nonce,
        .id = responder->id,
        .name = server->services.name,
        .host = listener_is_everywhere(listener) ? NULL : listener->address.host,
        .port = listener->address.port,
        .protocol = PROTOCOL_VERSION,
        .people = server->peers.open.count,
        .rooms = rooms,
        .locked = server->services.password != NULL,
    };
    if (!packet.locked) {
        packet.room_count =
            rooms_list(&server->rooms, rooms, DISCOVERY_ROOMS_MAX, &packet.rooms_total);
    }
    for (int i = 0; i < packet.room_count; i++) {
        rooms[i].score_count = 0; /* names would crowd other rooms out of the datagram */
    }
    struct buffer bytes = {0};
    discovery_encode(&packet, &bytes);
    const uv_buf_t datagram = uv_buf_init(bytes.bytes, (unsigned)bytes.length);
    uv_udp_try_send(&responder->udp, &datagram, 1, sender);
    buffer_free(&bytes);
}

static void on_packet(uv_udp_t *udp, ssize_t length, const uv_buf_t *space,
                      const struct sockaddr *sender, unsigned flags)
{
    (void)flags;
    struct responder *responder = CONTAINER_OF(udp, struct responder, udp);
    if (length != DISCOVERY_PACKET_SIZE || !sender) {
        return;
    }
    struct discovery probe;
    if (discovery_decode(space->base, (size_t)length, &probe) && probe.type == DISCOVERY_PROBE &&
        may_answer(responder, sender)) {
        answer(responder, &probe, sender);
    }
    discovery_free(&probe);
}

bool responder_open(struct responder *responder, const struct listener *listener,
                    struct failure *why)
{
    responder->listener = listener;
    secret_token(responder->id, sizeof responder->id);
    uv_udp_init(listener->server->loop, &responder->udp);
    struct sockaddr_in any; /* a socket that is bound to one address hears no broadcasts */
    uv_ip4_addr("0.0.0.0", DISCOVERY_PORT, &any);
    int status = uv_udp_bind(&responder->udp, (struct sockaddr *)&any, UV_UDP_REUSEADDR);
    if (status == 0) {
        status = uv_udp_recv_start(&responder->udp, link_lend_space, on_packet);
    }
    return status == 0 || FAIL(why, "LAN searches will not find this server: UDP port %d: %s",
                               DISCOVERY_PORT, uv_strerror(status));
}
