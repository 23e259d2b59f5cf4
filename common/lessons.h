/* The lessons that come with the game. The `board` setting takes their names. */
#ifndef COMMON_LESSONS_H
#define COMMON_LESSONS_H

#include "common/phrase.h"

enum {
    LESSON_COUNT = 11
};

struct lesson_offer {
    const char *name;
    enum sentence about;
    const char *drawing; /* as fumen_start.h describes */
    bool is_drill;       /* each page is to be cleared, with pieces that can do it */
};

extern const struct lesson_offer lesson_offers[LESSON_COUNT];

/* NULL if none has that name. */
const struct lesson_offer *lesson_offer_find(const char *name);

#endif
