/* The kinds of bot that a seat can hold, and the outside ones that the operator offers. */
#ifndef SERVER_BOTS_BOT_H
#define SERVER_BOTS_BOT_H

#include "common/limits.h"
#include "protocol/reply.h"

struct bot {
    int32_t level;       /* 1 to BOT_LEVEL_MAX; for an outside bot it sets only the pace */
    const char *command; /* of an outside bot, or NULL */
};

/* Start zeroed. Commands point into the command line, and never come from a client. */
struct bot_offers {
    char names[OUTSIDE_BOTS_MAX][NAME_BYTES_MAX + 1];
    const char *commands[OUTSIDE_BOTS_MAX];
    int32_t count;
};

/* Adds one NAME=COMMAND. */
bool bot_offers_add(struct bot_offers *offers, const char *offer, struct failure *why);

/* The index of the offer with this name, in any letter case, or -1. */
int bot_offers_find(const struct bot_offers *offers, const char *name);

/* A name for a built-in bot that shows its level. `number` picks among several. */
void bot_name(int level, int32_t number, char out[NAME_BYTES_MAX + 1]);

#endif
