/* Plays one bot's board for one round: a pilot, and the planner or outside bot that decides for
 * it. */
#ifndef SERVER_BOTS_DRIVER_H
#define SERVER_BOTS_DRIVER_H

#include "common/game/match.h"
#include "server/bots/bot_process.h"
#include "server/bots/search_queue.h"

/* What a driver plays with. The queue and the process must outlive it. */
struct driver_kit {
    struct bot_level level;        /* for an outside bot it sets only the pace */
    struct bot_process *process;   /* of an outside bot, or NULL; its owner gives it its time */
    struct search_queue *searches; /* NULL: a built-in bot thinks within driver_step() */
};

struct driver;

struct driver *driver_start(const struct driver_kit *kit, const struct setup *setup, int seat);

/* Call after each step. Returns whether there is a command to apply: an action, or the forfeit of
 * an outside bot that has failed. */
bool driver_step(struct driver *driver, const struct match *match, struct command *command);

/* Its outside bot, until its board is out; else NULL. */
struct bot_process *driver_process(const struct driver *driver);

/* It may be NULL. */
void driver_stop(struct driver *driver);

#endif
