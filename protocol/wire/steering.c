#include "protocol/wire/steering.h"

#include "protocol/schema/game_codecs.h"
#include "protocol/wire/forecast_fields.h"
#include "protocol/wire/move_table.h"

#define OWNER struct steering

const struct field steering_fields[] = {
    {FIELD(moves, moves), OPTIONAL},
    {FIELD(forecast, forecast), OPTIONAL},
    {FIELD(confirm, flag), OPTIONAL},
    {FIELD(locked, flag), OPTIONAL},
    {FIELD(discarded, int), NATURAL, OPTIONAL},
    {IN(figures, keys, int), NATURAL, OPTIONAL},
    {IN(figures, finesse_faults, int), NATURAL, OPTIONAL},
    {ARRAY_NAMED("splits", figures.splits, figures.split_count, &tick_item), OPTIONAL},
    {0},
};

void steering_encode(const struct steering *steering, struct buffer *out)
{
    cJSON *object = cJSON_CreateObject();
    schema_write(steering_fields, steering, object);
    json_print_and_delete(object, out);
}
