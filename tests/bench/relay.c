/* The least that a server could do: it pairs connections, and answers each read with one write to
 * the sender and one to its partner, of a typical frame's size. The benchmark sets the real
 * server's CPU an input against this. It listens on loopback, and ends with SIGTERM. */
#include <stdio.h>
#include <uv.h>

#include "common/util/base.h"

struct end {
    uv_tcp_t tcp;
    struct end *partner;
};

static struct end *unpaired;

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)handle, (void)suggested;
    static char bytes[4096];
    *space = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    (void)space;
    static char frame[] =
        "{\"type\":\"relayed\",\"tick\":1234,\"ack\":1234,\"boards\":[{\"id\":1234,"
        "\"piece\":{\"shape\":\"T0\",\"x\":4,\"y\":19,\"ghost\":2}}]}\n";
    const uv_buf_t line = uv_buf_init(frame, sizeof frame - 1);
    struct end *partner = ((struct end *)stream)->partner;
    if (count < 0) {
        uv_read_stop(stream);
    } else if (count > 0 && partner) {
        uv_try_write(stream, &line, 1);
        frame[0] = ' '; /* which tells the partner that this is no ack */
        uv_try_write((uv_stream_t *)&partner->tcp, &line, 1);
        frame[0] = '{';
    }
}

static void on_connection(uv_stream_t *listener, int status)
{
    (void)status;
    struct end *end = must_alloc(1, sizeof *end);
    uv_tcp_init(listener->loop, &end->tcp);
    uv_accept(listener, (uv_stream_t *)&end->tcp);
    uv_tcp_nodelay(&end->tcp, 1);
    uv_read_start((uv_stream_t *)&end->tcp, on_alloc, on_read);
    end->partner = unpaired;
    if (unpaired) {
        unpaired->partner = end;
    }
    unpaired = unpaired ? NULL : end;
}

int main(void)
{
    uv_tcp_t listener;
    struct sockaddr_in address;
    signal(SIGPIPE, SIG_IGN);
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(uv_default_loop(), &listener);
    uv_tcp_bind(&listener, (struct sockaddr *)&address, 0);
    if (uv_listen((uv_stream_t *)&listener, 4096, on_connection) != 0) {
        return 1;
    }
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address});
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
