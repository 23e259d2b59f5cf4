#include "common/phrase.h"

#include <string.h>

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

#define REFUSAL(reason, code, text)
#define SENTENCE(reason, text)
#define COUNTED(reason, one, many) [SAY_##reason] = (many),
const char *const sentence_plurals[SENTENCE_COUNT] = {
#include "common/sentences.h"
};

struct phrase phrase_make(enum sentence sentence, const char *const *args)
{
    struct phrase phrase = {.sentence = sentence};
    size_t bytes = 0;
    for (; phrase.arg_count < PHRASE_ARGS_MAX && *args; phrase.arg_count++) {
        char *arg = phrase.args + bytes + phrase.arg_count;
        const bool is_english = **args == ENGLISH_MARK;
        phrase.english_args |= is_english << phrase.arg_count;
        text_copy_safe(arg, PHRASE_BYTES_MAX - bytes + 1, *args++ + is_english);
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
    struct words reworded[PHRASE_ARGS_MAX];
    const char *values[PHRASE_ARGS_MAX + 1] = {NULL};
    for (int i = 0; i < phrase.arg_count; i++) {
        values[i] = phrase_arg(&phrase, i);
        if (phrase.english_args >> i & 1) {
            reworded[i] = language_reword(values[i]);
            values[i] = reworded[i].text;
        }
    }
    struct words words;
    text_copy_safe(
        words.text, PHRASE_BYTES_MAX + 1,
        language_say(sentence_texts[phrase.sentence], sentence_plurals[phrase.sentence], values)
            .text);
    return words;
}
