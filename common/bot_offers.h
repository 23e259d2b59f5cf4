/* The outside bots that a command line offers, each as NAME=COMMAND. */
#ifndef COMMON_BOT_OFFERS_H
#define COMMON_BOT_OFFERS_H

#include "common/limits.h"
#include "common/util/base.h"

/* Commands point into the command line, and never come from the network. */
struct bot_offers {
    char names[OUTSIDE_BOTS_MAX][NAME_BYTES_MAX + 1];
    const char *commands[OUTSIDE_BOTS_MAX];
    int32_t count;
};

/* Adds one NAME=COMMAND. Start with the offers zeroed. */
bool bot_offers_add(struct bot_offers *offers, const char *offer, struct failure *why);

/* Adds the values of a command line's --bot flags. */
bool bot_offers_read(struct bot_offers *offers, const char *const *values, int count,
                     struct failure *why);

/* The index of the offer with this name, in any letter case, or -1. */
int bot_offers_find(const struct bot_offers *offers, const char *name);

#endif
