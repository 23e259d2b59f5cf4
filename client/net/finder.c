#include "client/net/finder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/probe_targets.h"
#include "client/system/handles.h"
#include "common/os/link.h"

enum {
    QUICK_PROBES = 3, /* the first come closer together, as Wi-Fi loses broadcasts */
    REMEMBERED_PROBES = FINDER_MISSES_MAX + 1,
};

struct finder {
    const struct finder_callbacks *callbacks;
    void *context;
    struct found_server entries[FINDER_SERVERS_MAX];
    int count;
    uint32_t first_nonce; /* each probe's is one more than the last's */
    int64_t probes;       /* sent so far */
    uint64_t sent_at[REMEMBERED_PROBES];

    struct handles handles;
    uv_udp_t socket;
    uv_timer_t timer;
};

static void notify(struct finder *finder, void (*callback)(void *context))
{
    if (callback && !finder->handles.closing) {
        callback(finder->context);
    }
}

static void send_probe(struct finder *finder)
{
    const uint32_t nonce = finder->first_nonce + (uint32_t)finder->probes;
    struct buffer packet = {0};
    discovery_encode(&(struct discovery){.type = DISCOVERY_PROBE,
                                         .nonce = (int32_t)nonce,
                                         .protocol = PROTOCOL_VERSION},
                     &packet);
    const uv_buf_t bytes = uv_buf_init(packet.bytes, (unsigned)packet.length);

    struct probe_targets targets;
    probe_targets_list(&targets, NULL); /* afresh, as cables and networks come and go */
    finder->sent_at[finder->probes++ % REMEMBERED_PROBES] = uv_hrtime();
    for (int i = 0; i < targets.count; i++) {
        uv_udp_try_send(&finder->socket, &bytes, 1, (struct sockaddr *)&targets.addresses[i]);
    }
    buffer_free(&packet);
}

static void drop_silent_servers(struct finder *finder)
{
    const int before = finder->count;
    finder->count = 0;
    for (int i = 0; i < before; i++) {
        if (finder->probes - finder->entries[i].probe > FINDER_MISSES_MAX + 1) {
            discovery_free(&finder->entries[i].answer);
        } else {
            finder->entries[finder->count++] = finder->entries[i];
        }
    }
    if (finder->count < before) {
        notify(finder, finder->callbacks->changed);
    }
}

static void on_timer(uv_timer_t *timer)
{
    struct finder *finder = timer->data;
    const bool settled = finder->probes == QUICK_PROBES;
    const bool quick = finder->probes < QUICK_PROBES;
    uv_timer_start(timer, on_timer, quick ? FINDER_SETTLE_MS / QUICK_PROBES : FINDER_PROBE_MS, 0);
    drop_silent_servers(finder);
    if (settled) {
        notify(finder, finder->callbacks->settled);
    }
    if (!finder->handles.closing) {
        send_probe(finder);
    }
}

/* The server's entry, which is made if it is new; NULL if the list is full. */
static struct found_server *entry_for(struct finder *finder, const char *id)
{
    for (int i = 0; i < finder->count; i++) {
        if (strcmp(finder->entries[i].answer.id, id) == 0) {
            return &finder->entries[i];
        }
    }
    if (finder->count == FINDER_SERVERS_MAX) {
        return NULL;
    }
    finder->entries[finder->count] = (struct found_server){0};
    return &finder->entries[finder->count++];
}

/* Where the answer says to connect. Fails on an address that we could not or should not use: a
 * name to look up, or another machine's loopback. */
static bool read_address(const struct discovery *answer, const struct sockaddr *source,
                         struct address *address)
{
    *address = address_of_socket(source);
    address->port = answer->port;
    if (!answer->host) {
        return true;
    }
    const bool local = address_is_loopback(address);
    struct in6_addr bytes;
    COPY_TEXT(address->host, answer->host);
    const int family = strchr(answer->host, ':') ? AF_INET6 : AF_INET;
    const bool numeric = uv_inet_pton(family, answer->host, &bytes) == 0;
    return numeric && (local || !address_is_loopback(address));
}

/* A server that answers from several addresses keeps one for as long as that answers, so that
 * the list does not flicker. Loopback beats the rest. Returns whether this is the one. */
static bool adopt_address(struct found_server *entry, const struct address *address, int64_t probe)
{
    struct address *shown = &entry->address;
    if (shown->host[0] && strcmp(shown->host, address->host) != 0 &&
        !address_is_loopback(address) && probe - entry->address_probe <= 2) {
        return false;
    }
    *shown = *address;
    entry->address_probe = probe;
    return true;
}

static void take_answer(struct finder *finder, struct discovery *answer,
                        const struct sockaddr *source)
{
    const int64_t probe = (uint32_t)answer->nonce - finder->first_nonce;
    struct address address;
    if (probe >= finder->probes || finder->probes - probe > REMEMBERED_PROBES ||
        !read_address(answer, source, &address)) {
        return;
    }
    struct found_server *entry = entry_for(finder, answer->id);
    if (!entry || probe < entry->probe) {
        return;
    }
    entry->probe = probe;
    if (adopt_address(entry, &address, probe)) {
        const uint64_t round_trip = uv_hrtime() - finder->sent_at[probe % REMEMBERED_PROBES];
        entry->ping_us = (int32_t)(round_trip / 1000 & INT32_MAX);
        discovery_free(&entry->answer);
        entry->answer = *answer;
        answer->memory = (struct message_memory){0};
        notify(finder, finder->callbacks->changed);
    }
}

static void on_packet(uv_udp_t *socket, ssize_t length, const uv_buf_t *space,
                      const struct sockaddr *source, unsigned flags)
{
    (void)flags;
    if (length <= 0 || !source) {
        return;
    }
    struct discovery answer;
    if (discovery_decode(space->base, (size_t)length, &answer) && answer.type == DISCOVERY_ANSWER) {
        take_answer(socket->data, &answer, source);
    }
    discovery_free(&answer);
}

static int open_socket(struct finder *finder)
{
    const struct sockaddr_in any = {.sin_family = AF_INET};
    int status = uv_udp_bind(&finder->socket, (const struct sockaddr *)&any, 0);
    status = status ? status : uv_udp_set_broadcast(&finder->socket, 1);
    return status ? status : uv_udp_recv_start(&finder->socket, link_lend_space, on_packet);
}

struct finder *finder_start(uv_loop_t *loop, const struct finder_callbacks *callbacks,
                            void *context, struct failure *why)
{
    struct probe_targets targets;
    if (!probe_targets_list(&targets, why)) {
        return NULL;
    }
    struct finder *finder = must_alloc(1, sizeof *finder);
    finder->callbacks = callbacks;
    finder->context = context;
    finder->first_nonce = (uint32_t)uv_hrtime();
    uv_udp_init(loop, &finder->socket);
    handles_add(&finder->handles, finder, &finder->socket);
    handles_add_timer(&finder->handles, finder, loop, &finder->timer);
    const int status = open_socket(finder);
    if (status < 0) {
        failure_set(why, "cannot search the network: %s", uv_strerror(status));
        finder_stop(finder);
        return NULL;
    }
    uv_timer_start(&finder->timer, on_timer, 0, 0);
    return finder;
}

void finder_stop(struct finder *finder)
{
    while (finder->count > 0) {
        discovery_free(&finder->entries[--finder->count].answer);
    }
    handles_close(&finder->handles);
}

int finder_count(const struct finder *finder)
{
    return finder->count;
}

const struct found_server *finder_server(const struct finder *finder, int index)
{
    return &finder->entries[index];
}
