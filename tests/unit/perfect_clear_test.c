/* tests/data/perfect-clears.json says where its counts come from. */
#include <cJSON.h>

#include "common/coach/perfect_clear.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct bot_position position_of(const char *const *rows, int height, const char *pieces)
{
    struct setup setup = {RULES_VERSION, settings_default(), 1, NULL, 0};
    struct engine engine;
    for (int i = 0; i < height * FIELD_WIDTH; i++) {
        start_board_set(&setup.settings.board, i % FIELD_WIDTH, i / FIELD_WIDTH,
                        rows[i / FIELD_WIDTH][i % FIELD_WIDTH]);
    }
    COPY_TEXT(setup.settings.queue.pieces, pieces);
    engine_start(&engine, &setup);
    struct bot_position position = bot_position_of(&engine);
    position.house.previews = (int)strlen(pieces) - 1;
    return position;
}

static enum clear_finding find(struct bot_position position)
{
    return perfect_clear_find(&position, PERFECT_CLEAR_BOARDS_MAX, &(struct placement){0});
}

/* The number's digits, in base 7, if they are all different. */
static bool spell(int number, int length, char *pieces)
{
    memset(pieces, 0, KIND_COUNT + 1);
    for (int i = 0; i < length; i++, number /= KIND_COUNT) {
        const char letter = kind_letter((uint8_t)(number % KIND_COUNT));
        if (strchr(pieces, letter)) {
            return false;
        }
        pieces[i] = letter;
    }
    return number == 0;
}

TEST(without_flips_the_solvable_queues_are_those_that_solution_finder_counts)
{
    cJSON *cases = cJSON_Parse(scratch_read("tests/data/perfect-clears.json"));
    const cJSON *field = NULL;
    struct turning turning = turning_modern;
    struct ruleset rules = *ruleset_for(RULES_MODERN, RULES_VERSION);
    static const struct kicks none[SHAPE_TURNS];
    turning.of_i[ACTION_FLIP - ACTION_CW] = turning.of_others[ACTION_FLIP - ACTION_CW] = none;
    rules.turning = &turning;
    ck_assert_int_ge(cJSON_GetArraySize(cJSON_GetObjectItem(cases, "fields")), 3);
    cJSON_ArrayForEach (field, cJSON_GetObjectItem(cases, "fields")) {
        const char *rows[4];
        for (int y = 0; y < COUNT_OF(rows); y++) {
            rows[y] = cJSON_GetArrayItem(cJSON_GetObjectItem(field, "rows"), y)->valuestring;
        }
        const int length = cJSON_GetObjectItem(field, "pieces")->valueint + 1;
        int solvable = 0;
        for (int number = 0, left = cJSON_GetObjectItem(field, "queues")->valueint; left > 0;
             number++) {
            char pieces[KIND_COUNT + 1];
            if (spell(number, length, pieces)) {
                struct bot_position position = position_of(rows, COUNT_OF(rows), pieces + 1);
                position.supply.has_hold = true; /* which comes to the same, and shows one more */
                position.supply.hold.kind = (uint8_t)kind_from_letter(*pieces);
                position.rules = &rules;
                const bool found = find(position) == CLEAR_FOUND;
                ck_assert_msg(
                    !strstr(cJSON_GetObjectItem(field, found ? "some_not" : "some_solvable")
                                ->valuestring,
                            pieces),
                    "%s", pieces);
                solvable += found;
                left--;
            }
        }
        ck_assert_int_eq(solvable, cJSON_GetObjectItem(field, "solvable")->valueint);
    }
    cJSON_Delete(cases);
}

TEST(the_finder_uses_only_what_is_in_sight_and_a_hold_that_may_be_used)
{
    static const char *const rows[] = {"GGG....GGG"};
    struct bot_position position = position_of(rows, 1, "SI");
    ck_assert_int_eq(find(position), CLEAR_FOUND);
    position.supply.hold_used = true;
    ck_assert_int_eq(find(position), CLEAR_IMPOSSIBLE);
    position.supply.hold_used = false;
    position.house.previews = 0;
    ck_assert_int_eq(find(position), CLEAR_IMPOSSIBLE);
}

TEST(a_search_that_runs_out_never_says_that_there_is_none)
{
    static const char *const rows[] = {"GGGG......", "GGGG......", "GGGG......", "GGGG......"};
    const struct bot_position position = position_of(rows, COUNT_OF(rows), "LJOOJL");
    ck_assert_int_eq(find(position), CLEAR_FOUND);
    ck_assert_int_eq(perfect_clear_find(&position, 3, &(struct placement){0}), CLEAR_UNKNOWN);
}
