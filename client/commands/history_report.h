/* What `history` prints: the Progress screen of each game, one after another. */
#ifndef CLIENT_COMMANDS_HISTORY_REPORT_H
#define CLIENT_COMMANDS_HISTORY_REPORT_H

#include "protocol/wire/reply.h"

/* `source` says where the runs were played, for the heading. */
void history_report(const struct reply *reply, const char *source, struct buffer *out);

#endif
