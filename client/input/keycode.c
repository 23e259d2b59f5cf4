#include "client/input/keycode.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "common/util/text.h"

/* A key's first row gives the name that is shown and saved. */
static const struct {
    const char *name;
    int32_t code;
} named_keys[] = {
    {"Space", KEYCODE_SPACE},
    {"Escape", KEYCODE_ESCAPE},
    {"Esc", KEYCODE_ESCAPE},
    {"Enter", KEYCODE_ENTER},
    {"Return", KEYCODE_ENTER},
    {"Tab", KEYCODE_TAB},
    {"Backspace", KEYCODE_BACKSPACE},
    {"Insert", KEYCODE_INSERT},
    {"Delete", KEYCODE_DELETE},
    {"Del", KEYCODE_DELETE},
    {"Left", KEYCODE_LEFT},
    {"Right", KEYCODE_RIGHT},
    {"Up", KEYCODE_UP},
    {"Down", KEYCODE_DOWN},
    {"PageUp", KEYCODE_PAGE_UP},
    {"PgUp", KEYCODE_PAGE_UP},
    {"PageDown", KEYCODE_PAGE_DOWN},
    {"PgDn", KEYCODE_PAGE_DOWN},
    {"Home", KEYCODE_HOME},
    {"End", KEYCODE_END},
    {"Shift", KEYCODE_SHIFT},
    {"Ctrl", KEYCODE_CTRL},
    {"Control", KEYCODE_CTRL},
    {"Alt", KEYCODE_ALT},
    {"Comma", ','}, /* spelled out, as both would vanish in a list of keys */
    {"Period", '.'},
};

int32_t keycode_of_character(int32_t character)
{
    const bool printable =
        character > 0 && utf8proc_codepoint_valid(character) && text_character_is_safe(character);
    return printable ? utf8proc_tolower(character) : KEYCODE_NONE;
}

bool keycode_is_character(int32_t code)
{
    return code != KEYCODE_NONE && code < KEYCODE_ESCAPE;
}

bool keycode_is_modifier(int32_t code)
{
    return code >= KEYCODE_SHIFT && code <= KEYCODE_ALT;
}

static int32_t parse_word(const char *word)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (strcasecmp(word, named_keys[i].name) == 0) {
            return named_keys[i].code;
        }
    }
    uint64_t number = 0;
    if ((word[0] == 'f' || word[0] == 'F') && decimal_parse(word + 1, &number) && number >= 1 &&
        number <= KEYCODE_F12 - KEYCODE_F1 + 1) {
        return KEYCODE_F1 + (int32_t)number - 1;
    }
    return KEYCODE_NONE;
}

/* Some editors save an accented letter as a letter and a mark, so compose those first. */
static int32_t parse_character(const char *name)
{
    char *composed = (char *)utf8proc_NFC((const uint8_t *)name); /* NULL unless it is UTF-8 */
    const char *const spellings[] = {name, composed};
    int32_t code = KEYCODE_NONE;
    for (int i = 0; composed && !code && i < COUNT_OF(spellings); i++) {
        const char *rest = spellings[i];
        const int32_t first = text_next(&rest);
        code = *rest ? KEYCODE_NONE : keycode_of_character(first);
    }
    free(composed);
    return code;
}

int32_t keycode_parse(const char *name)
{
    const int32_t character = parse_character(name);
    if (character) {
        return character;
    }
    char word[KEYCODE_NAME_SIZE] = "";
    for (size_t length = 0; *name && length + 1 < sizeof word; name++) {
        if (!strchr(" _-", *name)) {
            word[length++] = *name;
        }
    }
    return *name ? KEYCODE_NONE : parse_word(word);
}

struct words keycode_name(int32_t code)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].code == code) {
            return words_of("%s", named_keys[i].name);
        }
    }
    if (code >= KEYCODE_F1 && code <= KEYCODE_F12) {
        return words_of("F%d", code - KEYCODE_F1 + 1);
    }
    /* As on the key's cap, unless the capital would read back as another key. */
    const int32_t capital = utf8proc_toupper(code);
    struct words name;
    text_encode(utf8proc_tolower(capital) == code ? capital : code, name.text);
    return name;
}
