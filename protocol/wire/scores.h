/* Who is in a room or a replay, and how they stand, in a few words. */
#ifndef PROTOCOL_WIRE_SCORES_H
#define PROTOCOL_WIRE_SCORES_H

#include "protocol/wire/reply.h"

/* "ada 2-1 lin" for two, "ada 2, lin 1, kim" for more, and "" for none. */
struct words scores_describe(const struct score *scores, int count);

#endif
