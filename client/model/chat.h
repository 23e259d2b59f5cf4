/* The latest lines said in a room, with news between them. A zeroed chat is
 * empty. */
#ifndef CLIENT_MODEL_CHAT_H
#define CLIENT_MODEL_CHAT_H

#include "common/limits.h"
#include "common/util/base.h"

enum {
    CHAT_LINES_KEPT = 200
};

struct chat_line {
    char name[NAME_BYTES_MAX + 1]; /* empty for news */
    char text[CHAT_BYTES_MAX + 1];
    int64_t at;
    bool announced; /* by the organiser; it has no name */
};

struct chat {
    struct chat_line lines[CHAT_LINES_KEPT]; /* a ring */
    int next;
    int count;
};

void chat_add(struct chat *chat, int64_t now, const char *name, const char *text);
void chat_add_announcement(struct chat *chat, int64_t now, const char *text);

/* The line that has `age` newer ones after it, or NULL. */
const struct chat_line *chat_recent(const struct chat *chat, int age);

#endif
