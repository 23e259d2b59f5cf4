/* Answers HTTP requests: the page's files, all built in, /about.json, and a browser's secret. */
#ifndef SERVER_WEB_SITE_H
#define SERVER_WEB_SITE_H

#include "common/os/tls.h"
#include "protocol/wire/about.h"
#include "server/support/log.h"
#include "server/web/visitor.h"

struct site {
    struct web_terms terms;
    struct about about; /* its first address is the public one, if there is a public URL */
    int32_t port;
    char server_key[TLS_FINGERPRINT_SIZE];
    struct log *log;
};

/* `request` is as in http_request.h, and is a GET or a HEAD. Appends the response, or returns true,
 * with `visitor` filled in, for a WebSocket that may go ahead. */
bool site_answer(const struct site *site, const char *request, const char *socket_host, bool is_tls,
                 struct visitor *visitor, struct buffer *response);

/* Where a terminal finds the game whose page is at this URL. A proxy does not carry the game. */
struct address site_game_address(const struct url *url, bool is_by_proxy, int32_t own_port);

#endif
