#include "protocol/wire/board.h"

#include <string.h>

#include "common/limits.h"
#include "protocol/schema/game_codecs.h"
#include "protocol/wire/packing.h"
#include "protocol/wire/rows.h"

/* The parts that are more than one plain member. Their codecs are handed the whole view, and only
 * read: boards are most of what a server writes, so append_part() does without a tree. */

static const struct codec codec_piece;
static const struct codec codec_next;
static const struct codec codec_hold;

enum {
    PART_PIECE,
    PART_NEXT,
    PART_HOLD,
    PART_HOLD_USED,
    LIVE_ONLY_PARTS = (1 << (PART_HOLD_USED + 1)) - 1, /* a summary leaves out those above */
};

#define OWNER struct view

/* A part's place in this table is its bit in `struct changes`. */
static const struct field parts[] = {
    [PART_PIECE] = {.name = "piece", .codec = &codec_piece},
    [PART_NEXT] = {.name = "next", .codec = &codec_next},
    [PART_HOLD] = {.name = "hold", .codec = &codec_hold},
    [PART_HOLD_USED] = {FIELD(hold_used, flag)},
    {FIELD(pending, int), NATURAL},
    {FIELD(score, int), NATURAL},
    {FIELD(lines, int), NATURAL},
    {FIELD(level, int), NATURAL},
    {FIELD(pieces, int), NATURAL},
    {FIELD(attack, int), NATURAL},
    {FIELD(alive, flag)},
    {FIELD(ripe, int), NATURAL},
    {FIELD(knockouts, int), NATURAL},
    {FIELD(place, int), .max = ROOM_PLAYERS_MAX},
    {FIELD(ended, int), NATURAL},
    {FIELD(target, id)},
    {FIELD(target_mode, open_choice), .names = target_mode_names, .fallback = TARGET_CHOSEN},
    {FIELD(garbage_left, int), NATURAL},
    {FIELD(charge, int), NATURAL},
    /* A full board leaves these out while they are zero. */
    {FIELD(help, int), NATURAL, MAY_BE_MISSING},
    {FIELD(team_score, int), NATURAL, MAY_BE_MISSING},
    {FIELD(health, int), NATURAL, MAY_BE_MISSING},
    {FIELD(health_max, int), NATURAL, MAY_BE_MISSING},
    {FIELD(rescuer, int), NATURAL, MAY_BE_MISSING},
    {FIELD(surprise, open_choice), .names = surprise_names, MAY_BE_MISSING},
    {FIELD(resting, flag), MAY_BE_MISSING},
};

#undef OWNER
#define OWNER struct board_heading

static const struct field heading_fields[] = {
    {FIELD(id, int), POSITIVE},
    {FIELD(full, flag), OPTIONAL},
    {FIELD(summary, flag), OPTIONAL},
    {FIELD(name, shown_text), .max = NAME_BYTES_MAX, OPTIONAL},
    {FIELD(team, int), .max = TEAMS_MAX, OPTIONAL},
    {0},
};

struct wire_piece {
    struct shape shape;
    int32_t x, y, ghost;
};

#undef OWNER
#define OWNER struct wire_piece

static const struct field piece_fields[] = {
    {FIELD(shape, shape)},
    {FIELD(x, int), .max = FIELD_WIDTH - 1},
    {FIELD(y, int), .max = FIELD_HEIGHT - 1},
    {FIELD(ghost, int), .max = FIELD_HEIGHT - 1},
    {0},
};

static bool read_piece(struct reading in)
{
    struct view *view = in.place;
    struct wire_piece wire = {0};
    if (cJSON_IsNull(in.item)) {
        return true;
    }
    view->has_piece = true;
    if (cJSON_IsString(in.item)) {
        return (strlen(in.item->valuestring) == PACKED_PIECE_LENGTH &&
                unpack_piece(in.item->valuestring, &view->piece, &view->ghost)) ||
               FAIL(in.why, "is not a packed piece inside the field");
    }
    if (!schema_read(piece_fields, in.item, &wire, in.memory, in.why)) {
        return false;
    }
    view->piece = (struct piece){wire.shape, (int16_t)wire.x, (int16_t)wire.y};
    view->ghost = (int16_t)wire.ghost;
    const struct piece ghost = {wire.shape, view->piece.x, view->ghost};
    return (piece_in_field(view->piece) && piece_in_field(ghost)) ||
           FAIL(in.why, "lies outside the field");
}

