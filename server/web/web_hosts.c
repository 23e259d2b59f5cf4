#include "server/web/web_hosts.h"

#include <string.h>
#include <strings.h>

void web_hosts_init(struct web_hosts *hosts, const struct flag_words *extra)
{
    size_t size = sizeof hosts->machine;
    hosts->extra = extra;
    if (uv_os_gethostname(hosts->machine, &size) != 0) {
        hosts->machine[0] = '\0';
    }
}

static bool is_numeric(const char *name)
{
    struct in6_addr ignored;
    return uv_inet_pton(AF_INET, name, &ignored) == 0 ||
           uv_inet_pton(AF_INET6, name, &ignored) == 0;
}

static bool names_machine(const char *machine, const char *name)
{
    const size_t length = strcspn(machine, ".");
    if (length == 0 || strncasecmp(name, machine, length) != 0) {
        return false;
    }
    const char *domain = name + length;
    return !*domain || strcasecmp(domain, ".local") == 0 || strcasecmp(name, machine) == 0;
}

bool web_hosts_allow(const struct web_hosts *hosts, const char *host)
{
    struct address address;
    struct failure ignored;
    if (!address_parse(host, &address, &ignored)) {
        return false;
    }
    for (int i = 0; i < hosts->extra->count; i++) {
        if (strcasecmp(address.host, hosts->extra->words[i]) == 0) {
            return true;
        }
    }
    return is_numeric(address.host) || strcasecmp(address.host, "localhost") == 0 ||
           names_machine(hosts->machine, address.host);
}

/* It is https behind a proxy that adds TLS. */
bool web_origin_matches(const char *origin, const char *host)
{
    static const char *const schemes[] = {"http://", "https://"};
    for (int i = 0; i < COUNT_OF(schemes); i++) {
        const size_t length = strlen(schemes[i]);
        if (strncmp(origin, schemes[i], length) == 0) {
            return strcasecmp(origin + length, host) == 0;
        }
    }
    return !*origin;
}
