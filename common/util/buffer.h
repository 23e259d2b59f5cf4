/* A growable run of bytes. A zeroed buffer is empty and owns nothing. */
#ifndef COMMON_UTIL_BUFFER_H
#define COMMON_UTIL_BUFFER_H

#include "common/util/base.h"
#include <stddef.h>

struct buffer {
    char *bytes; /* a NUL follows the last byte; NULL until something is appended */
    size_t length;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(struct buffer *buffer, const char *text);
#define buffer_print(buffer, ...) buffer_append_text(buffer, FORMAT(__VA_ARGS__))

/* Makes room for `length` more bytes and returns where they go. buffer_commit() then says how
 * many were written. */
char *buffer_reserve(struct buffer *buffer, size_t length);
void buffer_commit(struct buffer *buffer, size_t length);

/* Removes bytes from the front. */
void buffer_consume(struct buffer *buffer, size_t length);

/* Cuts the buffer to its first `length` bytes and keeps its memory. */
void buffer_truncate(struct buffer *buffer, size_t length);

/* Releases the memory and leaves an empty buffer. */
void buffer_free(struct buffer *buffer);

#endif
