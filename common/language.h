/* The language that a person reads. English is written in the code, and is the key to every other
 * language's catalogue, common/languages/TAG.po. What a catalogue lacks stays in English.
 *
 * {0} to {3} in a text stand for its values. No text is ever used as a format string. */
#ifndef COMMON_LANGUAGE_H
#define COMMON_LANGUAGE_H

#include "common/util/base.h"

enum {
    TEXT_VALUES_MAX = 4,
    LANGUAGE_TAG_SIZE = 16,
    PLURAL_COUNTS = 200, /* a larger count has the form of 100 plus its last two digits */
};

struct translation {
    const char *english;
    const char *forms; /* each ends with a NUL; a text without a count has one */
};

struct language {
    const char *tag;     /* such as "zh-CN" */
    const char *name;    /* in the language itself */
    const char *plurals; /* for each count, a digit that says which form it takes */
    const struct translation *translations; /* in the order of strcmp() */
    size_t translation_count;
};

/* .make/languages.sh writes these when the game is built. English is the first. */
extern const struct language languages[];
extern const int language_count;

/* The first that we have among some tags or locales, such as "gl:es_MX.UTF-8"; or else English. */
const struct language *language_find(const char *wishes);

/* Sets the language of all that follows on this thread. Each starts in English. */
void language_use(const struct language *language);
const struct language *language_in_use(void);

/* Marks English in a table for the catalogue. Whoever shows it calls tr(). */
#define N_(english) english

const char *tr(const char *english);

/* TR("{0} wins", name). It lasts as FORMAT() does. */
#define TR(...) tr_words(__VA_ARGS__).text
#define tr_words(english, ...) language_say(english, NULL, (const char *const[]){__VA_ARGS__, NULL})

/* TRN("{0} row", "{0} rows", NUMBER(rows)). The last value is the count. */
#define TRN(...) trn_words(__VA_ARGS__).text
#define trn_words(one, many, ...) language_say(one, many, (const char *const[]){__VA_ARGS__, NULL})

#define NUMBER(value) FORMAT("%d", (int32_t)(value))

/* `many` is NULL for a text without a count. NULL ends the values. */
struct words language_say(const char *one, const char *many, const char *const *values);

/* Translates English whose numbers are already filled in, such as a server's "Group B, stage 2". A
 * word without small letters counts as a number. */
struct words language_reword(const char *english);

/* Adds an item to a list, with the comma of the language in use. */
void language_list(struct words *list, const char *item);

#endif
