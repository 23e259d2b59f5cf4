/* The kinds of bot that a seat can hold. */
#ifndef SERVER_BOTS_BOT_H
#define SERVER_BOTS_BOT_H

#include "common/bot_offers.h"

struct bot {
    int32_t level;       /* 1 to BOT_LEVEL_MAX; for an outside bot it sets only the pace */
    int32_t pace;        /* pieces a minute, or 0 for the level's own */
    const char *command; /* of an outside bot, or NULL */
};

/* A name for a built-in bot that shows its level. `number` picks among several. */
struct words bot_name(int level, int32_t number);

#endif
