/* Who is in a room or a replay, and how they stand, in a few words. */
#ifndef PROTOCOL_WIRE_SCORES_H
#define PROTOCOL_WIRE_SCORES_H

#include "protocol/wire/reply.h"

enum {
    SCORES_TEXT_SIZE = LISTED_SCORES_MAX * (NAME_BYTES_MAX + 16)
};

/* "ada 2-1 lin" for two, "ada 2, lin 1, kim" for more, and "" for none. Returns `out`. */
const char *scores_describe(const struct score *scores, int count, char out[SCORES_TEXT_SIZE]);

#endif
