#include "tests/support/proxy.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "common/util/base.h"
#include "tests/support/test.h"

enum {
    PROXIES_MAX = 8,
    ENDS_MAX = 32, /* ends 2n and 2n + 1 are the two sides of one link */
    CHUNK_SIZE = 16 * 1024,
};

/* A socket, and the one chunk that has been read from it and not yet passed on. */
struct end {
    int fd;
    int64_t read_at;
    ssize_t length, passed;
    char chunk[CHUNK_SIZE];
};

struct proxy {
    pthread_mutex_t lock;
    int listener, port, server_port;
    int delay;
    bool stalled, cut;
    char address[32];
    struct end ends[ENDS_MAX];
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
        proxy->ends[i].length = 0;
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

static void pass(struct proxy *proxy, int index)
{
    struct end *from = &proxy->ends[index];
    if (from->length == 0) {
        const ssize_t count = read(from->fd, from->chunk, CHUNK_SIZE);
        if (count == 0 || (count < 0 && errno != EAGAIN)) {
            close_link(proxy, index);
        }
        from->length = count > 0 ? count : 0;
        from->passed = 0;
        from->read_at = test_now_ms();
    }
    if (from->length > 0 && test_now_ms() - from->read_at >= proxy->delay) {
        const ssize_t count = write(proxy->ends[index ^ 1].fd, from->chunk + from->passed,
                                    (size_t)(from->length - from->passed));
        if (count < 0 && errno != EAGAIN) {
            from->passed = from->length; /* reading from that side will find it closed */
        }
        from->passed += count > 0 ? count : 0;
        from->length = from->passed == from->length ? 0 : from->length;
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
