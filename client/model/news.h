/* Puts what happens in a room into words: as lines between the chat, and as a round's verdict. */
#ifndef CLIENT_MODEL_NEWS_H
#define CLIENT_MODEL_NEWS_H

#include "client/model/model.h"

enum {
    NEWS_SIZE = 2 * NAME_BYTES_MAX + 64
};

/* Who has come, gone, dropped out or returned, between the model's room and `room`. */
void news_of_room(struct model *model, const struct room_info *room, int64_t now);
void news_of_event(struct model *model, const struct event *event, int64_t now);
void news_of_best(struct model *model, const struct reply *reply, int64_t now);

/* Words a `best` message. Returns `out`. */
const char *news_best(const struct reply *reply, char out[NEWS_SIZE]);

/* How the round ended for us, in one line. The model must hold a result. Returns `out`. */
const char *news_verdict(const struct model *model, char out[NEWS_SIZE]);

#endif
