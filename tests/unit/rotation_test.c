#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    CASE_ROWS = 10
};

static void assert_kick_and_spin(struct engine *engine, int kick, const char *spin)
{
    const struct physics physics = engine_physics(engine);
    ck_assert_int_eq(engine->falling.kick, kick);
    ck_assert_str_eq(spin_names[falling_spin(&physics, engine->falling.piece, kick)], spin);
}

static int take_number(char **text)
{
    return (int)strtol(*text, text, 10);
}

/* The format is at the top of tests/data/rotations.txt. */
static void check_recorded_case(char *line)
{
    char *rest = line + 1;
    const char start[] = {line[0], (char)('0' + take_number(&rest)), '\0'};
    const int x = take_number(&rest);
    const int y = take_number(&rest);
    const enum action turn = take_number(&rest) == 1 ? ACTION_CW : ACTION_CCW;
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    for (int row = 0; row < CASE_ROWS; row++) {
        const int cells = take_number(&rest);
        for (int column = 0; column < FIELD_WIDTH; column++) {
            engine.board.grid.columns[column] |= (uint64_t)(cells >> column & 1) << row;
        }
    }
    rig_put(&engine, start, x, y);

    rest += strlen(" => ");
    ck_assert_msg(rig_try(&engine, turn) == (strcmp(rest, "fail") != 0), "%s", line);
    if (strcmp(rest, "fail") == 0) {
        assert_piece(&engine, start, x, y);
        return;
    }
    const char end[] = {line[0], (char)('0' + take_number(&rest)), '\0'};
    const int end_x = take_number(&rest);
    assert_piece(&engine, end, end_x, take_number(&rest));
    const int kick = take_number(&rest);
    assert_kick_and_spin(&engine, kick, rest + 1);
}

TEST(every_recorded_rotation_agrees)
{
    FILE *file = fopen("tests/data/rotations.txt", "r");
    ck_assert_ptr_nonnull(file);
    int cases = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] != '#') {
            check_recorded_case(line);
            cases++;
        }
    }
    fclose(file);
    ck_assert_int_eq(cases, 1000);
}

static const char *text_of(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
}

static int number_of(const cJSON *object, const char *name)
{
    return (int)cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static void check_named_case(const cJSON *named)
{
    char drawing[FIELD_HEIGHT * FIELD_WIDTH + 1] = "";
    const cJSON *rows = cJSON_GetObjectItem(named, "rows_top_first");
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, rows) {
        strncat(drawing, cJSON_GetStringValue(row), FIELD_WIDTH);
    }
    const cJSON *start = cJSON_GetObjectItem(named, "start");
    const cJSON *end = cJSON_GetObjectItem(named, "end");
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_draw(&engine, drawing);
    rig_put(&engine, text_of(start, "shape"), number_of(start, "x"), number_of(start, "y"));

    rig_play(&engine, text_of(named, "action"));
    assert_piece(&engine, text_of(end, "shape"), number_of(end, "x"), number_of(end, "y"));
    assert_kick_and_spin(&engine, number_of(named, "kick"), text_of(named, "spin"));
    const struct clear clear = rig_play(&engine, "drop").clear;
    ck_assert_int_eq(clear.lines, number_of(named, "lines"));
    ck_assert_str_eq(spin_names[clear.spin], text_of(named, "spin"));
}

TEST(every_named_kick_agrees)
{
    char text[8192] = "";
    FILE *file = fopen("tests/data/named-kicks.json", "r");
    ck_assert(file && fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    cJSON *cases = cJSON_Parse(text);
    ck_assert_int_eq(cJSON_GetArraySize(cases), 12);
    const cJSON *named = NULL;
    cJSON_ArrayForEach (named, cases) {
        check_named_case(named);
    }
    cJSON_Delete(cases);
}

TEST_EACH(flip_in_the_open_equals_two_clockwise_turns, KIND_COUNT *SHAPE_TURNS)
{
    const struct shape shape = {index / SHAPE_TURNS, index % SHAPE_TURNS};
    struct engine flipped = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_put(&flipped, shape_name(shape), 4, 10);
    struct engine turned = flipped;
    rig_play(&flipped, "flip");
    rig_play(&turned, "cw cw");
    ck_assert(piece_equal(flipped.falling.piece, turned.falling.piece));
}

TEST(flip_has_one_kick_from_each_turn)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_put(&engine, "T0", 4, 0);
    rig_play(&engine, "flip");
    assert_piece(&engine, "T2", 4, 1);
    rig_put(&engine, "T1", 0, 5);
    rig_play(&engine, "flip");
    assert_piece(&engine, "T3", 1, 5);
    rig_put(&engine, "T2", 4, 39);
    rig_play(&engine, "flip");
    assert_piece(&engine, "T0", 4, 38);
    rig_put(&engine, "T3", 9, 5);
    rig_play(&engine, "flip");
    assert_piece(&engine, "T1", 8, 5);

    rig_draw(&engine, "...G......"
                      "..........");
    rig_put(&engine, "T0", 4, 0);
    ck_assert(!rig_try(&engine, ACTION_FLIP));
}

TEST(classic_turns_step_through_their_group_about_one_centre)
{
    static const char *const groups[] = {"I0I3", "T2T3T0T1", "Z2Z3",
                                         "S0S3", "L3L0L1L2", "J1J2J3J0"};
    struct engine engine = rig_engine(RULES_CLASSIC, MODE_ENDLESS);
    for (int i = 0; i < COUNT_OF(groups); i++) {
        const size_t length = strlen(groups[i]);
        for (size_t at = 0; at < length; at += 2) {
            const char from[] = {groups[i][at], groups[i][at + 1], '\0'};
            const char to[] = {groups[i][at], groups[i][(at + 3) % length], '\0'};
            rig_put(&engine, from, 4, 10);
            rig_play(&engine, "cw");
            assert_piece(&engine, to, 4, 10);
            rig_play(&engine, "ccw");
            assert_piece(&engine, from, 4, 10);
        }
    }
}

TEST(classic_has_no_kicks_flip_hold_or_turning_square)
{
    struct engine engine = rig_engine(RULES_CLASSIC, MODE_ENDLESS);
    rig_put(&engine, "T1", 0, 5);
    ck_assert(!rig_try(&engine, ACTION_CW));
    rig_put(&engine, "T1", 4, 5);
    ck_assert(!rig_try(&engine, ACTION_FLIP));
    ck_assert(!rig_try(&engine, ACTION_HOLD));
    rig_put(&engine, "O0", 4, 5);
    ck_assert(!rig_try(&engine, ACTION_CW));
}
