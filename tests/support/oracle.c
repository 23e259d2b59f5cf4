#include "tests/support/oracle.h"

#include <cJSON.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

struct oracle_board {
    int32_t id;
    char rows[FIELD_HEIGHT][FIELD_WIDTH];
    cJSON *fields; /* the newest value of everything but the rows */
};

static cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static struct oracle_board *find_board(const struct oracle *oracle, int32_t id)
{
    for (int i = 0; i < oracle->board_count; i++) {
        if (oracle->boards[i].id == id) {
            return &oracle->boards[i];
        }
    }
    return NULL;
}

/* Adds the board, or forgets what it showed. */
static void start_board(struct oracle *oracle, int32_t id)
{
    struct oracle_board *board = find_board(oracle, id);
    if (board) {
        cJSON_Delete(board->fields);
    } else {
        board = realloc(oracle->boards, (size_t)(oracle->board_count + 1) * sizeof *board);
        if (!board) {
            abort();
        }
        oracle->boards = board;
        board += oracle->board_count++;
    }
    *board = (struct oracle_board){.id = id, .fields = cJSON_CreateObject()};
    memset(board->rows, '.', sizeof board->rows);
}

static int digit_value(char digit)
{
    if (isdigit(digit) || isalpha(digit)) {
        return (int)strtol((char[]){digit, '\0'}, NULL, 36) + (isupper(digit) ? 26 : 0);
    }
    ck_assert_msg(digit == '-' || digit == '_', "%c is not a digit", digit);
    return digit == '-' ? 62 : 63;
}

static void take_packed_rows(struct oracle_board *board, const char *text)
{
    for (; *text; text += 7) {
        long long number = 0;
        char decimal[24];
        for (int i = 1; i < 7; i++) {
            number = number << 6 | digit_value(text[i]);
        }
        snprintf(decimal, sizeof decimal, "%010lld", number);
        for (int x = 0; x < FIELD_WIDTH; x++) {
            board->rows[digit_value(text[0])][x] = ".IOTJLSZG#"[decimal[x] - '0'];
        }
    }
}

static void spell_out_piece(cJSON *sent)
{
    const char *text = cJSON_GetStringValue(member(sent, "piece"));
    if (text) {
        cJSON *piece = cJSON_CreateObject();
        cJSON_AddStringToObject(piece, "shape", (char[]){text[0], text[1], '\0'});
        cJSON_AddNumberToObject(piece, "x", digit_value(text[2]));
        cJSON_AddNumberToObject(piece, "y", digit_value(text[3]));
        cJSON_AddNumberToObject(piece, "ghost", digit_value(text[4]));
        cJSON_ReplaceItemInObjectCaseSensitive(sent, "piece", piece);
    }
}

static void take_rows(struct oracle_board *board, const cJSON *rows)
{
    if (cJSON_IsString(rows)) {
        take_packed_rows(board, rows->valuestring);
    }
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, rows) {
        const double y = cJSON_GetNumberValue(cJSON_GetArrayItem(row, 0));
        const char *cells = cJSON_GetStringValue(cJSON_GetArrayItem(row, 1));
        if (y >= 0 && y < FIELD_HEIGHT && cells && strlen(cells) == FIELD_WIDTH) {
            memcpy(board->rows[(int)y], cells, FIELD_WIDTH);
        } else {
            ck_abort_msg("board %d has a row that is not [y, ten cells]", board->id);
        }
    }
}

/* Moves the fields out of `sent`. */
static void take_board(struct oracle *oracle, cJSON *sent)
{
    const int32_t id = (int32_t)cJSON_GetNumberValue(member(sent, "id"));
    if (cJSON_IsTrue(member(sent, "full"))) {
        start_board(oracle, id);
    }
    struct oracle_board *board = find_board(oracle, id);
    if (!board) {
        ck_abort_msg("board %d came as a diff before it came in full", id);
        return;
    }
    spell_out_piece(sent);
    take_rows(board, member(sent, "rows"));
    cJSON_DeleteItemFromObjectCaseSensitive(sent, "rows");
    while (sent->child) {
        cJSON *field = cJSON_DetachItemViaPointer(sent, sent->child);
        cJSON_DeleteItemFromObjectCaseSensitive(board->fields, field->string);
        cJSON_AddItemToArray(board->fields, field); /* it keeps its name */
    }
}

void oracle_take_frame(struct oracle *oracle, const char *line, size_t length)
{
    cJSON *frame = cJSON_ParseWithLength(line, length);
    if (!cJSON_IsArray(member(frame, "boards"))) {
        ck_abort_msg("not a frame: %.*s", (int)length, line);
    }
    cJSON *board = NULL;
    cJSON_ArrayForEach (board, member(frame, "boards")) {
        take_board(oracle, board);
    }
    cJSON_Delete(frame);
}

