/* The commands that need no terminal: list, standings and watch --json. */
#ifndef CLIENT_COMMANDS_COMMANDS_H
#define CLIENT_COMMANDS_COMMANDS_H

#include "client/config/options.h"

/* Whether the options ask for one of them. */
bool commands_cover(const struct options *options);

/* Runs it to its end on a loop of its own. A failure is one line on standard error. The process
 * must ignore SIGPIPE. */
enum exit_status commands_run(const struct options *options);

/* Becomes linefall-server, which does all work on a club's files. Returns only if it cannot. */
enum exit_status commands_pass_to_server(const struct options *options);

#endif
