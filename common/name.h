/* What may be a name or a line of chat, and when two names are the same. */
#ifndef COMMON_NAME_H
#define COMMON_NAME_H

#include "common/limits.h"
#include "common/util/base.h"

/* Enough for any valid name after name_fold(). */
enum {
    FOLDED_NAME_SIZE = 3 * NAME_BYTES_MAX + 1
};

bool name_check(const char *name, int columns_max, struct failure *why);
bool chat_check(const char *text, struct failure *why);

/* The form in which names are compared: case-folded and composed. */
struct words name_fold(const char *name);

/* A digest under which names that fold alike are equal. */
uint64_t name_key_of(const char *name);

#endif
