#include "tests/support/puppet.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/wire/message.h"
#include "tests/support/test.h"

struct guest {
    struct link link;
    struct puppet *puppet;
};

static void on_line(struct link *link, const char *line, size_t length)
{
    struct puppet *puppet = CONTAINER_OF(link, struct guest, link)->puppet;
    struct request request;
    struct failure why = {""};
    if (!link->tls && !strstr(line, "{\"type")) { /* a handshake, in clear */
        return;
    }
    ck_assert_msg(request_decode(line, length, &request, &why) == DECODED, "%s", why.text);
    if (request.type != REQUEST_PING) {
        const char *answer = request.type == REQUEST_HELLO ? puppet->greeting : puppet->answer;
        buffer_append(&puppet->heard, line, length);
        buffer_append_text(&link->output, answer ? answer : "");
    } else if (!puppet->mute) {
        reply_encode(&(struct reply){.type = REPLY_PONG, .pong.id = request.ping.id},
                     &link->output);
    }
    link_flush(link);
    request_free(&request);
}

static void on_ended(struct link *link, int status)
{
    (void)status;
    link_close(link);
}

static void on_closed(struct link *link)
{
    struct guest *guest = CONTAINER_OF(link, struct guest, link);
    if (guest->puppet->link == link) {
        guest->puppet->link = NULL;
    }
    free(guest);
}

static void on_connection(uv_stream_t *listener, int status)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_closed};
    struct guest *guest = must_alloc(1, sizeof *guest);
    guest->puppet = CONTAINER_OF(listener, struct puppet, listener);
    guest->puppet->link = &guest->link;
    guest->puppet->accepted++;
    link_init(&guest->link, listener->loop, &hooks, CLIENT_LINE_MAX);
    ck_assert(status == 0 && uv_accept(listener, (uv_stream_t *)&guest->link.tcp) == 0);
    guest->link.tls = guest->puppet->key ? tls_accept(guest->puppet->key->context) : NULL;
    link_start(&guest->link);
}

struct puppet *puppet_start(const char *host)
{
    static struct server_key key;
    ck_assert(key.context || server_key_open(&key, NULL, &(struct failure){0}) == KEY_KEPT);
    struct puppet *puppet = must_alloc(1, sizeof *puppet);
    puppet->key = &key;
    struct sockaddr_storage address;
    int size = sizeof address;
    if (uv_ip4_addr(host, 0, (struct sockaddr_in *)&address) != 0) {
        uv_ip6_addr(host, 0, (struct sockaddr_in6 *)&address);
    }
    uv_tcp_init(wait_loop(), &puppet->listener);
    if (uv_tcp_bind(&puppet->listener, (struct sockaddr *)&address, 0) != 0 ||
        uv_listen((uv_stream_t *)&puppet->listener, 8, on_connection) != 0) {
        return NULL; /* the loop keeps the memory */
    }
    uv_tcp_getsockname(&puppet->listener, (struct sockaddr *)&address, &size);
    puppet->address = address_of_socket((struct sockaddr *)&address);
    COPY_TEXT(puppet->where, address_format(&puppet->address).text);
    puppet->greeting = PUPPET_WELCOME;
    buffer_reserve(&puppet->heard, 0);
    return puppet;
}

void puppet_say(struct puppet *puppet, const char *text)
{
    buffer_append_text(&puppet->link->output, text);
    link_flush(puppet->link);
}

void puppet_hang_up(struct puppet *puppet)
{
    link_finish(puppet->link);
}

/* A closed handle is no longer the loop's, so something else must keep the puppet reachable. */
void puppet_stop_listening(struct puppet *puppet)
{
    uv_close((uv_handle_t *)&puppet->listener, NULL);
    uv_loop_set_data(wait_loop(), puppet);
}

static void on_alloc(uv_handle_t *socket, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    struct beacon *beacon = CONTAINER_OF(socket, struct beacon, socket);
    *space = uv_buf_init(beacon->packet, sizeof beacon->packet);
}

static void send_text(struct beacon *beacon, const char *text, const struct sockaddr *to)
{
    const uv_buf_t bytes = uv_buf_init((char *)text, (unsigned)strlen(text));
    uv_udp_try_send(&beacon->socket, &bytes, 1, to);
}

static void send_answers(struct beacon *beacon, int32_t nonce, const struct sockaddr *to)
{
    struct buffer packet = {0};
    for (int i = 0; i < beacon->servers; i++) {
        char id[12];
        json_format_int(i, id);
        struct discovery answer = beacon->answer;
        answer.nonce = nonce;
        answer.id = i ? id : answer.id;
        discovery_encode(&answer, &packet);
        send_text(beacon, packet.bytes, to);
    }
    buffer_free(&packet);
}

static void on_probe(uv_udp_t *socket, ssize_t length, const uv_buf_t *space,
                     const struct sockaddr *source, unsigned flags)
{
    (void)flags;
    struct beacon *beacon = CONTAINER_OF(socket, struct beacon, socket);
    if (length <= 0) {
        return;
    }
    struct discovery probe;
    ck_assert(discovery_decode(space->base, (size_t)length, &probe));
    beacon->probes++;
    if (beacon->junk) {
        send_text(beacon, beacon->junk, source);
    }
    if (!beacon->mute) {
        send_answers(beacon, probe.nonce, source);
    }
    discovery_free(&probe);
}

struct beacon *beacon_start(const char *host, int port, const char *name)
{
    struct beacon *beacon = must_alloc(1, sizeof *beacon);
    struct sockaddr_in address;
    int size = sizeof address;
    uv_ip4_addr(host, port, &address);
    uv_udp_init(wait_loop(), &beacon->socket);
    ck_assert_int_eq(uv_udp_bind(&beacon->socket, (struct sockaddr *)&address, 0), 0);
    ck_assert_int_eq(uv_udp_recv_start(&beacon->socket, on_alloc, on_probe), 0);
    uv_udp_getsockname(&beacon->socket, (struct sockaddr *)&address, &size);
    snprintf(beacon->where, sizeof beacon->where, "%s:%d", host, ntohs(address.sin_port));
    beacon->servers = 1;
    beacon->answer = (struct discovery){.type = DISCOVERY_ANSWER,
                                        .id = name,
                                        .name = name,
                                        .port = DEFAULT_PORT,
                                        .protocol = PROTOCOL_VERSION};
    return beacon;
}
