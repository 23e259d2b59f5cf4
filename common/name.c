#include "common/name.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/util/hash.h"
#include "common/util/text.h"

static bool check_characters(const char *text, struct failure *why)
{
    if (!text_is_utf8(text, strlen(text))) {
        return FAIL(why, "is not valid UTF-8");
    }
    bool visible = false;
    while (*text) {
        const int32_t character = text_next(&text);
        if (!text_character_is_safe(character)) {
            return FAIL(why, "holds a control or direction character (U+%04X)",
                        (unsigned)character);
        }
        visible |= text_nominal_character_width(character) > 0 &&
                   utf8proc_category(character) != UTF8PROC_CATEGORY_ZS;
    }
    return visible || FAIL(why, "is empty");
}

bool name_check(const char *name, int columns_max, struct failure *why)
{
    if (strlen(name) > NAME_BYTES_MAX) {
        return FAIL(why, "the name is longer than %d bytes", NAME_BYTES_MAX);
    }
    if (!check_characters(name, why)) {
        return FAIL_IN(why, "the name ");
    }
    if (text_nominal_width(name) > columns_max) {
        return FAIL(why, "the name is wider than %d columns", columns_max);
    }
    return true;
}

bool chat_check(const char *text, struct failure *why)
{
    if (!check_characters(text, why)) {
        return FAIL_IN(why, "the text ");
    }
    for (int count = 1; text_next(&text); count++) {
        if (count > CHAT_CHARACTERS_MAX) {
            return FAIL(why, "the text is longer than %d characters", CHAT_CHARACTERS_MAX);
        }
    }
    return true;
}

struct words name_fold(const char *name)
{
    struct words key;
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_IGNORE);
    text_copy_safe(key.text, FOLDED_NAME_SIZE, folded ? (const char *)folded : name);
    free(folded);
    return key;
}

uint64_t name_key_of(const char *name)
{
    return hash_text(HASH_START, name_fold(name).text);
}
