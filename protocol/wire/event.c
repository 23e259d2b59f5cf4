#include "protocol/wire/event.h"

#include "common/shape.h"

#define OWNER struct event

// clang-format off
static const struct field kind_fields[] = {
    {FIELD_NAMED("event", type, open_choice), .names = event_type_names,
     .fallback = EVENT_TYPE_COUNT},
    {0}};

static const struct field *const fields_by_type[EVENT_TYPE_COUNT + 1] = {
    [EVENT_CLEAR] = FIELDS(
        {FIELD(id, int), POSITIVE},
        {FIELD_NAMED("lines", rows, int), .max = SHAPE_CELLS},
        {FIELD(spin, open_choice), .names = spin_names, .fallback = SPIN_NONE},
        {FIELD(b2b, flag)},
        {FIELD(combo, int), NATURAL},
        {FIELD(all_clear, flag)},
        {FIELD(b2b_count, int), NATURAL, OPTIONAL},
        {FIELD(cleared, int), NATURAL, OPTIONAL},
        {FIELD(piece, open_choice), .names = spun_names, OPTIONAL}),
    [EVENT_ATTACK] = FIELDS(
        {FIELD_NAMED("from", id, int), POSITIVE},
        {FIELD_NAMED("to", other, int), POSITIVE},
        {FIELD(rows, int), NATURAL}),
    [EVENT_GARBAGE] = FIELDS(
        {FIELD(id, int), POSITIVE},
        {FIELD(rows, int), .max = FIELD_HEIGHT}),
    [EVENT_OUT] = FIELDS(
        {FIELD(id, int), POSITIVE},
        {FIELD_NAMED("by", other, id)},
        {FIELD(forfeit, flag), OPTIONAL}),
    [EVENT_WIPE] = FIELDS(
        {FIELD(id, int), POSITIVE},
        {FIELD_NAMED("by", other, int), POSITIVE, OPTIONAL}),
};
// clang-format on

static bool read_event(struct reading in)
{
    struct event *event = in.place;
    return schema_read(kind_fields, in.item, event, in.memory, in.why) &&
           schema_read(fields_by_type[event->type], in.item, event, in.memory, in.why);
}

static cJSON *write_event(const struct field *field, const void *place)
{
    (void)field;
    const struct event *event = place;
    cJSON *object = cJSON_CreateObject();
    schema_write(kind_fields, event, object);
    schema_write(fields_by_type[event->type], event, object);
    return object;
}

const struct field event_item = {.codec = &(const struct codec){read_event, write_event}};

void event_encode(const struct event *event, struct buffer *out)
{
    json_print_and_delete(write_event(NULL, event), out);
}
