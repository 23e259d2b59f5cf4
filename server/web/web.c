#include "server/web/web.h"

#include <string.h>

#include "server/support/limits.h"
#include "server/web/http_response.h"
#include "server/web/page_files.h"
#include "server/web/ws_transport.h"

enum {
    RECEIVE_BYTES = 512, /* for each WebSocket; a longer message comes in parts */
    KEEP_OPEN = 0,       /* what the library's callback returns */
    HANG_UP = -1,
};

/* A build with no event library ignores the option that asks for one, and then serves nothing. */
#ifdef LWS_WITH_LIBUV
static const bool knows_libuv = true;
#else
static const bool knows_libuv = false;
#endif

static const struct {
    const char *path, *file;
} aliases[] = {
    {"/", "/index.html"},
    {"/watch", "/index.html"},
    {"/favicon.ico", "/icon.svg"},
};

static struct web *web_of(struct lws *connection)
{
    return lws_context_user(lws_get_context(connection));
}

/* A header that is absent reads as "", and one that is too long as "?". */
static void read_header(struct lws *connection, enum lws_token_indexes token,
                        char out[ADDRESS_TEXT_SIZE])
{
    if (lws_hdr_copy(connection, out, ADDRESS_TEXT_SIZE, token) < 0) {
        memcpy(out, "?", sizeof "?");
    }
}

/* A buffer with the room that the library needs in front of what it sends. */
static struct buffer begin_response(void)
{
    static const char space[LWS_PRE];
    struct buffer response = {0};
    buffer_append(&response, space, sizeof space);
    return response;
}

/* The library sends whatever the kernel does not take at once before it hangs up. */
static void send_response(struct lws *connection, struct buffer *response)
{
    lws_write(connection, (unsigned char *)response->bytes + LWS_PRE, response->length - LWS_PRE,
              LWS_WRITE_HTTP_FINAL);
    buffer_free(response);
}

static bool asks_for_head(struct lws *connection)
{
    return lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) > 0;
}

static void refuse(struct lws *connection, enum http_code status, const char *why)
{
    struct buffer response = begin_response();
    http_response_refusal(status, why, asks_for_head(connection), &response);
    send_response(connection, &response);
}

/* Refuses a request from another site. */
static bool is_for_us(struct lws *connection)
{
    char host[ADDRESS_TEXT_SIZE];
    char origin[ADDRESS_TEXT_SIZE];
    read_header(connection, WSI_TOKEN_HOST, host);
    read_header(connection, WSI_TOKEN_ORIGIN, origin);
    if (!web_hosts_allow(&web_of(connection)->hosts, host)) {
        refuse(connection, HTTP_FORBIDDEN,
               "This server does not go by that name. Use its IP address, or ask its host to add "
               "the name with --web-host.");
        return false;
    }
    if (!web_origin_matches(origin, host)) {
        refuse(connection, HTTP_FORBIDDEN, "Pages from other sites may not use this server.");
        return false;
    }
    return true;
}

/* Its path is NULL if there is none. */
static struct page_file find_file(const struct web *web, const char *path)
{
    if (strcmp(path, "/about.json") == 0) {
        return (struct page_file){
            .path = path, .plain = {(const unsigned char *)web->about.bytes, web->about.length}};
    }
    for (int i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(path, aliases[i].path) == 0) {
            path = aliases[i].file;
        }
    }
    const struct page_file *file = page_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return *file;
}

/* A header that gives weights might rule gzip out, and plain bytes suit everybody. */
static bool accepts_gzip(struct lws *connection)
{
    char encodings[ADDRESS_TEXT_SIZE];
    read_header(connection, WSI_TOKEN_HTTP_ACCEPT_ENCODING, encodings);
    return strstr(encodings, "gzip") && !strchr(encodings, ';');
}

static void serve_file(struct lws *connection, const char *path)
{
    const struct page_file file = find_file(web_of(connection), path);
    if (strcmp(path, "/ws") == 0) {
        refuse(connection, HTTP_BAD_REQUEST, "This address is for a WebSocket.");
    } else if (!file.path) {
        refuse(connection, HTTP_NOT_FOUND, HTTP_NO_SUCH_PAGE);
    } else {
        const bool gzipped = file.gzipped.bytes && accepts_gzip(connection);
        const struct page_bytes body = gzipped ? file.gzipped : file.plain;
        struct buffer response = begin_response();
        http_response_write(
            &(struct http_response){HTTP_OK, file.path, body.bytes, body.size, gzipped},
            asks_for_head(connection), &response);
        send_response(connection, &response);
    }
}

static bool may_upgrade(struct lws *connection)
{
    char path[ADDRESS_TEXT_SIZE];
    read_header(connection, WSI_TOKEN_GET_URI, path);
    if (!is_for_us(connection)) {
        return false;
    }
    if (strcmp(path, "/ws") != 0) {
        refuse(connection, HTTP_NOT_FOUND, "The WebSocket is at /ws");
        return false;
    }
    return true;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user,
                    void *bytes, size_t length)
{
    struct ws_peer **ws = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        if (is_for_us(connection)) {
            serve_file(connection, bytes);
        }
        return HANG_UP;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return may_upgrade(connection) ? KEEP_OPEN : HANG_UP;
    case LWS_CALLBACK_ESTABLISHED:
        *ws = ws_transport_open(web_of(connection)->peers, connection);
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

bool web_open(struct web *web, uv_loop_t *loop, struct peers *peers,
              const struct flag_words *extra_hosts, struct failure *why)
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
    web_hosts_init(&web->hosts, extra_hosts);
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

void web_adopt(struct web *web, int socket, const struct buffer *received)
{
    /* It closes the socket if it fails. */
    lws_adopt_socket_vhost_readbuf(web->vhost, socket, received->bytes, received->length);
}

void web_close(struct web *web)
{
    if (web->context) {
        lws_context_destroy(web->context);
    }
}

/* On a loop that is not its own, the library needs a second call, after its handles have closed. */
void web_free(struct web *web)
{
    web_close(web);
    buffer_free(&web->about);
}
