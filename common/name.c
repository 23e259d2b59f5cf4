#include "common/name.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/language.h"
#include "common/util/hash.h"
#include "common/util/text.h"

/* The three things that can be wrong with a text's characters. */
struct complaints {
    const char *not_utf8, *unsafe, *empty;
};

static bool check_characters(const char *text, struct complaints complaints, struct failure *why)
{
    if (!text_is_utf8(text, strlen(text))) {
        return FAIL(why, "%s", tr(complaints.not_utf8));
    }
    bool visible = false;
    while (*text) {
        const int32_t character = text_next(&text);
        if (!text_character_is_safe(character)) {
            return FAIL(why, "%s", TR(complaints.unsafe, FORMAT("U+%04X", (unsigned)character)));
        }
        visible |= text_nominal_character_width(character) > 0 &&
                   utf8proc_category(character) != UTF8PROC_CATEGORY_ZS;
    }
    return visible || FAIL(why, "%s", tr(complaints.empty));
}

bool name_check(const char *name, int columns_max, struct failure *why)
{
    if (strlen(name) > NAME_BYTES_MAX) {
        return FAIL(why, "%s", TR("the name is longer than {0} bytes", NUMBER(NAME_BYTES_MAX)));
    }
    const struct complaints complaints = {
        N_("the name is not valid UTF-8"),
        N_("the name holds a control or direction character ({0})"), N_("the name is empty")};
    if (!check_characters(name, complaints, why)) {
        return false;
    }
    if (text_nominal_width(name) > columns_max) {
        return FAIL(why, "%s", TR("the name is wider than {0} columns", NUMBER(columns_max)));
    }
    return true;
}

bool chat_check(const char *text, struct failure *why)
{
    const struct complaints complaints = {
        N_("the text is not valid UTF-8"),
        N_("the text holds a control or direction character ({0})"), N_("the text is empty")};
    if (!check_characters(text, complaints, why)) {
        return false;
    }
    for (int count = 1; text_next(&text); count++) {
        if (count > CHAT_CHARACTERS_MAX) {
            return FAIL(why, "%s",
                        TR("the text is longer than {0} characters", NUMBER(CHAT_CHARACTERS_MAX)));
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