static void append_shape(struct buffer *out, const char *opening, struct shape shape)
{
    const char *name = shape_name(shape);
    buffer_append_text(out, opening);
    buffer_append(out, (const char[]){'"', name[0], name[1], '"'}, 4);
}

static void append_piece(const struct view *view, bool packed, struct buffer *out)
{
    if (!view->has_piece) {
        buffer_append_text(out, "null");
        return;
    }
    if (packed) {
        char text[PACKED_PIECE_LENGTH + 2] = {'"', [PACKED_PIECE_LENGTH + 1] = '"'};
        pack_piece(view->piece, view->ghost, text + 1);
        buffer_append(out, text, sizeof text);
        return;
    }
    append_shape(out, "{\"shape\":", view->piece.shape);
    json_append_int(out, ",\"x\":", view->piece.x);
    json_append_int(out, ",\"y\":", view->piece.y);
    json_append_int(out, ",\"ghost\":", view->ghost);
    buffer_append_text(out, "}");
}

static bool read_next(struct reading in)
{
    struct view *view = in.place;
    if (!cJSON_IsArray(in.item) || cJSON_GetArraySize(in.item) > PREVIEWS_MAX) {
        return FAIL(in.why, "must be a list of at most %d shapes", PREVIEWS_MAX);
    }
    const cJSON *shape = NULL;
    cJSON_ArrayForEach (shape, in.item) {
        if (!codec_shape.read(reading_part(in, in.field, shape, &view->next[view->next_count++]))) {
            return false;
        }
    }
    return true;
}

static void append_next(const struct view *view, struct buffer *out)
{
    buffer_append_text(out, "[");
    for (int i = 0; i < view->next_count; i++) {
        append_shape(out, i > 0 ? "," : "", view->next[i]);
    }
    buffer_append_text(out, "]");
}

static bool read_hold(struct reading in)
{
    struct view *view = in.place;
    view->has_hold = !cJSON_IsNull(in.item);
    return !view->has_hold || codec_shape.read(reading_part(in, in.field, in.item, &view->hold));
}

static void append_hold(const struct view *view, struct buffer *out)
{
    if (view->has_hold) {
        append_shape(out, "", view->hold);
    } else {
        buffer_append_text(out, "null");
    }
}

static const struct codec codec_piece = {.read = read_piece};
static const struct codec codec_next = {.read = read_next};
static const struct codec codec_hold = {.read = read_hold};

static size_t plain_size(const struct field *part)
{
    return part->codec == &codec_flag ? sizeof(bool) : sizeof(int32_t);
}

static bool part_differs(int part, const struct view *a, const struct view *b)
{
    switch (part) {
    case PART_PIECE:
        return a->has_piece != b->has_piece ||
               (a->has_piece && (!piece_equal(a->piece, b->piece) || a->ghost != b->ghost));
    case PART_NEXT:
        return a->next_count != b->next_count ||
               memcmp(a->next, b->next, a->next_count * sizeof *a->next) != 0;
    case PART_HOLD:
        return a->has_hold != b->has_hold || (a->has_hold && !shape_equal(a->hold, b->hold));
    default:
        return memcmp((const char *)a + parts[part].offset, (const char *)b + parts[part].offset,
                      plain_size(&parts[part])) != 0;
    }
}

static void copy_part(int part, struct view *to, const struct view *from)
{
    switch (part) {
    case PART_PIECE:
        to->has_piece = from->has_piece;
        to->piece = from->piece;
        to->ghost = from->ghost;
        break;
    case PART_NEXT:
        to->next_count = from->next_count;
        memcpy(to->next, from->next, sizeof to->next);
        break;
    case PART_HOLD:
        to->has_hold = from->has_hold;
        to->hold = from->hold;
        break;
    default:
        memcpy((char *)to + parts[part].offset, (const char *)from + parts[part].offset,
               plain_size(&parts[part]));
    }
}

struct changes board_diff(const struct view *before, const struct view *after)
{
    struct changes changes = {0};
    if (memcmp(before->cells, after->cells, sizeof before->cells) != 0) {
        for (int y = 0; y < FIELD_HEIGHT; y++) {
            const bool differs = memcmp(before->cells[y], after->cells[y], FIELD_WIDTH) != 0;
            changes.rows |= (uint64_t)differs << y;
        }
    }
    for (int part = 0; part < COUNT_OF(parts); part++) {
        changes.parts |= (uint32_t)part_differs(part, before, after) << part;
    }
    return changes;
}

