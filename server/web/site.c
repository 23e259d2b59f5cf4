#include "server/web/site.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

#include "common/os/digest.h"
#include "protocol/wire/reply.h"
#include "server/support/secret.h"
#include "server/web/http_request.h"
#include "server/web/http_response.h"
#include "server/web/page_files.h"

enum {
    SECRET_DIGITS = 32,
    COOKIE_SECONDS = 400 * 24 * 3600, /* the most that browsers allow */
};

static const struct {
    const char *path, *file;
} aliases[] = {
    {"/", "/index.html"},
    {"/watch", "/index.html"},
    {"/favicon.ico", "/icon.svg"},
};

struct address site_game_address(const struct url *url, bool is_by_proxy, int32_t own_port)
{
    struct address address = url->address;
    address.port = is_by_proxy || url->folder[1] ? own_port : address.port;
    return address;
}

static const char *folder_of(const struct site *site)
{
    return site->terms.public_url ? site->terms.public_url->folder : "/";
}

/* A proxy may pass the public URL's folder on, or take it off. */
static const char *within_folder(const struct site *site, const char *path)
{
    const char *folder = folder_of(site);
    const size_t length = strlen(folder) - 1;
    const bool is_within = strncmp(path, folder, length) == 0 && strchr("/", path[length]);
    return is_within ? path + length : path;
}

/* Without a public URL, the best invitation is the address that has just worked for somebody,
 * unless that leads to one's own machine. */
static void describe(const struct site *site, const struct visitor *visitor, const char *room,
                     struct buffer *out)
{
    struct about about = site->about;
    about.room = room;
    char address[ADDRESS_TEXT_SIZE];
    const char *addresses[LISTED_ADDRESSES_MAX + 1] = {address};
    const struct address game = site_game_address(&visitor->url, visitor->is_by_proxy, site->port);
    const struct words url = url_format(&visitor->url);
    COPY_TEXT(address, address_format(&game).text);
    if (!about.url && url.text[0] && !visitor_is_local(visitor)) {
        about.url = url.text;
        about.addresses = addresses;
        about.address_count = 1;
        for (int i = 0; i < site->about.address_count; i++) {
            if (strcmp(site->about.addresses[i], address) != 0) {
                addresses[about.address_count++] = site->about.addresses[i];
            }
        }
    }
    about_encode(&about, out);
}

/* Its path is NULL if there is none. */
static const struct page_file *find_file(const char *path)
{
    for (int i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(path, aliases[i].path) == 0) {
            path = aliases[i].file;
        }
    }
    const struct page_file *file = page_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return file;
}

/* A header that gives weights might rule gzip out, and plain bytes suit everybody. */
static bool accepts_gzip(const char *request)
{
    const struct http_value encodings = http_request_header(request, "Accept-Encoding", false);
    return strstr(encodings.text, "gzip") && !strchr(encodings.text, ';');
}

static void serve_file(const char *request, const struct page_file *file, bool head_only,
                       struct buffer *out)
{
    const bool gzipped = accepts_gzip(request);
    const struct page_bytes body = gzipped ? file->gzipped : file->plain;
    http_response_write(&(struct http_response){.status = HTTP_OK,
                                                .path = file->path,
                                                .body = body.bytes,
                                                .size = body.size,
                                                .gzipped = gzipped},
                        head_only, out);
}

static void gzip_in_place(struct buffer *text)
{
    enum {
        GZIP_HEADER = 16,
        MEMORY_LEVEL = 8
    };
    struct buffer packed = {0};
    z_stream stream = {.next_in = (Bytef *)text->bytes, .avail_in = (uInt)text->length};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + GZIP_HEADER, MEMORY_LEVEL,
                 Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, text->length);
    stream.next_out = (Bytef *)buffer_reserve(&packed, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_commit(&packed, stream.total_out);
    deflateEnd(&stream);
    buffer_free(text);
    *text = packed;
}

static void serve_about(const struct site *site, const char *request, const struct visitor *visitor,
                        bool head_only, struct buffer *out)
{
    const bool gzipped = accepts_gzip(request);
    struct buffer about = {0};
    describe(site, visitor, url_read_room(http_request_query(request).text).text, &about);
    if (gzipped) {
        gzip_in_place(&about);
    }
    http_response_write(&(struct http_response){.status = HTTP_OK,
                                                .path = "/about.json",
                                                .body = about.bytes,
                                                .size = about.length,
                                                .gzipped = gzipped},
                        head_only, out);
    buffer_free(&about);
}

