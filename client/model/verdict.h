/* How a round ended, in words. */
#ifndef CLIENT_MODEL_VERDICT_H
#define CLIENT_MODEL_VERDICT_H

#include "client/model/model.h"

enum {
    VERDICT_SIZE = 2 * NAME_BYTES_MAX + 64
};

/* One line, from our own point of view. The model must hold a result. Returns `out`. */
const char *verdict_describe(const struct model *model, char out[VERDICT_SIZE]);

/* The winner's name, or their team's; NULL if nobody won. The model must have a result. */
const char *verdict_winner(const struct model *model, char out[VERDICT_SIZE]);

#endif
