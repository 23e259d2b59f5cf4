#include "protocol/tbp/tbp.h"

#include <math.h>
#include <string.h>

enum {
    COORDINATE_MAX = 1000 /* far outside the field, and far from overflow */
};

const char *const tbp_orientation_names[] = {"north", "east", "south", "west", NULL};

#define OWNER struct tbp_move

/* The location's offsets are from the move, at whose start it stands. */
static const struct field location_fields[] = {
    {FIELD_NAMED("type", location.kind, choice), .names = kind_names},
    {FIELD_NAMED("orientation", location.turn, choice), .names = tbp_orientation_names},
    {IN(location, x, int), .min = -COORDINATE_MAX, .max = COORDINATE_MAX},
    {IN(location, y, int), .min = -COORDINATE_MAX, .max = COORDINATE_MAX},
    {0},
};

static const struct field move_fields[] = {
    {FIELD(location, object), .inner = location_fields},
    {FIELD(spin, choice), .names = spin_names, OPTIONAL},
    {0},
};

static const struct field move_item = {.codec = &codec_object, .inner = move_fields};

#undef OWNER
#define OWNER struct tbp_message

static const struct message_table forms[] = {
    [TBP_INFO] = {"info", NULL},
    [TBP_READY] = {"ready", NULL},
    [TBP_ERROR] = {"error", FIELDS({FIELD(reason, text), .max = TBP_LINE_MAX, OPTIONAL})},
    [TBP_SUGGESTION] = {"suggestion",
                        FIELDS({LIST("moves", moves, move_count, &move_item, TBP_MOVES_MAX)})},
    {0},
};

enum decoding tbp_decode(const char *line, size_t length, struct tbp_message *message,
                         struct failure *why)
{
    memset(message, 0, sizeof *message);
    const enum decoding outcome =
        schema_decode(forms, line, length, &message->type, message, &message->memory, why);
    message->name = cJSON_GetStringValue(json_member(message->memory.tree, "name"));
    message->version = cJSON_GetStringValue(json_member(message->memory.tree, "version"));
    return outcome;
}

void tbp_free(struct tbp_message *message)
{
    message_memory_free(&message->memory);
}

static cJSON *begin(const char *type)
{
    return schema_build(&(struct message_table){.type = type}, NULL);
}

static void finish(cJSON *message, struct buffer *out)
{
    json_print_and_delete(message, out);
    buffer_append_text(out, "\n");
}

static cJSON *kind_item(int kind)
{
    return cJSON_CreateStringReference(kind_names[kind]);
}

void tbp_encode_bare(const char *type, struct buffer *out)
{
    finish(begin(type), out);
}

void tbp_encode_rules(struct buffer *out)
{
    cJSON *message = begin("rules");
    json_add(message, "randomizer", cJSON_CreateStringReference("seven_bag"));
    finish(message, out);
}

static cJSON *cell_item(char cell)
{
    const int kind = kind_from_letter(cell);
    if (kind >= 0) {
        return kind_item(kind);
    }
    return cell == CELL_EMPTY ? cJSON_CreateNull() : cJSON_CreateStringReference("G");
}

static cJSON *board_rows(const struct tbp_position *position)
{
    cJSON *rows = cJSON_CreateArray();
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        cJSON *row = cJSON_CreateArray();
        for (int x = 0; x < FIELD_WIDTH; x++) {
            cJSON_AddItemToArray(row, y < position->row_count ? cell_item(position->rows[y][x])
                                                              : cJSON_CreateNull());
        }
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

static cJSON *randomizer_state(uint32_t bag)
{
    cJSON *kinds = cJSON_CreateArray();
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (bag >> kind & 1) {
            cJSON_AddItemToArray(kinds, kind_item(kind));
        }
    }
    cJSON *state = begin("seven_bag");
    json_add(state, "bag_state", kinds);
    return state;
}

static void add_conditions(cJSON *message, const struct tbp_conditions *conditions)
{
    cJSON *delays = cJSON_CreateArray();
    for (int row = 0; row < conditions->pending; row++) {
        cJSON_AddItemToArray(delays, json_int(conditions->ripe_in[row] * 1000 / TICKS_PER_SECOND));
    }
    json_add(message, "pending_garbage", json_int(conditions->pending));
    json_add(message, "garbage_ripe_in", delays);
    json_add(message, "gravity", cJSON_CreateNumber(round(conditions->gravity * 1000) / 1000));
    json_add(message, "solid_rows", json_int(conditions->solid_rows));
}

void tbp_encode_start(const struct tbp_position *position, struct buffer *out)
{
    const struct tbp_queue *queue = &position->queue;
    cJSON *kinds = cJSON_CreateArray();
    for (int i = 0; i < queue->count; i++) {
        cJSON_AddItemToArray(kinds, kind_item((int)queue->kinds[i]));
    }
    cJSON *message = begin("start");
    json_add(message, "hold",
             queue->hold.given ? kind_item(queue->hold.value) : cJSON_CreateNull());
    json_add(message, "queue", kinds);
    json_add(message, "combo", json_int(position->combo));
    json_add(message, "back_to_back", cJSON_CreateBool(position->back_to_back));
    json_add(message, "board", board_rows(position));
    json_add(message, "randomizer", randomizer_state(position->bag));
    add_conditions(message, &position->conditions);
    finish(message, out);
}

void tbp_encode_suggest(const struct tbp_conditions *conditions, struct buffer *out)
{
    cJSON *message = begin("suggest");
    add_conditions(message, conditions);
    finish(message, out);
}

void tbp_encode_play(const struct tbp_move *move, struct buffer *out)
{
    cJSON *message = begin("play");
    json_add(message, "move", codec_object.write(&move_item, move));
    finish(message, out);
}

void tbp_encode_new_piece(enum kind kind, struct buffer *out)
{
    cJSON *message = begin("new_piece");
    json_add(message, "piece", kind_item((int)kind));
    finish(message, out);
}
