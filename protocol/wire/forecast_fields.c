#include "protocol/wire/forecast_fields.h"

#include <string.h>

#include "protocol/wire/move_table.h"
#include "protocol/wire/packing.h"

/* An arrival is its shape, its depth and its floors; and then, after a space each, the floors that
 * follow each landing. Those give only the run that differs, after the index at which it starts. */
enum {
    AT_DEPTH = 2,
    AT_FLOORS,
    ARRIVAL_BYTES_MAX = (MOVES_POSES_MAX + 1) * (AT_FLOORS + FLOORS_MAX),
};

/* Returns what follows the word, or NULL. */
static const char *read_run(const char *text, int start, int limit, struct floors *floors)
{
    const int length = (int)strcspn(text, " ");
    const bool fits = start >= 0 && start + length <= limit &&
                      unpack_numbers(text, length, FIELD_HEIGHT, floors->rows + start);
    floors->count = max_int(floors->count, start + length);
    return fits ? text + length : NULL;
}

static const char *read_after(const char *text, const struct floors *before, struct floors *after)
{
    if (text[0] == PACKED_NOTHING) {
        return text + 1;
    }
    const int start = unpack_number(text[0], before->count);
    *after = *before;
    return start < 0 ? NULL : read_run(text + 1, start, before->count, after);
}

static bool read_arrival(struct reading in)
{
    struct arrival *arrival = in.place;
    const char *text = cJSON_GetStringValue(in.item);
    if (!text || strlen(text) <= AT_FLOORS || !unpack_shape(text, &arrival->shape)) {
        return FAIL(in.why, "must be a shape, a depth and floors");
    }
    arrival->depth = unpack_number(text[AT_DEPTH], FIELD_HEIGHT);
    text = read_run(text + AT_FLOORS, 0, FLOORS_MAX, &arrival->floors);
    while (text && *text == ' ' && arrival->after_count < MOVES_POSES_MAX) {
        text = read_after(text + 1, &arrival->floors, &arrival->after[arrival->after_count++]);
    }
    return (text && !*text && arrival->depth >= 0) || FAIL(in.why, "lies outside the field");
}

static char *write_after(const struct floors *before, const struct floors *after, char *text)
{
    *text++ = ' ';
    if (after->count == 0) {
        *text++ = PACKED_NOTHING;
        return text;
    }
    int start = 0;
    int end = after->count;
    while (end > 0 && after->rows[end - 1] == before->rows[end - 1]) {
        end--;
    }
    while (start < end && after->rows[start] == before->rows[start]) {
        start++;
    }
    *text++ = pack_number(start);
    return pack_numbers(after->rows + start, end - start, text);
}

static cJSON *write_arrival(const struct field *field, const void *place)
{
    (void)field;
    const struct arrival *arrival = place;
    if (arrival->floors.count == 0) {
        return NULL;
    }
    char text[ARRIVAL_BYTES_MAX];
    memcpy(text, shape_name(arrival->shape), AT_DEPTH);
    text[AT_DEPTH] = pack_number(arrival->depth);
    char *end = pack_numbers(arrival->floors.rows, arrival->floors.count, text + AT_FLOORS);
    for (int i = 0; i < arrival->after_count; i++) {
        end = write_after(&arrival->floors, &arrival->after[i], end);
    }
    return json_plain_text(text, (size_t)(end - text));
}

static bool read_clears(struct reading in)
{
    struct forecast *forecast = in.place;
    const char *text = cJSON_GetStringValue(in.item);
    forecast->clear_count = text ? (int)strlen(text) : 0;
    return (text && forecast->clear_count <= MOVES_POSES_MAX &&
            unpack_numbers(text, forecast->clear_count, 1 << SHAPE_CELLS, forecast->clears)) ||
           FAIL(in.why, "must be up to %d sets of rows", MOVES_POSES_MAX);
}

static cJSON *write_clears(const struct field *field, const void *place)
{
    (void)field;
    const struct forecast *forecast = place;
    char text[MOVES_POSES_MAX];
    pack_numbers(forecast->clears, forecast->clear_count, text);
    return json_plain_text(text, (size_t)forecast->clear_count);
}

static const struct codec codec_arrival = {read_arrival, write_arrival};
static const struct codec codec_clears = {read_clears, write_clears};
static const struct field table_item = {.codec = &codec_moves};

#define OWNER struct forecast

static const struct field forecast_fields[] = {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    {ARRAY(tables, table_count, &table_item), OPTIONAL},
    {.name = "clears", .codec = &codec_clears},
    {FIELD_NAMED("own", arrivals[ARRIVAL_OWN], arrival), OPTIONAL},
    {FIELD_NAMED("hold", arrivals[ARRIVAL_HOLD], arrival), OPTIONAL},
    {FIELD_NAMED("next", arrivals[ARRIVAL_NEXT], arrival), OPTIONAL},
    {FIELD_NAMED("next_hold", arrivals[ARRIVAL_NEXT_HOLD], arrival), OPTIONAL},
    {0},
};

static const struct field whole = {.codec = &codec_object, .inner = forecast_fields};

static bool read_forecast(struct reading in)
{
    struct forecast *forecast = message_memory_alloc(in.memory, 1, sizeof *forecast);
    *(const struct forecast **)in.place = forecast;
    return codec_object.read(reading_part(in, &whole, in.item, forecast));
}

static cJSON *write_forecast(const struct field *field, const void *place)
{
    (void)field;
    const struct forecast *forecast = *(const struct forecast *const *)place;
    return forecast ? codec_object.write(&whole, forecast) : NULL;
}

const struct codec codec_forecast = {read_forecast, write_forecast};
