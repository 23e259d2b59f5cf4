/* An outside bot's standard error, as lines. The last few are kept, to explain an exit. */
#ifndef SERVER_BOTS_BOT_STDERR_H
#define SERVER_BOTS_BOT_STDERR_H

#include <stddef.h>

enum {
    BOT_STDERR_LINE_MAX = 1000, /* bytes; a longer line counts as several */
    BOT_LAST_WORDS_MAX = 150,   /* bytes, so that they fit a line of chat */
};

/* Start zeroed. */
struct bot_stderr {
    char line[BOT_STDERR_LINE_MAX + 1];
    size_t length;
    char last_words[BOT_LAST_WORDS_MAX + 1];
};

/* Takes one byte. Returns a line, valid until the next call, if that ends one that is not blank. */
const char *bot_stderr_take(struct bot_stderr *errors, char byte);

#endif
