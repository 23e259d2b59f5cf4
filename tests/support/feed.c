#include "tests/support/feed.h"

#include <stdarg.h>
#include <stdio.h>

#include "tests/support/test.h"

struct model *feed_start(void)
{
    static struct model model;
    model_free(&model);
    feed(&model, 1, "{'type':'welcome','protocol':2,'id':1,'name':'p1','token':'t','server':'s'}");
    return &model;
}

void feed(struct model *model, int64_t now, const char *format, ...)
{
    static char line[64 * 1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *quote = line; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    struct reply reply;
    struct failure why = {""};
    const bool taken = reply_decode(line, strlen(line), &reply, &why) == DECODED &&
                       model_receive(model, &reply, now, &why);
    reply_free(&reply);
    ck_assert_msg(taken, "%s: %.300s", why.text, line);
}

void feed_room(struct model *model, int64_t now, const char *state, int players, const char *more)
{
    struct buffer list = {0};
    buffer_append_text(&list, "");
    for (int id = 1; id <= players; id++) {
        char player[128];
        snprintf(player, sizeof player,
                 "%s{'id':%d,'name':'p%d','ready':true,'connected':true,'wins':0,'status':'%s'}",
                 id > 1 ? "," : "", id, id, strcmp(state, "playing") == 0 ? "playing" : "queued");
        buffer_append_text(&list, player);
    }
    feed(model, now,
         "{'type':'room',%s'name':'main','state':'%s','owner':1,'settings':{},'spectators':0,"
         "'players':[%s]}",
         more, state, list.bytes);
    buffer_free(&list);
}

void feed_frame(struct model *model, int64_t now, int tick, const char *boards, const char *events)
{
    feed(model, now, "{'type':'frame','tick':%d,'boards':[%s],'events':[%s]}", tick, boards,
         events);
}
