/* Every finished run. A *history* is one name's runs of one game, numbered from 1. Each run's row
 * also has the sum and the best of all results up to it, so summing up a history reads a fixed
 * number of rows however long it is. These calls block, between database_begin() and
 * database_end(). */
#ifndef SERVER_RECORDS_HISTORY_DB_H
#define SERVER_RECORDS_HISTORY_DB_H

#include "server/records/round_record.h"

/* A name's accuracies under one rule set are a history too, with this in place of a mode. */
#define ACCURACY_MODE "accuracy"

/* Does nothing if that history has the replay already. */
void history_db_add_accuracy(struct database *database, enum rules rules,
                             const struct placing *placing, const char *replay, int32_t accuracy);

void history_db_add(struct database *database, const struct round_record *record);

/* Appends a `history` message. Its `names` are empty unless `with_names`. */
void history_db_list(struct database *database, const char *name, bool with_names,
                     struct buffer *out);

#endif
