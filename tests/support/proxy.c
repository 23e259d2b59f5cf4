#include "tests/support/proxy.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "common/game/rng.h"
#include "common/util/base.h"
#include "tests/support/test.h"

enum {
    PROXIES_MAX = 8,
    ENDS_MAX = 32, /* ends 2n and 2n + 1 are the two sides of one link */
    HELD_BYTES_MAX = 16 * 1024,
    HELD_READS_MAX = 64,
    RECORDED_BYTES_MAX = 64 * 1024,
};

/* A socket, and what has been read from it and not yet passed on. */
struct end {
    int fd;
    bool ended; /* the link closes once the rest has been passed on */
    size_t length;
    char bytes[HELD_BYTES_MAX];
    int read_count;
    struct held_read {
        size_t length;
        int64_t due;
    } reads[HELD_READS_MAX]; /* oldest first */
};

struct proxy {
    pthread_mutex_t lock;
    int listener, port, server_port;
    int delay, jitter;
    struct rng rng;
    bool stalled, cut;
    char address[32];
    struct end ends[ENDS_MAX];
    size_t recorded_length;
    char recorded[RECORDED_BYTES_MAX];
};

static struct proxy proxies[PROXIES_MAX];
static int proxy_count;

static void close_link(struct proxy *proxy, int index)
{
    for (int i = index & ~1; i <= (index | 1); i++) {
        if (proxy->ends[i].fd > 0) {
            shutdown(proxy->ends[i].fd, SHUT_RDWR); /* a forked child may hold a copy */
            close(proxy->ends[i].fd);
        }
        proxy->ends[i].fd = 0;
        proxy->ends[i].ended = false;
        proxy->ends[i].length = 0;
        proxy->ends[i].read_count = 0;
    }
}

static int prepared(int fd)
{
    fcntl(fd, F_SETFL, O_NONBLOCK);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return fd;
}

static void accept_link(struct proxy *proxy)
{
    const int client = accept(proxy->listener, NULL, NULL);
    if (client < 0) {
        return;
    }
    int index = 0;
    while (index < ENDS_MAX && proxy->ends[index].fd > 0) {
        index += 2;
    }
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", proxy->server_port, &address);
    const int server = socket(AF_INET, SOCK_STREAM, 0);
    if (proxy->cut || index == ENDS_MAX ||
        connect(server, (struct sockaddr *)&address, sizeof address) != 0) {
        close(client);
        close(server);
        return;
    }
    proxy->ends[index].fd = prepared(client);
    proxy->ends[index + 1].fd = prepared(server);
}

static void take(struct proxy *proxy, struct end *from)
{
    if (from->ended || from->length == HELD_BYTES_MAX || from->read_count == HELD_READS_MAX) {
        return;
    }
    const ssize_t count = read(from->fd, from->bytes + from->length, HELD_BYTES_MAX - from->length);
    from->ended = count == 0 || (count < 0 && errno != EAGAIN);
    if (count > 0 && proxy->recorded_length + (size_t)count <= RECORDED_BYTES_MAX) {
        memcpy(proxy->recorded + proxy->recorded_length, from->bytes + from->length, (size_t)count);
        proxy->recorded_length += (size_t)count;
    }
    if (count > 0) {
        const int jitter = rng_below(&proxy->rng, 2 * proxy->jitter + 1) - proxy->jitter;
        from->reads[from->read_count++] =
            (struct held_read){(size_t)count, test_now_ms() + proxy->delay + jitter};
        from->length += (size_t)count;
    }
}

/* Passes on the oldest read if it is due. Returns whether all of it went. */
static bool give(struct end *from, int to)
{
    struct held_read *oldest = &from->reads[0];
    if (from->read_count == 0 || oldest->due > test_now_ms()) {
        return false;
    }
    const ssize_t count = write(to, from->bytes, oldest->length);
    if (count < 0 && errno == EAGAIN) {
        return false;
    }
    /* After an error the bytes are dropped: reading from that side will find it closed. */
    const size_t passed = count < 0 ? oldest->length : (size_t)count;
    from->length -= passed;
    memmove(from->bytes, from->bytes + passed, from->length);
    oldest->length -= passed;
    if (oldest->length > 0) {
        return false;
    }
    memmove(oldest, oldest + 1, (size_t)--from->read_count * sizeof *oldest);
    return true;
}

static void pass(struct proxy *proxy, int index)
{
    struct end *from = &proxy->ends[index];
    take(proxy, from);
    while (give(from, proxy->ends[index ^ 1].fd)) {
    }
    if (from->ended && from->length == 0) {
        close_link(proxy, index);
    }
}

static void *run(void *argument)
{
    struct proxy *proxy = argument;
    for (;;) {
        pthread_mutex_lock(&proxy->lock);
        accept_link(proxy);
        for (int i = 0; i < ENDS_MAX && !proxy->stalled; i++) {
            if (proxy->ends[i].fd > 0) {
                pass(proxy, i);
            }
        }
        pthread_mutex_unlock(&proxy->lock);
        poll(NULL, 0, 1);
    }
    return NULL;
}

struct proxy *proxy_start(int server_port)
{
    ck_assert_int_lt(proxy_count, PROXIES_MAX);
    struct proxy *proxy = &proxies[proxy_count++];
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    proxy->listener = prepared(socket(AF_INET, SOCK_STREAM, 0));
    ck_assert_int_eq(bind(proxy->listener, (struct sockaddr *)&address, sizeof address), 0);
    ck_assert_int_eq(listen(proxy->listener, ENDS_MAX), 0);
    getsockname(proxy->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    proxy->port = ntohs(address.sin_port);
    proxy->server_port = server_port;
    snprintf(proxy->address, sizeof proxy->address, "127.0.0.1:%d", proxy->port);
    pthread_mutex_init(&proxy->lock, NULL);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, run, proxy), 0);
    pthread_detach(thread);
    return proxy;
}

int proxy_port(const struct proxy *proxy)
{
    return proxy->port;
}

const char *proxy_address(const struct proxy *proxy)
{
    return proxy->address;
}

void proxy_delay(struct proxy *proxy, int milliseconds)
{
    pthread_mutex_lock(&proxy->lock);
    proxy->delay = milliseconds;
    pthread_mutex_unlock(&proxy->lock);
}

void proxy_jitter(struct proxy *proxy, int milliseconds)
{
    pthread_mutex_lock(&proxy->lock);
    proxy->jitter = milliseconds;
    pthread_mutex_unlock(&proxy->lock);
}

void proxy_stall(struct proxy *proxy, bool stalled)
{
    pthread_mutex_lock(&proxy->lock);
    proxy->stalled = stalled;
    pthread_mutex_unlock(&proxy->lock);
}

void proxy_cut(struct proxy *proxy, bool cut)
{
    pthread_mutex_lock(&proxy->lock);
    proxy->cut = cut;
    for (int i = 0; cut && i < ENDS_MAX; i += 2) {
        close_link(proxy, i);
    }
    pthread_mutex_unlock(&proxy->lock);
}

void proxy_redirect(struct proxy *proxy, int server_port)
{
    pthread_mutex_lock(&proxy->lock);
    proxy->server_port = server_port;
    pthread_mutex_unlock(&proxy->lock);
}

bool proxy_has_carried(struct proxy *proxy, const char *text)
{
    pthread_mutex_lock(&proxy->lock);
    const bool found = memmem(proxy->recorded, proxy->recorded_length, text, strlen(text));
    pthread_mutex_unlock(&proxy->lock);
    return found;
}
