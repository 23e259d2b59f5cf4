#include "server/bots/bot_stderr.h"

#include <stdio.h>
#include <string.h>

#include "common/util/text.h"

#define SEPARATOR " | "

/* Older lines make way for the newest, which is cut only if it is too long by itself. */
static void remember(struct bot_stderr *errors, const char *line)
{
    const char *older = errors->last_words;
    while (*older && strlen(older) + strlen(SEPARATOR) + strlen(line) > BOT_LAST_WORDS_MAX) {
        const char *next = strstr(older, SEPARATOR);
        older = next ? next + strlen(SEPARATOR) : "";
    }
    char joined[sizeof errors->last_words + sizeof SEPARATOR + sizeof errors->line];
    snprintf(joined, sizeof joined, "%s%s%s", older, *older ? SEPARATOR : "", line);
    text_copy_safe(errors->last_words, sizeof errors->last_words, joined);
}

const char *bot_stderr_take(struct bot_stderr *errors, char byte)
{
    const bool ends = byte == '\n' || byte == '\r';
    if (!ends) {
        errors->line[errors->length++] = (char)(byte == '\t' || byte == '\0' ? ' ' : byte);
    }
    if (!ends && errors->length < BOT_STDERR_LINE_MAX) {
        return NULL;
    }
    errors->line[errors->length] = '\0';
    errors->length = 0;
    const char *words = errors->line + strspn(errors->line, " ");
    if (!*words) {
        return NULL;
    }
    remember(errors, words);
    return errors->line;
}
