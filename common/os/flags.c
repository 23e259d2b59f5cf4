#include "common/os/flags.h"

#include <string.h>

static const struct flag *find_flag(const struct flag *table, const char *word)
{
    const size_t length = strcspn(word, "=");
    for (const struct flag *flag = table; flag->name; flag++) {
        if (strlen(flag->name) == length && strncmp(flag->name, word, length) == 0) {
            return flag;
        }
    }
    return NULL;
}

static bool add_word(struct flag_words *list, const char *word, struct failure *why)
{
    if (list->count == FLAG_WORDS_MAX) {
        return FAIL(why, "'%s' is one too many: the limit is %d", word, FLAG_WORDS_MAX);
    }
    list->words[list->count++] = word;
    return true;
}

static bool store_number(const struct flag *flag, const char *value, int32_t *place,
                         struct failure *why)
{
    uint64_t number = 0;
    if (!decimal_parse(value, &number) || number < (uint64_t)flag->min ||
        number > (uint64_t)flag->max) {
        return FAIL(why, "%s takes a whole number from %d to %d, not '%s'", flag->name, flag->min,
                    flag->max, value);
    }
    *place = (int32_t)number;
    return true;
}

static bool store(const struct flag *flag, const char *value, void *options, struct failure *why)
{
    void *place = (char *)options + flag->offset;
    if (flag->type == FLAG_SWITCH) {
        *(bool *)place = true;
        return !value || FAIL(why, "%s takes no value", flag->name);
    }
    if (!value) {
        return FAIL(why, "%s needs a value (%s)", flag->name, flag->value);
    }
    if (flag->type == FLAG_TEXT) {
        *(const char **)place = value;
        return true;
    }
    return flag->type == FLAG_LIST ? add_word(place, value, why)
                                   : store_number(flag, value, place, why);
}

bool flags_parse(const struct flag *table, int argc, char *const *argv, void *options,
                 struct flag_words *operands, struct failure *why)
{
    bool only_operands = false;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            if (!add_word(operands, word, why)) {
                return false;
            }
            continue;
        }
        if (strcmp(word, "--") == 0) {
            only_operands = true;
            continue;
        }
        const struct flag *flag = find_flag(table, strcmp(word, "-h") == 0 ? "--help" : word);
        if (!flag) {
            return FAIL(why, "unknown flag '%.*s'", (int)strcspn(word, "="), word);
        }
        const char *value = strchr(word, '=');
        if (value) {
            value++;
        } else if (flag->type != FLAG_SWITCH && i + 1 < argc) {
            value = argv[++i];
        }
        if (!store(flag, value, options, why)) {
            return false;
        }
    }
    return true;
}

void flags_describe(const struct flag *table, struct buffer *out)
{
    for (const struct flag *flag = table; flag->name; flag++) {
        buffer_print(out, "  %-26s %s\n",
                     FORMAT("%s %s", flag->name, flag->value ? flag->value : ""), flag->help);
    }
}
