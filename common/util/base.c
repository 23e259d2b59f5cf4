#include "common/util/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/out_of_memory.h"
#include "common/util/text.h"

struct words words_of(const char *format, ...)
{
    struct words words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

void copy_text(char *out, size_t size, const char *text)
{
    snprintf(out, size, "%s", text);
}

int names_find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

struct words names_join(const char *const *names)
{
    struct words list = {""};
    for (int i = 0; names[i]; i++) {
        const char *joint = names[i + 1] ? ", " : " or ";
        list = words_of("%s%s%s", list.text, i ? joint : "", names[i]);
    }
    return list;
}

bool decimal_parse(const char *text, uint64_t *value)
{
    uint64_t total = 0;
    for (const char *at = text; *at; at++) {
        const uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || total > (UINT64_MAX - digit) / 10) {
            return false;
        }
        total = total * 10 + digit;
    }
    *value = total;
    return *text != '\0';
}

static void *or_exit(void *memory)
{
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

void *must_alloc(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *must_resize(void *memory, size_t count, size_t size)
{
    return or_exit(count <= SIZE_MAX / size ? realloc(memory, (count ? count : 1) * size) : NULL);
}

void *must_grow(void *memory, int32_t count, size_t size)
{
    const bool is_full = (count & (count - 1)) == 0; /* it doubles at each power of two */
    return is_full ? must_resize(memory, (size_t)max_int(2 * count, 1), size) : memory;
}

char *must_copy(const char *text)
{
    return or_exit(strdup(text));
}

void failure_put(struct failure *why, const char *text)
{
    if (why) {
        text_copy_safe(why->text, sizeof why->text, text);
    }
}
