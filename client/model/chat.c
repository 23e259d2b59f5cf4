#include "client/model/chat.h"

#include "common/util/text.h"

void chat_add(struct chat *chat, int64_t now, const char *name, const char *text)
{
    struct chat_line *line = &chat->lines[chat->next];
    text_copy_safe(line->name, sizeof line->name, name);
    text_copy_safe(line->text, sizeof line->text, text);
    line->at = now;
    line->announced = false;
    chat->next = (chat->next + 1) % CHAT_LINES_KEPT;
    chat->count = min_int(chat->count + 1, CHAT_LINES_KEPT);
}

void chat_add_announcement(struct chat *chat, int64_t now, const char *text)
{
    struct chat_line *line = &chat->lines[chat->next];
    chat_add(chat, now, "", text);
    line->announced = true;
}

const struct chat_line *chat_recent(const struct chat *chat, int age)
{
    if (age >= chat->count) {
        return NULL;
    }
    return &chat->lines[(chat->next - 1 - age + CHAT_LINES_KEPT) % CHAT_LINES_KEPT];
}
