#include "server/web/visitor.h"

#include <string.h>
#include <strings.h>

#include "server/web/http_request.h"

bool visitor_is_from_proxy(const struct web_terms *terms, const char *socket_host)
{
    char proxy[HOST_SIZE];
    for (int i = 0; i < terms->proxies.count; i++) {
        if (address_normalise(terms->proxies.words[i], proxy) && strcmp(proxy, socket_host) == 0) {
            return true;
        }
    }
    return false;
}

/* Whole, short, or short with ".local". */
static bool names_machine(const char *machine, const char *name)
{
    const size_t length = strcspn(machine, ".");
    if (length == 0 || strncasecmp(name, machine, length) != 0) {
        return false;
    }
    const char *domain = name + length;
    return !*domain || strcasecmp(domain, ".local") == 0 || strcasecmp(name, machine) == 0;
}

static bool is_given_name(const struct web_terms *terms, const char *name)
{
    for (int i = 0; i < terms->hosts.count; i++) {
        if (strcasecmp(name, terms->hosts.words[i]) == 0) {
            return true;
        }
    }
    return terms->public_url && strcasecmp(name, terms->public_url->address.host) == 0;
}

static bool is_our_name(const struct web_terms *terms, const char *name)
{
    return is_given_name(terms, name) || address_normalise(name, (char[HOST_SIZE]){0}) ||
           strcasecmp(name, "localhost") == 0 || names_machine(terms->machine, name);
}

/* A proxy adds its word after any that the visitor made up, so only the last counts. */
static bool read_forwarded_for(struct visitor *visitor, const char *request, struct failure *why)
{
    const struct http_value named = http_request_header(request, "X-Forwarded-For", true);
    visitor->is_disbelieved = named.text[0] && !visitor->is_by_proxy;
    return !named.text[0] || !visitor->is_by_proxy ||
           address_normalise(named.text, visitor->host) ||
           FAIL(why, "The proxy's X-Forwarded-For does not end with an IP address: %.64s",
                named.text);
}

static struct http_value forwarded_or(const struct visitor *visitor, const char *request,
                                      const char *name, struct http_value otherwise)
{
    const struct http_value forwarded = http_request_header(request, name, true);
    return visitor->is_by_proxy && forwarded.text[0] ? forwarded : otherwise;
}

bool visitor_read(struct visitor *visitor, const struct web_terms *terms, const char *request,
                  const char *socket_host, bool is_tls, struct failure *why)
{
    *visitor = (struct visitor){.is_by_proxy = visitor_is_from_proxy(terms, socket_host)};
    COPY_TEXT(visitor->host, socket_host);
    if (!read_forwarded_for(visitor, request, why)) {
        return false;
    }
    const struct http_value scheme =
        forwarded_or(visitor, request, "X-Forwarded-Proto",
                     is_tls ? (struct http_value){"https"} : (struct http_value){"http"});
    const struct http_value host = forwarded_or(visitor, request, "X-Forwarded-Host",
                                                http_request_header(request, "Host", false));
    /* Over our own TLS, the browser has checked the name against our certificate. */
    return (url_parse(FORMAT("%s://%s", scheme.text, host.text), &visitor->url, why) &&
            (is_tls || is_our_name(terms, visitor->url.address.host))) ||
           FAIL(why,
                "This server does not go by the name '%.100s'. Use its IP address, or ask its host "
                "to give that name with --public-url or --web-host.",
                host.text);
}

bool visitor_check_page(struct visitor *visitor, const struct web_terms *terms, const char *request,
                        struct failure *why)
{
    struct http_value from = http_request_header(request, "Origin", false);
    from = from.text[0] ? from : http_request_header(request, "Referer", false);
    if (!from.text[0]) {
        return true; /* a program that is not a browser */
    }
    struct url page;
    const struct url *asked = &visitor->url;
    const bool is_url = url_parse(from.text, &page, why);
    const bool is_same_name = is_url && strcasecmp(page.address.host, asked->address.host) == 0;
    const bool is_same_port = is_url && page.address.port == asked->address.port;
    /* A proxy may drop the port from Host, or put our own address there. */
    if (!(is_same_name && (is_same_port || !asked->has_port)) &&
        !(is_url && is_given_name(terms, page.address.host))) {
        return FAIL(why,
                    "Pages from other sites may not use this server, and this one is from %.100s. "
                    "If that is its proxy, its host must give that address with --public-url.",
                    from.text);
    }
    visitor->is_by_proxy |= !is_same_name || !is_same_port || page.folder[1];
    visitor->url = page;
    return true;
}

bool visitor_is_local(const struct visitor *visitor)
{
    const struct address *address = &visitor->url.address;
    return address_is_loopback(address) || strcasecmp(address->host, "localhost") == 0;
}

bool visitor_is_in_clear(const struct visitor *visitor)
{
    return !visitor->url.is_https && !visitor_is_local(visitor);
}
