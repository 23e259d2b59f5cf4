/* Makes up JSON that a table of forms accepts. Ids and names come from a few small sets, so that
 * one message often speaks of what another made. */
#ifndef TESTS_FUZZ_SUPPORT_INVENTION_H
#define TESTS_FUZZ_SUPPORT_INVENTION_H

#include "common/game/rng.h"
#include "protocol/schema/schema.h"

/* Mostly near `min`, and now and then `max` itself. */
int32_t invent_number(struct rng *rng, int32_t min, int32_t max);

/* One of a list that NULL ends. */
const char *invent_word(struct rng *rng, const char *const *words);

cJSON *invent_message(struct rng *rng, const struct message_table *forms);

/* Gives one field of the message a new value. Fails if its type is not among the forms. */
bool invent_change(struct rng *rng, const struct message_table *forms, cJSON *message);

#endif
