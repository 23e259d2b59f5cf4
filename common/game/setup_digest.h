/* What a round's setup adds to its checksum. Stored replays depend on the values. */
#ifndef COMMON_GAME_SETUP_DIGEST_H
#define COMMON_GAME_SETUP_DIGEST_H

#include "common/round.h"

uint64_t setup_digest(const struct setup *setup, uint64_t digest);

#endif
