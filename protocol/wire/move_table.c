#include "protocol/wire/move_table.h"

#include <string.h>

#include "protocol/wire/packing.h"

/* A pose is written as a packed piece, and then one character for each action. */
enum {
    POSE_LENGTH = PACKED_PIECE_LENGTH + MOVES_ACTIONS,
    QUOTED_LENGTH = POSE_LENGTH + 3, /* with its quotes and a comma */
};

_Static_assert((int)PACKED_NUMBERS == MOVES_POSES_MAX, "each pose's index is one character");

static bool read_pose(const char *text, const struct moves *moves, struct pose *pose,
                      struct failure *why)
{
    struct piece *piece = &pose->piece;
    if (!text || strlen(text) != POSE_LENGTH || !unpack_shape(text, &piece->shape)) {
        return FAIL(why, "must be a shape and %d more characters", POSE_LENGTH - 2);
    }
    if (!unpack_piece(text, piece, &pose->ghost)) {
        return FAIL(why, "lies outside the field");
    }
    if (piece->y - moves->depth < pose->ghost) {
        return FAIL(why, "would sink below its ghost");
    }
    for (int action = 0; action < MOVES_ACTIONS; action++) {
        const char digit = text[PACKED_PIECE_LENGTH + action];
        pose->next[action] = (int16_t)unpack_number(digit, moves->count);
        if (pose->next[action] == NO_POSE && digit != PACKED_NOTHING) {
            return FAIL(why, "%s leads to a pose that is not in the table", action_names[action]);
        }
    }
    return true;
}

static void format_pose(const struct pose *pose, char text[POSE_LENGTH])
{
    pack_piece(pose->piece, pose->ghost, text);
    for (int action = 0; action < MOVES_ACTIONS; action++) {
        const int next = pose->next[action];
        text[PACKED_PIECE_LENGTH + action] =
            (char)(next == NO_POSE ? PACKED_NOTHING : pack_number(next));
    }
}

static bool read_landings(const cJSON *item, struct moves *moves, struct failure *why)
{
    const char *text = cJSON_GetStringValue(item);
    uint8_t landings[MOVES_POSES_MAX];
    if (!text || strlen(text) != (size_t)moves->count ||
        !unpack_numbers(text, moves->count, moves->count, landings)) {
        return FAIL(why, "landings: must be one for each pose");
    }
    for (int i = 0; i < moves->count; i++) {
        moves->poses[i].landing = landings[i];
        moves->landing_count = max_int(moves->landing_count, landings[i] + 1);
    }
    return true;
}

static bool read_moves(struct reading in)
{
    struct moves *moves = message_memory_alloc(in.memory, 1, sizeof *moves);
    const cJSON *poses = json_member(in.item, "poses");
    *(const struct moves **)in.place = moves;
    moves->count = cJSON_GetArraySize(poses);
    if (!cJSON_IsArray(poses) || moves->count > MOVES_POSES_MAX) {
        return FAIL(in.why, "poses: must be a list of at most %d", MOVES_POSES_MAX);
    }
    if (!json_read_int(json_member(in.item, "depth"), 0, FIELD_HEIGHT - 1, &moves->depth)) {
        return FAIL(in.why, "depth: must be a whole number from 0 to %d", FIELD_HEIGHT - 1);
    }
    int index = 0;
    for (const cJSON *pose = poses->child; pose; pose = pose->next, index++) {
        if (!read_pose(cJSON_GetStringValue(pose), moves, &moves->poses[index], in.why)) {
            return FAIL_IN(in.why, "pose %d: ", index);
        }
    }
    const cJSON *landings = json_member(in.item, "landings");
    return !landings || read_landings(landings, moves, in.why);
}

static cJSON *write_moves(const struct field *field, const void *place)
{
    (void)field;
    const struct moves *moves = *(const struct moves *const *)place;
    if (!moves) {
        return NULL;
    }
    struct buffer json = {0};
    buffer_reserve(&json, (size_t)(moves->count + 3) * (QUOTED_LENGTH + 1));
    char landings[MOVES_POSES_MAX];
    json_append_int(&json, "{\"depth\":", moves->depth);
    buffer_append_text(&json, ",\"poses\":[");
    for (int i = 0; i < moves->count; i++) {
        char text[QUOTED_LENGTH] = {'"', [POSE_LENGTH + 1] = '"', ','};
        format_pose(&moves->poses[i], text + 1);
        buffer_append(&json, text, i + 1 < moves->count ? sizeof text : sizeof text - 1);
        landings[i] = pack_number(moves->poses[i].landing);
    }
    buffer_append_text(&json, "],\"landings\":\"");
    buffer_append(&json, landings, (size_t)moves->count);
    buffer_append_text(&json, "\"}");
    return json_from_buffer(&json);
}

const struct codec codec_moves = {read_moves, write_moves};