static bool is_secret(const char *text)
{
    return strspn(text, "0123456789abcdef") == SECRET_DIGITS;
}

/* Safari clears a page's storage after a week, but not a cookie that the server has set. So the
 * page shows its secret here if it has one, and is given it back, or a new one. A cookie goes to
 * every port of its host, so this one is for its own folder alone, and is named for this server. */
static void serve_secret(const struct site *site, const char *request, bool head_only,
                         struct buffer *out)
{
    const struct words name =
        words_of("linefall-%.8s=", digest_for_storing(0, site->server_key).text);
    const struct http_value shown = http_request_header(request, "Linefall-Secret", false);
    const struct http_value cookies = http_request_header(request, "Cookie", false);
    const char *kept = strstr(cookies.text, name.text);
    char secret[SECRET_DIGITS + 1];
    secret_token(secret, sizeof secret);
    if (is_secret(shown.text) || (kept && is_secret(kept + strlen(name.text)))) {
        COPY_TEXT(secret, is_secret(shown.text) ? shown.text : kept + strlen(name.text));
    }
    http_response_write(
        &(struct http_response){.status = HTTP_OK,
                                .path = "",
                                .body = secret,
                                .size = SECRET_DIGITS,
                                .cookie = FORMAT("%s%s; Max-Age=%d; HttpOnly; SameSite=Strict",
                                                 name.text, secret, COOKIE_SECONDS)},
        head_only, out);
}

/* The page's own files give nothing away, and it needs them to show why the rest is refused. */
static bool admit(const struct site *site, const char *request, const char *socket_host,
                  bool is_tls, bool is_private, struct visitor *visitor, struct failure *why)
{
    if (!visitor_read(visitor, &site->terms, request, socket_host, is_tls, why) ||
        (is_private && !visitor_check_page(visitor, &site->terms, request, why))) {
        log_note(site->log, "refused a browser at %s: %s", visitor->host, why->text);
        return false;
    }
    if (is_private && visitor->is_disbelieved) {
        log_note(site->log, "ignored X-Forwarded-For from %s, which is no --trusted-proxy",
                 socket_host);
    }
    return true;
}

bool site_answer(const struct site *site, const char *request, const char *socket_host, bool is_tls,
                 struct visitor *visitor, struct buffer *response)
{
    const struct http_value asked = http_request_path(request);
    const char *path = within_folder(site, asked.text);
    const bool head_only = request[0] == 'H';
    const bool is_socket = strcmp(path, "/ws") == 0;
    const bool is_about = strcmp(path, "/about.json") == 0;
    const bool wants_secret = strcmp(path, "/identity/secret") == 0;
    const bool upgrades =
        strcasecmp(http_request_header(request, "Upgrade", false).text, "websocket") == 0;
    struct failure why;
    if (!admit(site, request, socket_host, is_tls, is_socket || is_about || wants_secret, visitor,
               &why)) {
        http_response_refusal(HTTP_FORBIDDEN, why.text, head_only, response);
    } else if (is_socket && upgrades && !head_only) {
        return true;
    } else if (is_socket) {
        log_note(site->log,
                 "refused a browser at %s: no WebSocket was asked for, so a proxy may be dropping "
                 "Upgrade",
                 visitor->host);
        http_response_refusal(HTTP_BAD_REQUEST, "This address is for a WebSocket.", head_only,
                              response);
    } else if (wants_secret) {
        serve_secret(site, request, head_only, response);
    } else if (is_about) {
        serve_about(site, request, visitor, head_only, response);
    } else if (!path[0] && site->terms.public_url) { /* the page's links need the last slash */
        http_response_write(&(struct http_response){.status = HTTP_MOVED,
                                                    .path = path,
                                                    .location = site->terms.public_url->folder},
                            true, response);
    } else if (find_file(path)->path) {
        serve_file(request, find_file(path), head_only, response);
    } else {
        failure_set(&why,
                    "There is no such page. The game is at %s. If a proxy serves it under another "
                    "path, its host must give that with --public-url.",
                    folder_of(site));
        http_response_refusal(HTTP_NOT_FOUND, why.text, head_only, response);
    }
    return false;
}
