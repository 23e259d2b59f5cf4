#include "common/util/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/out_of_memory.h"
#include "common/util/text.h"

int names_find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

void names_join(const char *const *names, char *out, size_t size)
{
    size_t used = 0;
    out[0] = '\0';
    for (int i = 0; names[i] && used < size; i++) {
        const char *joint = names[i + 1] ? ", " : " or ";
        used += (size_t)snprintf(out + used, size - used, "%s%s", i ? joint : "", names[i]);
    }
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

char *must_copy(const char *text)
{
    return or_exit(strdup(text));
}

void failure_set(struct failure *why, const char *format, ...)
{
    struct failure words; /* the arguments may point into `why` */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    text_copy_safe(why->text, sizeof why->text, words.text);
}

void failure_prefix(struct failure *why, const char *format, ...)
{
    struct failure context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.text, sizeof context.text, format, arguments);
    va_end(arguments);
    failure_set(why, "%s%s", context.text, why->text);
}
