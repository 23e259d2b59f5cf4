/* `linefall demo` where there is no terminal: bots play one short round, and its ranking is
 * printed. */
#ifndef CLIENT_COMMANDS_DEMO_H
#define CLIENT_COMMANDS_DEMO_H

#include "common/os/flags.h"

/* Runs on a loop of its own. A failure is one line on standard error. */
enum exit_status demo_run(void);

#endif
