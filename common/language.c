#include "common/language.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/util/text.h"

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

static _Thread_local const struct language *in_use = languages;

/* A region matters only if both have one: zh_TW is not zh-CN, but es_MX is es. */
static bool suits(const char *tag, const char *wish)
{
    const size_t stem = strcspn(tag, "-");
    if (strcspn(wish, "-_.@: ") != stem || strncasecmp(tag, wish, stem) != 0) {
        return false;
    }
    const bool have_regions = tag[stem] && (wish[stem] == '-' || wish[stem] == '_');
    return !have_regions ||
           strncasecmp(tag + stem + 1, wish + stem + 1, strlen(tag + stem + 1)) == 0;
}

const struct language *language_find(const char *wishes)
{
    for (const char *wish = wishes; *wish; wish += strcspn(wish, ":")) {
        wish += strspn(wish, ": ");
        for (int i = 0; i < language_count; i++) {
            if (suits(languages[i].tag, wish)) {
                return &languages[i];
            }
        }
    }
    return languages;
}

void language_use(const struct language *language)
{
    in_use = language;
}

const struct language *language_in_use(void)
{
    return in_use;
}

static int compare(const void *english, const void *translation)
{
    return strcmp(english, ((const struct translation *)translation)->english);
}

/* Its forms, or NULL. */
static const char *look_up(const char *english)
{
    const struct translation *found =
        in_use->translations ? bsearch(english, in_use->translations, in_use->translation_count,
                                       sizeof *found, compare)
                             : NULL;
    return found ? found->forms : NULL;
}

const char *tr(const char *english)
{
    const char *forms = look_up(english);
    return forms ? forms : english;
}

/* The count may have commas in it. */
static const char *choose_form(const char *one, const char *many, const char *count)
{
    int number = 0;
    for (; *count; count++) {
        number = strchr(DIGITS, *count) ? 10 * number + (*count - '0') : number;
        number = number < PLURAL_COUNTS ? number : 100 + number % 100;
    }
    const char *form = look_up(one);
    if (!form) {
        return number == 1 ? one : many;
    }
    for (int skipped = in_use->plurals[number] - '0'; skipped > 0; skipped--) {
        form += strlen(form) + 1;
    }
    return form;
}

/* Adds as many whole characters as there is room for. */
static void append(struct words *words, const char *text, size_t length)
{
    const size_t used = strlen(words->text);
    const size_t room = sizeof words->text - used - 1;
    length = length > room ? text_nominal_fit(text, INT32_MAX, room) : length;
    memcpy(words->text + used, text, length);
    words->text[used + length] = '\0';
}

struct words language_say(const char *one, const char *many, const char *const *values)
{
    int count = 0;
    while (values[count]) {
        count++;
    }
    struct words words;
    words.text[0] = '\0';
    const char *text = many && count > 0 ? choose_form(one, many, values[count - 1]) : tr(one);
    while (*text) {
        const bool is_blank = text[0] == '{' && text[1] >= '0' && text[1] <= '9' && text[2] == '}';
        const size_t length = is_blank ? strlen("{0}") : 1 + strcspn(text + 1, "{");
        if (!is_blank) {
            append(&words, text, length);
        } else if (text[1] - '0' < count) {
            append(&words, values[text[1] - '0'], strlen(values[text[1] - '0']));
        }
        text += length;
    }
    return words;
}

/* The length of the number that `text` starts with, or 0. */
static size_t number_length(const char *text)
{
    const size_t code = strspn(text, CAPITALS) > 0 ? strspn(text, CAPITALS DIGITS "+") : 0;
    return code > 0 && strspn(text + code, SMALL_LETTERS) == 0 ? code : strspn(text, DIGITS);
}

struct words language_reword(const char *english)
{
    struct words pattern = {""};
    struct words numbers[TEXT_VALUES_MAX];
    const char *values[TEXT_VALUES_MAX + 1] = {NULL};
    int count = 0;
    for (const char *at = english; *at;) {
        const size_t length = count < TEXT_VALUES_MAX ? number_length(at) : 0;
        if (length > 0) {
            numbers[count] = words_of("%.*s", (int)length, at);
            values[count] = numbers[count].text;
            append(&pattern, FORMAT("{%d}", count++), strlen("{0}"));
            at += length;
        } else {
            const size_t word =
                1 +
                strspn(at + 1, strchr(CAPITALS SMALL_LETTERS, *at) ? CAPITALS SMALL_LETTERS : "");
            append(&pattern, at, word);
            at += word;
        }
    }
    return look_up(pattern.text) ? language_say(pattern.text, NULL, values)
                                 : words_of("%s", tr(english));
}

void language_list(struct words *list, const char *item)
{
    *list = list->text[0] ? tr_words("{0}, {1}", list->text, item) : words_of("%s", item);
}
