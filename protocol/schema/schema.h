/* Tables that tie a struct's members to a JSON object's. Each field's type and range is declared
 * once, and both reading, with its checks and error messages, and writing follow from it.
 *
 * An optional field that is missing or null leaves its member zeroed, and a zeroed member is not
 * written. Where 0 is a value in its own right, the member is a `struct maybe`. */
#ifndef PROTOCOL_SCHEMA_SCHEMA_H
#define PROTOCOL_SCHEMA_SCHEMA_H

#include "common/limits.h"
#include "common/util/maybe.h"
#include "protocol/schema/json.h"

/* Owns what a decoded struct points to. A zeroed one owns nothing. */
struct message_memory {
    cJSON *tree;
    struct memory_block *blocks;
};

struct field;

/* One value to read: what it must be, and where it goes. */
struct reading {
    const struct field *field;
    const cJSON *item;
    void *place;
    struct message_memory *memory;
    struct failure *why;
};

static inline struct reading reading_part(struct reading whole, const struct field *field,
                                          const cJSON *item, void *place)
{
    return (struct reading){field, item, place, whole.memory, whole.why};
}

struct codec {
    bool (*read)(struct reading in);
    /* Returns NULL for an optional field that is absent. */
    cJSON *(*write)(const struct field *field, const void *place);
};

struct field {
    const char *name; /* NULL ends a table */
    const struct codec *codec;
    const char *const *names;  /* a choice's name table */
    const struct field *inner; /* an object's table, or the one field that a list's items follow */
    size_t offset;
    size_t item_size; /* of a list */
    /* From the member to a second one that the codec fills in, or 0 for none, such as a list's
     * int32_t count. */
    ptrdiff_t companion_offset;
    int32_t fallback; /* the value that a newer name reads as, in an open choice */
    int32_t min, max; /* of a number; `max` also bounds a text's bytes and a list's items */
    bool optional;
    bool writes_zero; /* though it is optional */
};

extern const struct codec codec_int;        /* int32_t */
extern const struct codec codec_maybe_int;  /* struct maybe */
extern const struct codec codec_id;         /* int32_t above 0, or 0 for null */
extern const struct codec codec_flag;       /* bool */
extern const struct codec codec_maybe_flag; /* struct maybe */
extern const struct codec codec_text;       /* const char *, any UTF-8 */
extern const struct codec codec_shown_text; /* const char *, with no unsafe character */
extern const struct codec codec_chars;      /* the same in an array of `max` + 1 */
extern const struct codec codec_choice;     /* an enum */
extern const struct codec codec_object;     /* a struct */
extern const struct codec codec_list;       /* a pointer and a count */
extern const struct codec codec_array;      /* a short array in place, and a count */

/* An enum, from a set of names that a later release may add to. Such a *newer* name reads as the
 * field's `fallback`. */
extern const struct codec codec_open_choice;

/* The start of a row, for a file that has defined OWNER as the struct being described:
 *     {FIELD(seq, int), ANY_INT}, {FIELD(password, text), .max = 128, OPTIONAL}, {0}
 * IN() is for a member of one of OWNER's parts, and FIELDS() makes a table in place. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member names
#define FIELD_NAMED(wire_name, member, kind) \
    .name = (wire_name), .offset = offsetof(OWNER, member), .codec = &codec_##kind
#define FIELD(member, kind) FIELD_NAMED(#member, member, kind)
#define IN(part, member, kind) FIELD_NAMED(#member, part.member, kind)
#define COMPANION(member, companion) \
    .companion_offset = (ptrdiff_t)offsetof(OWNER, companion) - (ptrdiff_t)offsetof(OWNER, member)
#define LIST(wire_name, member, count, item, limit) \
    FIELD_NAMED(wire_name, member, list), .inner = (item), .max = (limit), \
    .item_size = sizeof *((OWNER *)0)->member, COMPANION(member, count)
#define ARRAY_NAMED(wire_name, member, count, item) \
    FIELD_NAMED(wire_name, member, array), .inner = (item), \
    .max = COUNT_OF(((OWNER *)0)->member), .item_size = sizeof *((OWNER *)0)->member, \
    COMPANION(member, count)
#define ARRAY(member, count, item) ARRAY_NAMED(#member, member, count, item)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
#define FIELDS(...) ((const struct field[]){__VA_ARGS__, {0}})
#define OBJECT(...)                                                                                \
    {                                                                                              \
        .codec = &codec_object, .inner = FIELDS(__VA_ARGS__)                                       \
    }
#define A_NAME .max = NAME_BYTES_MAX
#define OPTIONAL .optional = true
#define MAY_BE_MISSING OPTIONAL, .writes_zero = true
#define ANY_INT .min = INT32_MIN, .max = INT32_MAX
#define NATURAL .min = 0, .max = INT32_MAX
#define POSITIVE .min = 1, .max = INT32_MAX

/* Reads an object into a zeroed struct. Unknown members are ignored. Strings point into the
 * tree and lists into `memory`. */
bool schema_read(const struct field *table, const cJSON *object, void *target,
                 struct message_memory *memory, struct failure *why);
void schema_write(const struct field *table, const void *source, cJSON *object);

/* One kind of message: an object with a string `type`, and the fields that go with it. */
struct message_table {
    const char *type; /* NULL ends a table */
    const struct field *fields;
};

enum decoding {
    DECODED,
    DECODE_BAD_MESSAGE, /* not a JSON object with a string `type` */
    DECODE_UNKNOWN_TYPE,
    DECODE_BAD_FIELD,
};

/* Parses a line, which a NUL must follow, and reads it into the zeroed `target` by the table whose
 * index it stores in the enum at `type`. Whatever the outcome, the caller frees `memory`. */
enum decoding schema_decode(const struct message_table *forms, const char *line, size_t length,
                            void *type, void *target, struct message_memory *memory,
                            struct failure *why);

cJSON *schema_build(const struct message_table *form, const void *source);

/* Appends the message and a line ending. */
void schema_encode(const struct message_table *form, const void *source, struct buffer *out);

/* Zeroed memory that lives as long as `memory` does. */
void *message_memory_alloc(struct message_memory *memory, size_t count, size_t size);
void message_memory_free(struct message_memory *memory);

#endif