void oracle_clear(struct oracle *oracle)
{
    for (int i = 0; i < oracle->board_count; i++) {
        cJSON_Delete(oracle->boards[i].fields);
    }
    free(oracle->boards);
    *oracle = (struct oracle){0};
}

static cJSON *describe_shape(struct shape shape)
{
    static const char letters[] = {[KIND_I] = 'I', [KIND_O] = 'O', [KIND_T] = 'T', [KIND_J] = 'J',
                                   [KIND_L] = 'L', [KIND_S] = 'S', [KIND_Z] = 'Z'};
    const char name[] = {letters[shape.kind], (char)('0' + shape.turn), '\0'};
    return cJSON_CreateString(name);
}

static cJSON *describe_piece(const struct view *view)
{
    cJSON *piece = cJSON_CreateObject();
    cJSON_AddItemToObject(piece, "shape", describe_shape(view->piece.shape));
    cJSON_AddNumberToObject(piece, "x", view->piece.x);
    cJSON_AddNumberToObject(piece, "y", view->piece.y);
    cJSON_AddNumberToObject(piece, "ghost", view->ghost);
    return piece;
}

/* What a summary leaves out. */
static void describe_shapes(const struct view *view, cJSON *fields)
{
    cJSON_AddItemToObject(fields, "piece",
                          view->has_piece ? describe_piece(view) : cJSON_CreateNull());
    cJSON *next = cJSON_AddArrayToObject(fields, "next");
    for (int i = 0; i < view->next_count; i++) {
        cJSON_AddItemToArray(next, describe_shape(view->next[i]));
    }
    cJSON_AddItemToObject(fields, "hold",
                          view->has_hold ? describe_shape(view->hold) : cJSON_CreateNull());
    cJSON_AddBoolToObject(fields, "hold_used", view->hold_used);
}

/* Every field but the rows, as the protocol has them for this view. */
static cJSON *describe(const struct view *view, bool summary)
{
    static const char *const target_modes[] = {
        [TARGET_RANDOM] = "random",   [TARGET_ATTACKERS] = "attackers", [TARGET_LEADER] = "leader",
        [TARGET_WEAKEST] = "weakest", [TARGET_CHOSEN] = "chosen",
    };
    static const struct view nothing_in_play;
    cJSON *fields = cJSON_CreateObject();
    describe_shapes(summary ? &nothing_in_play : view, fields);
    cJSON_AddNumberToObject(fields, "pending", view->pending);
    cJSON_AddNumberToObject(fields, "ripe", view->ripe);
    cJSON_AddNumberToObject(fields, "score", view->score);
    cJSON_AddNumberToObject(fields, "lines", view->lines);
    cJSON_AddNumberToObject(fields, "level", view->level);
    cJSON_AddNumberToObject(fields, "pieces", view->pieces);
    cJSON_AddNumberToObject(fields, "attack", view->attack);
    cJSON_AddNumberToObject(fields, "knockouts", view->knockouts);
    cJSON_AddBoolToObject(fields, "alive", view->alive);
    cJSON_AddNumberToObject(fields, "place", view->place);
    cJSON_AddNumberToObject(fields, "ended", view->ended);
    cJSON_AddItemToObject(fields, "target",
                          view->target ? cJSON_CreateNumber(view->target) : cJSON_CreateNull());
    cJSON_AddStringToObject(fields, "target_mode", target_modes[view->target_mode]);
    return fields;
}

static char difference[512];

static bool rows_differ(const struct oracle_board *board, const struct view *view)
{
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        if (memcmp(board->rows[y], view->cells[y], FIELD_WIDTH) != 0) {
            snprintf(difference, sizeof difference, "board %d: row %d is %.10s, not %.10s",
                     board->id, y, board->rows[y], view->cells[y]);
            return true;
        }
    }
    return false;
}

static bool field_differs(const struct oracle_board *board, const cJSON *expected)
{
    const cJSON *sent = member(board->fields, expected->string);
    if (cJSON_Compare(sent, expected, true)) {
        return false;
    }
    char *sent_text = cJSON_PrintUnformatted(sent);
    char *expected_text = cJSON_PrintUnformatted(expected);
    snprintf(difference, sizeof difference, "board %d: %s is %s, not %s", board->id,
             expected->string, sent_text ? sent_text : "missing", expected_text);
    cJSON_free(sent_text);
    cJSON_free(expected_text);
    return true;
}

const char *oracle_difference(const struct oracle *oracle, int32_t id, const struct view *view)
{
    const struct oracle_board *board = find_board(oracle, id);
    if (!board) {
        snprintf(difference, sizeof difference, "board %d was never sent", id);
        return difference;
    }
    bool differs = rows_differ(board, view);
    cJSON *expected = describe(view, cJSON_IsTrue(member(board->fields, "summary")));
    for (const cJSON *field = expected->child; field && !differs; field = field->next) {
        differs = field_differs(board, field);
    }
    cJSON_Delete(expected);
    return differs ? difference : NULL;
}
