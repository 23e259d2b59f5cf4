/* Strict reading and cheap printing on top of cJSON. */
#ifndef PROTOCOL_SCHEMA_JSON_H
#define PROTOCOL_SCHEMA_JSON_H

#include <cJSON.h>

#include "common/util/base.h"
#include "common/util/buffer.h"

/* Parses exactly one JSON value from `text`, which a NUL must follow. Refuses what cJSON alone
 * lets through: invalid UTF-8, raw controls in strings, bad escapes, trailing junk, and nesting
 * deeper than JSON_DEPTH_MAX. `\u0000` would cut a C string short, so it reads as U+0001, which
 * text checks refuse just the same.
 *
 * Returns NULL on failure, with the offending byte's index in `*where` unless that is NULL. */
cJSON *json_parse(const char *text, size_t length, size_t *where, struct failure *why);

/* The member with exactly this name, or NULL. */
const cJSON *json_member(const cJSON *object, const char *name);

/* Whether `item` is a whole number from `min` to `max`. */
bool json_read_int(const cJSON *item, int32_t min, int32_t max, int32_t *value);

/* Writes a number in decimal, with a NUL, and returns its length. */
size_t json_format_int(int32_t value, char out[12]);

/* For the few things that are written thousands of times a second, and so without a tree. Appends
 * some JSON, such as `,"x":`, and then a number. */
void json_append_int(struct buffer *out, const char *opening, int32_t value);

/* Makes JSON that was so written an item for printing, and frees the buffer. */
cJSON *json_from_buffer(struct buffer *json);

/* A string in which nothing needs escaping, for printing only. */
cJSON *json_plain_text(const char *text, size_t length);

/* A number that prints several times faster than cJSON's own. It is for printing only. */
cJSON *json_int(int32_t value);

/* Adds a member without copying `name`, which must outlive the object. */
void json_add(cJSON *object, const char *name, cJSON *item);

/* Appends `item` on one line, with no line ending, and deletes it. */
void json_print_and_delete(cJSON *item, struct buffer *out);

#endif
