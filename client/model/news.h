/* Puts what happens in a room into words, as lines between the chat. `self` is our own id. */
#ifndef CLIENT_MODEL_NEWS_H
#define CLIENT_MODEL_NEWS_H

#include "client/model/boards.h"
#include "client/model/chat.h"

enum {
    NEWS_SIZE = 2 * NAME_BYTES_MAX + 64
};

/* Who has come, gone, dropped out or returned between two `room` messages. */
void news_of_room(struct chat *chat, const struct room_info *before, const struct room_info *room,
                  int32_t self, int64_t now);

/* A knockout, if it is worth telling. */
void news_of_event(struct chat *chat, const struct boards *boards, const struct event *event,
                   int32_t self, int64_t now);

void news_of_best(struct chat *chat, const struct reply *reply, int64_t now);

/* Words a `best` message. Returns `out`. */
const char *news_best(const struct reply *reply, char out[NEWS_SIZE]);

#endif
