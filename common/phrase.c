#include "common/phrase.h"

#include <string.h>

#include "common/util/buffer.h"
#include "common/util/text.h"

#define REFUSAL(reason, code, text) SENTENCE(reason, text)
#define SENTENCE(reason, text) #reason,
const char *const sentence_reasons[SENTENCE_COUNT + 1] = {
    "",
#include "common/sentences.h"
};

#define REFUSAL(reason, code, text) SENTENCE(reason, text)
#define SENTENCE(reason, text) text,
const char *const sentence_texts[SENTENCE_COUNT] = {
    "",
#include "common/sentences.h"
};

struct phrase phrase_make(enum sentence sentence, const char *const *args)
{
    struct phrase phrase = {.sentence = sentence};
    size_t bytes = 0;
    for (; phrase.arg_count < PHRASE_ARGS_MAX && *args; phrase.arg_count++) {
        char *arg = phrase.args + bytes + phrase.arg_count;
        text_copy_safe(arg, PHRASE_BYTES_MAX - bytes + 1, *args++);
        bytes += strlen(arg);
    }
    return phrase;
}

const char *phrase_arg(const struct phrase *phrase, int index)
{
    const char *arg = index < phrase->arg_count ? phrase->args : "";
    for (int i = 0; index < phrase->arg_count && i < index; i++) {
        arg += strlen(arg) + 1;
    }
    return arg;
}

struct words phrase_words(struct phrase phrase)
{
    struct buffer whole = {0};
    const char *text = sentence_texts[phrase.sentence];
    for (const char *blank = NULL; (blank = strchr(text, '{')); text = blank + strlen("{0}")) {
        buffer_append(&whole, text, (size_t)(blank - text));
        buffer_append_text(&whole, phrase_arg(&phrase, blank[1] - '0'));
    }
    buffer_append_text(&whole, text);
    struct words words;
    text_copy_safe(words.text, PHRASE_BYTES_MAX + 1, whole.bytes ? whole.bytes : "");
    buffer_free(&whole);
    return words;
}

struct phrase phrase_join(struct phrase first, struct phrase second)
{
    if (first.sentence == SAY_NOTHING || second.sentence == SAY_NOTHING) {
        return first.sentence == SAY_NOTHING ? second : first;
    }
    return PHRASE(two_sentences, phrase_words(first).text, phrase_words(second).text);
}
