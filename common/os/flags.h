/* Command-line flags. One table gives both the parser and the text of --help. */
#ifndef COMMON_OS_FLAGS_H
#define COMMON_OS_FLAGS_H

#include "common/util/base.h"
#include "common/util/buffer.h"

enum exit_status {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
};

enum {
    FLAG_WORDS_MAX = 16
};

/* Words from the command line, which they point into. */
struct flag_words {
    const char *words[FLAG_WORDS_MAX];
    int count;
};

enum flag_type {
    FLAG_SWITCH, /* bool */
    FLAG_TEXT,   /* const char * */
    FLAG_NUMBER, /* int32_t, from `min` to `max` */
    FLAG_LIST,   /* struct flag_words; the flag may be repeated */
};

struct flag {
    const char *name;  /* with its dashes; NULL ends a table */
    const char *value; /* what --help calls the value; NULL for a switch */
    const char *help;
    size_t offset; /* of its place in the caller's options */
    enum flag_type type;
    int32_t min, max;
};

/* Stores each `--flag VALUE` or `--flag=VALUE` of argv[1...] in `options`, and the other words in
 * `operands`. After `--`, every word is an operand. `-h` stands for `--help`. */
bool flags_parse(const struct flag *table, int argc, char *const *argv, void *options,
                 struct flag_words *operands, struct failure *why);

/* Appends one line of help for each flag. */
void flags_describe(const struct flag *table, struct buffer *out);

#endif
