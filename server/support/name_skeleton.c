#include "server/support/name_skeleton.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/util/hash.h"
#include "common/util/text.h"

/* Each group's first letter stands for the rest: digits, and Greek and Cyrillic letters that have
 * its shape in either case. A capital I passes for l, so i and l share a group. */
static const char same_shapes[] = " aаαɑ bвβ cс dԁ eеε hнһη jј kкκ li1|іιӏıǀ mмμ"
                                  " nν o0оο pрρ qԛ sѕ tтτ wԝ xхχ yуυү zζ";

static int32_t plain_shape(int32_t character)
{
    char bytes[5];
    text_encode(character, bytes);
    const char *found = character == ' ' ? NULL : strstr(same_shapes, bytes);
    while (found && found[-1] != ' ') {
        found--;
    }
    return found ? *found : character;
}

/* Spaces, the Hangul fillers and the empty Braille pattern. */
static bool is_blank(int32_t character)
{
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS || character == 0x115F ||
           character == 0x1160 || character == 0x3164 || character == 0xFFA0 || character == 0x2800;
}

/* Copies while it fits, with no blank at either end and one space for each run of them. */
static void squeeze_blanks(const char *text, bool plain_shapes, char *out, size_t size)
{
    size_t length = 0;
    bool gap = false;
    for (int32_t character = 0; (character = text_next(&text));) {
        char bytes[5];
        const size_t count = text_encode(plain_shapes ? plain_shape(character) : character, bytes);
        if (is_blank(character)) {
            gap = length > 0;
        } else if (length + gap + count < size) {
            if (gap) {
                out[length++] = ' ';
            }
            memcpy(out + length, bytes, count);
            length += count;
            gap = false;
        }
    }
    out[length] = '\0';
}

/* Most names are ASCII, for which folding is only a change of case, and far quicker. */
static bool fold_ascii(const char *name, char out[FOLDED_NAME_SIZE])
{
    for (size_t i = 0; i < FOLDED_NAME_SIZE && (uint8_t)name[i] < 0x80; i++) {
        out[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
        if (name[i] == '\0') {
            return true;
        }
    }
    return false;
}

struct words name_skeleton_of(const char *name)
{
    struct words skeleton;
    char lower[FOLDED_NAME_SIZE];
    if (fold_ascii(name, lower)) {
        squeeze_blanks(lower, true, skeleton.text, FOLDED_NAME_SIZE);
        return skeleton;
    }
    uint8_t *folded = utf8proc_NFKC_Casefold((const uint8_t *)name);
    squeeze_blanks(folded ? (const char *)folded : name, true, skeleton.text, FOLDED_NAME_SIZE);
    free(folded);
    return skeleton;
}

uint64_t name_skeleton_hash(const char *name)
{
    return hash_text(HASH_START, name_skeleton_of(name).text) | 1;
}

/* In either spelling, and whatever stands around or between its letters. */
static bool claims_to_organise(const char *name)
{
    struct words letters = name_skeleton_of(name);
    char *skeleton = letters.text;
    size_t length = 0;
    for (const char *at = skeleton; *at; at++) {
        if (*at >= 'a' && *at <= 'z') {
            skeleton[length++] = *at;
        }
    }
    skeleton[length] = '\0';
    return strstr(skeleton, "organlser") || strstr(skeleton, "organlzer");
}

bool name_skeleton_admit(const char *asked, char name[NAME_BYTES_MAX + 1], struct failure *why)
{
    if (!name_check(asked, PLAYER_NAME_COLUMNS_MAX, why)) {
        return false;
    }
    if (text_nominal_width(name_skeleton_of(asked).text) == 0) {
        return FAIL(why, "the name is invisible");
    }
    if (claims_to_organise(asked)) {
        return FAIL(why, "the name is kept for the organiser's announcements");
    }
    squeeze_blanks(asked, false, name, NAME_BYTES_MAX + 1);
    return true;
}
