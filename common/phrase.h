/* Something to say to a person: a sentence of the catalogue, sentences.h, with its values. The
 * server sends phrases, and each client words them. A zeroed one says nothing. */
#ifndef COMMON_PHRASE_H
#define COMMON_PHRASE_H

#include "common/figures.h"
#include "common/language.h"

enum sentence {
    SAY_NOTHING,
#define SENTENCE(reason, text) SAY_##reason,
#define REFUSAL(reason, code, text) SENTENCE(reason, text)
#include "common/sentences.h"
    SENTENCE_COUNT
};

enum {
    PHRASE_ARGS_MAX = TEXT_VALUES_MAX,
    PHRASE_BYTES_MAX = 640, /* of its values together, and of its words */
};

struct phrase {
    enum sentence sentence;
    int32_t arg_count;
    int32_t english_args; /* a bit for each value that is to be translated too */
    char args[PHRASE_BYTES_MAX + PHRASE_ARGS_MAX]; /* each ends with a NUL */
};

/* By sentence. The first is a name table. Only a sentence with a count has a plural. */
extern const char *const sentence_reasons[], *const sentence_texts[], *const sentence_plurals[];

/* PHRASE(room_full, room->name, NUMBER(limit)) */
#define PHRASE(...) PHRASE_AND_END(__VA_ARGS__, NULL)
#define PHRASE_AND_END(reason, ...) phrase_make(SAY_##reason, (const char *const[]){__VA_ARGS__})

/* Marks a value that is itself English of the catalogue, such as a stage: see language_reword(). */
#define ENGLISH_MARK '\x0E'
#define ENGLISH(text) FORMAT("%c%s", ENGLISH_MARK, text)

/* For `return REFUSE(why, no_round)` in a function that reports success as a bool. */
#define REFUSE(why, ...) (*(why) = PHRASE(__VA_ARGS__), false)

/* NULL ends the values. They are copied, cut to fit, and made safe to show. */
struct phrase phrase_make(enum sentence sentence, const char *const *args);

/* "" for one that it lacks. */
const char *phrase_arg(const struct phrase *phrase, int index);

/* In the language in use. */
struct words phrase_words(struct phrase phrase);

#endif
