#include "common/bot_offers.h"

#include <stdio.h>
#include <string.h>

#include "common/name.h"

bool bot_offers_add(struct bot_offers *offers, const char *offer, struct failure *why)
{
    const char *equals = strchr(offer, '=');
    if (!equals || equals[1] == '\0' || equals - offer > NAME_BYTES_MAX) {
        return FAIL(why, "'%s' is not NAME=COMMAND", offer);
    }
    if (offers->count == OUTSIDE_BOTS_MAX) {
        return FAIL(why, "at most %d bots can be offered", OUTSIDE_BOTS_MAX);
    }
    char *name = offers->names[offers->count];
    snprintf(name, sizeof offers->names[0], "%.*s", (int)(equals - offer), offer);
    if (!name_check(name, PLAYER_NAME_COLUMNS_MAX, why)) {
        return false;
    }
    if (bot_offers_find(offers, name) >= 0) {
        return FAIL(why, "%s is offered twice", name);
    }
    offers->commands[offers->count++] = equals + 1;
    return true;
}

bool bot_offers_read(struct bot_offers *offers, const char *const *values, int count,
                     struct failure *why)
{
    for (int i = 0; i < count; i++) {
        if (!bot_offers_add(offers, values[i], why)) {
            return FAIL_IN(why, "--bot: ");
        }
    }
    return true;
}

int bot_offers_find(const struct bot_offers *offers, const char *name)
{
    for (int i = 0; i < offers->count; i++) {
        if (name_key_of(offers->names[i]) == name_key_of(name)) {
            return i;
        }
    }
    return -1;
}
