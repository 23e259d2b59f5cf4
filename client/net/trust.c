#include "client/net/trust.h"

#include <string.h>

#include "client/net/credentials.h"
#include "client/net/known_servers.h"

static bool accepts_first(struct trust *trust, const char *where, const char *key)
{
    const enum acquaintance known = known_servers_look_up(where, key, &trust->trouble);
    const bool is_accepted = trust->accepted_key[0] ? strcmp(trust->accepted_key, key) == 0
                                                    : known != SERVER_HAS_CHANGED;
    if (!is_accepted && !trust->own_key[0] && !trust->accepts_any_key) {
        return trust->ignores_new_key;
    }
    if (known != SERVER_IS_KNOWN) {
        known_servers_remember(where, key, &trust->trouble);
    }
    return true;
}

bool trust_key(struct trust *trust, const char *where, const char *key)
{
    const bool is_first = !trust->server_key[0];
    if (strcmp(trust->server_key, key) == 0) {
        return true;
    }
    if (!is_first && !trust->ignores_new_key) {
        return false;
    }
    COPY_TEXT(trust->server_key, key);
    if (!credentials_own_key(trust->data_folder, key, trust->own_key)) {
        trust->own_key[0] = '\0';
    }
    trust->met_new_key = is_first && !accepts_first(trust, where, key);
    return !trust->met_new_key;
}

struct words trust_bind(const struct trust *trust, const char *secret)
{
    return trust->server_key[0] && secret[0] ? digest_for_server(secret, trust->server_key)
                                             : (struct words){""};
}
