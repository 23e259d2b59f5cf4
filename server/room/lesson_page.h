/* One page of a practice board, as a lesson: the start, the pieces, and the outline to build. */
#ifndef SERVER_ROOM_LESSON_PAGE_H
#define SERVER_ROOM_LESSON_PAGE_H

#include "common/coach/outline.h"
#include "common/lessons.h"
#include "server/room/guide.h"

struct lesson_page {
    struct settings settings;         /* for the round's rules */
    const struct lesson_offer *offer; /* or NULL */
    struct outline outline;
    int pieces; /* in the outline, or that a drill takes */
    int page, pages;
    struct phrase notes[GUIDE_NOTES_MAX];
    int32_t note_count;
};

/* Returns false if the settings' board has no such page. The seed deals a drill. */
bool lesson_page_read(struct lesson_page *lesson, const struct settings *settings, uint64_t seed);

/* Whether a round can start with these settings. */
bool lesson_page_accepts(const struct settings *settings, struct phrase *why);

#endif
