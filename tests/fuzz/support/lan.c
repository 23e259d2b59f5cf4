#include "tests/fuzz/support/lan.h"

#include <string.h>

#include "protocol/wire/discovery.h"
#include "tests/fuzz/support/fuzz.h"

static int32_t nonce;

int bind_nothing(uv_udp_t *udp, const struct sockaddr *address, unsigned flags)
    STANDS_IN_FOR(uv_udp_bind);
int allow_broadcast(uv_udp_t *udp, int on) STANDS_IN_FOR(uv_udp_set_broadcast);
int start_receiving(uv_udp_t *udp, uv_alloc_cb alloc, uv_udp_recv_cb receive)
    STANDS_IN_FOR(uv_udp_recv_start);
int note_probe(uv_udp_t *udp, const uv_buf_t *parts, unsigned count, const struct sockaddr *address)
    STANDS_IN_FOR(uv_udp_try_send);

int bind_nothing(uv_udp_t *udp, const struct sockaddr *address, unsigned flags)
{
    (void)udp, (void)address, (void)flags;
    return 0;
}

int allow_broadcast(uv_udp_t *udp, int on)
{
    (void)udp, (void)on;
    return 0;
}

int start_receiving(uv_udp_t *udp, uv_alloc_cb alloc, uv_udp_recv_cb receive)
{
    udp->alloc_cb = alloc;
    udp->recv_cb = receive;
    return 0;
}

int note_probe(uv_udp_t *udp, const uv_buf_t *parts, unsigned count, const struct sockaddr *address)
{
    (void)udp, (void)count, (void)address;
    struct discovery probe;
    FUZZ_REQUIRE(discovery_decode(parts->base, parts->len, &probe), "a probe is malformed");
    nonce = probe.nonce;
    discovery_free(&probe);
    return (int)parts->len;
}

static void deliver(uv_handle_t *handle, void *context)
{
    const struct buffer *packet = context;
    uv_udp_t *udp = (uv_udp_t *)handle;
    if (handle->type == UV_UDP && !uv_is_closing(handle)) {
        struct sockaddr_in source;
        uv_buf_t space;
        uv_ip4_addr("192.0.2.7", DISCOVERY_PORT, &source);
        udp->alloc_cb(handle, packet->length, &space);
        const int length = min_int((int)packet->length, (int)space.len);
        memcpy(space.base, packet->bytes, (size_t)length);
        udp->recv_cb(udp, length, &space, (struct sockaddr *)&source, 0);
    }
}

void lan_answer(uv_loop_t *loop, const char *packet, size_t length)
{
    struct discovery answer;
    if (discovery_decode(packet, length, &answer)) {
        struct buffer bytes = {0};
        answer.nonce = nonce;
        discovery_encode(&answer, &bytes);
        uv_walk(loop, deliver, &bytes);
        buffer_free(&bytes);
    }
    discovery_free(&answer);
}