struct changes changes_in_summary(struct changes changes)
{
    changes.parts &= ~(uint32_t)LIVE_ONLY_PARTS;
    return changes;
}

void board_apply(const struct board_patch *patch, struct view *view)
{
    if (patch->heading.full) {
        view_clear(view);
    }
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        if (patch->changes.rows >> y & 1) {
            memcpy(view->cells[y], patch->values.cells[y], FIELD_WIDTH);
        }
    }
    for (int part = 0; part < COUNT_OF(parts); part++) {
        if (patch->changes.parts >> part & 1) {
            copy_part(part, view, &patch->values);
        }
    }
}

static void append_part(int part, const struct view *view, bool packed, struct buffer *out)
{
    const struct field *field = &parts[part];
    const void *member = (const char *)view + field->offset;
    buffer_append_text(out, ",\"");
    buffer_append_text(out, field->name);
    buffer_append_text(out, "\":");
    if (part == PART_PIECE) {
        append_piece(view, packed, out);
    } else if (part == PART_NEXT) {
        append_next(view, out);
    } else if (part == PART_HOLD) {
        append_hold(view, out);
    } else if (field->codec == &codec_int) {
        json_append_int(out, "", *(const int32_t *)member);
    } else if (field->codec == &codec_flag) {
        buffer_append_text(out, *(const bool *)member ? "true" : "false");
    } else {
        json_print_and_delete(field->codec->write(field, member), out);
    }
}

/* Appends the parts, and closes the board's object. */
static void append_parts(const struct view *view, uint32_t which, bool packed, struct buffer *out)
{
    for (int part = 0; which >> part && part < COUNT_OF(parts); part++) {
        if (which >> part & 1) {
            append_part(part, view, packed, out);
        }
    }
    buffer_append_text(out, "}");
}

static void append_full(const struct board_heading *heading, const struct view *view,
                        struct buffer *out)
{
    struct view blank;
    view_clear(&blank);
    struct view shown = *view;
    for (int part = 0; heading->summary && part <= PART_HOLD_USED; part++) {
        copy_part(part, &shown, &blank);
    }
    cJSON *object = cJSON_CreateObject();
    schema_write(heading_fields, heading, object);
    json_print_and_delete(object, out);
    buffer_truncate(out, out->length - 1); /* reopens the object */
    struct changes changes = board_diff(&blank, view);
    for (int part = 0; part < COUNT_OF(parts); part++) {
        changes.parts |= (uint32_t)!parts[part].optional << part;
    }
    rows_append(view, changes.rows, out);
    append_parts(&shown, changes.parts, false, out);
}

void board_encode(const struct board_heading *heading, const struct view *view,
                  struct changes changes, struct buffer *out)
{
    if (heading->full) {
        append_full(heading, view, out);
        return;
    }
    json_append_int(out, "{\"id\":", heading->id);
    if (changes.rows && heading->packed) {
        rows_append_packed(view, changes.rows, out);
    } else if (changes.rows) {
        rows_append(view, changes.rows, out);
    }
    append_parts(view, (heading->summary ? changes_in_summary(changes) : changes).parts,
                 heading->packed, out);
}

static bool read_board(struct reading in)
{
    struct board_patch *patch = in.place;
    const cJSON *rows = json_member(in.item, "rows");
    if (!schema_read(heading_fields, in.item, &patch->heading, in.memory, in.why) ||
        (rows && !rows_read(rows, &patch->values, &patch->changes.rows, in.why))) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(parts); i++) {
        const struct field *part = &parts[i];
        const cJSON *value = json_member(in.item, part->name);
        void *member = (char *)&patch->values + part->offset;
        if (value && !part->codec->read(reading_part(in, part, value, member))) {
            return FAIL_IN(in.why, "%s: ", part->name);
        }
        if (value) {
            patch->changes.parts |= 1U << i;
        }
    }
    return true;
}

static cJSON *write_board(const struct field *field, const void *place)
{
    (void)field;
    const struct board_patch *patch = place;
    struct buffer json = {0};
    board_encode(&patch->heading, &patch->values, patch->changes, &json);
    return json_from_buffer(&json);
}

const struct field board_item = {.codec = &(const struct codec){read_board, write_board}};
