#include "server/web/web.h"

#include "server/support/limits.h"
#include "server/web/bridge.h"
#include "server/web/http_request.h"
#include "server/web/ws_transport.h"

enum {
    RECEIVE_BYTES = 512, /* for each WebSocket; a longer message comes in parts */
    KEEP_OPEN = 0,       /* what the library's callback returns */
    HANG_UP = -1,
    IN_CLEAR = 'c', /* one of these comes before the host, in the query that the library gets */
    IN_PRIVATE = 'p',
};

/* A build with no event library ignores the option that asks for one, and then serves nothing. */
#ifdef LWS_WITH_LIBUV
static const bool knows_libuv = true;
#else
static const bool knows_libuv = false;
#endif

static struct web *web_of(struct lws *connection)
{
    return lws_context_user(lws_get_context(connection));
}

static struct ws_peer *open_peer(struct lws *connection)
{
    char query[1 + HOST_SIZE] = "";
    lws_hdr_copy(connection, query, sizeof query, WSI_TOKEN_HTTP_URI_ARGS);
    return ws_transport_open(web_of(connection)->peers, connection, query + 1,
                             query[0] == IN_CLEAR);
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user,
                    void *bytes, size_t length)
{
    struct ws_peer **ws = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP: /* a handshake that the library takes for something else */
        return HANG_UP;
    case LWS_CALLBACK_ESTABLISHED:
        *ws = open_peer(connection);
        return KEEP_OPEN;
    case LWS_CALLBACK_RECEIVE:
        ws_transport_receive(*ws, bytes, length);
        return KEEP_OPEN;
    case LWS_CALLBACK_RECEIVE_PONG:
        ws_transport_take_pong(*ws);
        return KEEP_OPEN;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return ws_transport_write(*ws) ? KEEP_OPEN : HANG_UP;
    case LWS_CALLBACK_CLOSED:
        if (ws && *ws) {
            ws_transport_closed(*ws);
            *ws = NULL;
        }
        return KEEP_OPEN;
    default:
        return KEEP_OPEN;
    }
}

bool web_open(struct web *web, uv_loop_t *loop, struct peers *peers, struct failure *why)
{
    static const struct lws_protocols protocols[] = {
        {.name = "linefall",
         .callback = on_event,
         .per_session_data_size = sizeof(struct ws_peer *),
         .rx_buffer_size = RECEIVE_BYTES,
         .tx_packet_size = SERVER_LINE_MAX},
        {0},
    };
    web->peers = peers;
    web->loops[0] = loop;
    list_init(&web->bridges);
    const struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                   LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .foreign_loops = web->loops,
        .pcontext = &web->context,
        .user = web,
        .pt_serv_buf_size = 2 * HTTP_HEAD_BYTES_MAX, /* it must take a head in one go */
        .max_http_header_data = HTTP_HEAD_BYTES_MAX,
    };
    lws_set_log_level(0, NULL); /* or any stranger could fill our log */
    if (!knows_libuv) {
        return FAIL(why, "libwebsockets was built without libuv; it needs -DLWS_WITH_LIBUV=ON");
    }
    web->context = lws_create_context(&info);
    if (!web->context) {
        return FAIL(why,
                    "libwebsockets cannot run on libuv; on Debian, install libwebsockets-evlib-uv");
    }
    web->vhost = lws_create_vhost(web->context, &info);
    return web->vhost || FAIL(why, "libwebsockets cannot make a virtual host");
}

void web_adopt(struct web *web, struct link *link, const struct visitor *visitor)
{
    struct buffer request = {0};
    http_request_reduce(
        &link->framing.input,
        FORMAT("%c%s", visitor_is_in_clear(visitor) ? IN_CLEAR : IN_PRIVATE, visitor->host),
        &request);
    buffer_free(&link->framing.input);
    const int socket = link->tls ? bridge_open(&web->bridges, link) : link_release_socket(link);
    if (socket >= 0) { /* it closes the socket if it fails */
        lws_adopt_socket_vhost_readbuf(web->vhost, socket, request.bytes, request.length);
    }
    buffer_free(&request);
}

void web_sweep(struct web *web)
{
    bridges_sweep(&web->bridges, web->peers->clock->now);
}

void web_close(struct web *web)
{
    if (web->context) {
        bridges_close(&web->bridges);
        lws_context_destroy(web->context);
    }
}
