/* Finished tournaments, each kept whole as its last `tournament` message, and the seasons that they
 * give points to. The functions that write go through the backlog, and do nothing with a NULL
 * archive. The others need a transaction. */
#ifndef SERVER_RECORDS_PAST_EVENTS_H
#define SERVER_RECORDS_PAST_EVENTS_H

#include "server/archive/archive.h"

/* Adding one again corrects it. */
void past_events_add(struct archive *archive, const struct tournament_info *tournament);
void past_events_remove(struct archive *archive, uint64_t key);
void past_events_begin_season(struct archive *archive, const char *name);

/* The newest first. Returns how many. */
int32_t past_events_list(struct database *database, struct past_tournament *list, int32_t most,
                         struct message_memory *memory);

/* The present season, or one so many before it. Its name is NULL if there was none. */
struct season_info past_events_season(struct database *database, int32_t ago,
                                      struct message_memory *memory);

/* With all its matches, for the caller to delete; or NULL. */
cJSON *past_events_read(struct database *database, uint64_t key);

/* Appends it as a message, with as many of its last matches as that can hold; or else nothing. */
void past_events_send(struct database *database, uint64_t key, struct buffer *out);

#endif
