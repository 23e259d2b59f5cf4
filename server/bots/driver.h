/* Plays one bot's board for one round: a pilot, and the planner or outside bot that decides for
 * it. */
#ifndef SERVER_BOTS_DRIVER_H
#define SERVER_BOTS_DRIVER_H

#include "common/game/match.h"
#include "server/bots/bot.h"
#include "server/bots/search_queue.h"
#include "server/support/log.h"

struct driver;

struct driver *driver_start(struct search_queue *searches, struct log *log, const struct bot *bot,
                            const struct setup *setup, int seat);

/* Call after each step. Returns whether there is a command to apply: an action, or the forfeit of
 * an outside bot that has failed, whose reason is then in the log. */
bool driver_step(struct driver *driver, const struct match *match, struct command *command);

bool driver_is_outside(const struct driver *driver);

void driver_stop(struct driver *driver);

#endif
