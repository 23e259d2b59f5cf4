/* `--analyse`: prints each player's accuracy and worst mistakes. */
#ifndef SERVER_REPLAYS_REPLAY_ANALYSIS_H
#define SERVER_REPLAYS_REPLAY_ANALYSIS_H

#include "common/util/base.h"

/* A failure names the file. */
bool replay_analysis_print(const char *path, bool as_json, struct failure *why);

#endif
