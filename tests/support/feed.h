/* Tells a client's model what a server would, with no socket. Write ' for ". */
#ifndef TESTS_SUPPORT_FEED_H
#define TESTS_SUPPORT_FEED_H

#include "client/model/model.h"

/* An empty model that has been welcomed as id 1. It lives until the test ends. */
struct model *feed_start(void);

/* The message must decode and be accepted. */
void feed(struct model *model, int64_t now, const char *format, ...) PRINTF_LIKE(3, 4);

/* A room of players named p1, p2 ... who have boards unless it is "waiting". `more` is further
 * members of the message, each with a comma after it. */
void feed_room(struct model *model, int64_t now, const char *state, int players, const char *more);

/* `boards` and `events` are the insides of their lists. */
void feed_frame(struct model *model, int64_t now, int tick, const char *boards, const char *events);

#endif
