/* Who is behind an HTTP request, by which address they came, and whether we go by that address.
 *
 * Any site that a guest has open can make their browser call us. It gives itself away by its
 * Origin, unless it has pointed its own name at our address. So the Host must also be one that no
 * stranger controls. A proxy's word for any of this counts only if the host has said to trust it.
 */
#ifndef SERVER_WEB_VISITOR_H
#define SERVER_WEB_VISITOR_H

#include "common/os/flags.h"
#include "common/os/url.h"

/* What the host has said. */
struct web_terms {
    struct flag_words hosts;      /* further names to go by */
    struct flag_words proxies;    /* numeric addresses */
    const struct url *public_url; /* or NULL */
    char machine[HOST_SIZE];      /* this machine's name, or "" */
};

struct visitor {
    char host[HOST_SIZE]; /* where they really are */
    struct url url;       /* of the page, as they reached it */
    bool is_by_proxy;     /* one that is trusted, or one that has changed the request's Host */
    bool is_disbelieved;  /* the request names another visitor, and is not from a trusted proxy */
};

bool visitor_is_from_proxy(const struct web_terms *terms, const char *socket_host);

/* `request` is as in http_request.h. Each failure has words for the visitor. */
bool visitor_read(struct visitor *visitor, const struct web_terms *terms, const char *request,
                  const char *socket_host, bool is_tls, struct failure *why);

/* Fails if the request is from another site's page, and otherwise takes that page's address. */
bool visitor_check_page(struct visitor *visitor, const struct web_terms *terms, const char *request,
                        struct failure *why);

/* Whether the page's address leads to the browser's own machine; and whether it is neither that nor
 * https. */
bool visitor_is_local(const struct visitor *visitor);
bool visitor_is_in_clear(const struct visitor *visitor);

#endif
