/* tests/data/league.json says where its cases come from. */
#include <cJSON.h>

#include "common/os/disk.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    SENDER = 1
};

static cJSON *read_cases(void)
{
    struct buffer text = {0};
    ck_assert(disk_read_text("tests/data/league.json", 1 << 20, &text, NULL));
    cJSON *cases = cJSON_Parse(text.bytes);
    buffer_free(&text);
    return cases;
}

static int number_at(const cJSON *list, int index)
{
    return (int)cJSON_GetNumberValue(cJSON_GetArrayItem(list, index));
}

static struct engine play_turn_case(const cJSON *turn)
{
    struct engine engine = rig_engine(RULES_LEAGUE, MODE_SPRINT);
    struct words drawing = {""};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(turn, "rows")) {
        drawing = words_of("%s%s", item->valuestring, drawing.text);
    }
    rig_draw(&engine, drawing.text);
    rig_put(&engine, FORMAT("%s0", cJSON_GetObjectItem(turn, "piece")->valuestring), SPAWN_X, 19);
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(turn, "actions")) {
        rig_play(&engine, item->valuestring);
    }
    return engine;
}

TEST(every_recorded_league_turn_ends_on_the_same_cells_with_the_same_spin)
{
    cJSON *cases = read_cases();
    const cJSON *turn = NULL;
    int count = 0;
    cJSON_ArrayForEach (turn, cJSON_GetObjectItem(cases, "turns")) {
        struct engine engine = play_turn_case(turn);
        const struct piece piece = engine.falling.piece;
        struct grid covered = {0};
        const cJSON *cell = NULL;
        grid_lock(&covered, piece);
        cJSON_ArrayForEach (cell, cJSON_GetObjectItem(turn, "cells")) {
            ck_assert_msg(grid_blocked(&covered, number_at(cell, 0), number_at(cell, 1)), "%d",
                          count);
        }
        ck_assert_int_eq(piece.shape.turn, cJSON_GetObjectItem(turn, "turn")->valueint);
        ck_assert_str_eq(spin_names[rig_play(&engine, "drop").clear.spin],
                         cJSON_GetObjectItem(turn, "spin")->valuestring);
        count++;
    }
    ck_assert_int_eq(count, 537);
    cJSON_Delete(cases);
}

static void check_lock(const cJSON *lock, struct streak *streak)
{
    const struct clear clear = {
        .lines = number_at(lock, 0),
        .spin = (enum spin)names_find(spin_names, cJSON_GetArrayItem(lock, 1)->valuestring),
        .dug = number_at(lock, 2),
        .all_clear = number_at(lock, 3)};
    const struct award award = scoring_judge(&scoring_league, clear, 1, streak);
    const cJSON *attacks = cJSON_GetArrayItem(lock, 4);
    ck_assert_int_eq(award.attack_count, cJSON_GetArraySize(attacks));
    for (int i = 0; i < award.attack_count; i++) {
        ck_assert_int_eq(award.attacks[i], number_at(attacks, i));
    }
}

TEST(every_recorded_league_run_makes_the_same_attacks)
{
    cJSON *cases = read_cases();
    const cJSON *run = NULL;
    int count = 0;
    cJSON_ArrayForEach (run, cJSON_GetObjectItem(cases, "runs")) {
        struct streak streak = {0};
        const cJSON *lock = NULL;
        cJSON_ArrayForEach (lock, run) {
            check_lock(lock, &streak);
        }
        count++;
    }
    ck_assert_int_eq(count, 40);
    cJSON_Delete(cases);
}

TEST(a_long_combo_of_singles_has_its_floors)
{
    static const int combos[][2] = {{1, 0},  {2, 1},  {5, 1},  {6, 2},  {15, 2},
                                    {16, 3}, {42, 3}, {43, 4}, {999, 4}};
    for (int i = 0; i < COUNT_OF(combos); i++) {
        struct streak streak = {.clears = combos[i][0]};
        ck_assert_int_eq(scoring_judge(&scoring_league, (struct clear){1}, 1, &streak).attack,
                         combos[i][1]);
    }
}

static struct match *league_duel(void)
{
    return rig_match(rig_settings(RULES_LEAGUE, MODE_VERSUS), RIG_SEED, 2, NULL);
}

TEST(an_s_spin_is_named_takes_its_garbage_bonus_and_is_no_t_spin)
{
    struct match *match = league_duel();
    struct engine *engine = rig_seat(match, 0);
    rig_draw(engine, "GGGG..GGGG"
                     "GGG..GGGGG"
                     "GGGGGGGG.G");
    rig_put(engine, "S1", 3, 3);
    ck_assert(rig_act(match, 0, ACTION_CW) && rig_act(match, 0, ACTION_DROP));
    int count = 0;
    const struct event *events = match_take_events(match, &count);
    ck_assert_int_eq(count, 2);
    ck_assert_int_eq(events[0].spin, SPIN_MINI);
    ck_assert_str_eq(spun_names[events[0].piece], "S");
    ck_assert_int_eq(events[1].rows, 1 + 1);
    ck_assert_int_eq(engine->tally.figures.t_spins, 0);
    ck_assert_int_eq(engine->tally.dug, 2);
    match_destroy(match);
}

TEST(a_charge_shows_as_it_builds_and_goes_as_three_attacks)
{
    struct match *match = league_duel();
    struct engine *engine = rig_seat(match, 0);
    engine->streak.hard = 4;
    ck_assert_int_eq(rig_view(match, 0).charge, 0);
    engine->streak.hard = 9;
    ck_assert_int_eq(rig_view(match, 0).charge, 8);
    rig_prepare_clear(engine, 1);
    rig_act(match, 0, ACTION_DROP);
    int count = 0;
    const struct event *events = match_take_events(match, &count);
    ck_assert_int_eq(count, 4);
    ck_assert(events[1].rows == 3 && events[2].rows == 3 && events[3].rows == 2);
    ck_assert_int_eq(rig_view(match, 0).charge, 0);
    rig_steps(match, 19);
    ck_assert_int_eq(rig_view(match, 1).ripe, 0);
    rig_steps(match, 1);
    ck_assert_int_eq(rig_view(match, 1).ripe, 8);
    match_destroy(match);
}

static const struct {
    int pieces, sent, waiting, left, surplus;
} openings[] = {
    {13, 0, 10, 6, 0}, {14, 0, 10, 8, 0}, {0, 10, 10, 6, 0},
    {0, 11, 10, 8, 0}, {0, 0, 1, 0, 1},   {0, 0, 3, 0, 0},
};

TEST_EACH(an_opening_attack_cancels_twice_its_rows_and_sends_no_more, COUNT_OF(openings))
{
    struct engine engine = rig_engine(RULES_LEAGUE, MODE_VERSUS);
    engine.pieces = openings[index].pieces;
    engine.ledger.attack = engine.ledger.sent = openings[index].sent;
    engine_receive(&engine, openings[index].waiting, 0, SENDER);
    rig_prepare_clear(&engine, 3);
    ck_assert_int_eq(rig_play(&engine, "drop").surpluses[0], openings[index].surplus);
    ck_assert_int_eq(engine.garbage.pending, openings[index].left);
}

TEST_EACH(only_the_league_forgives_a_lock_above_the_field, 2)
{
    struct engine engine = rig_engine(index ? RULES_LEAGUE : RULES_MODERN, MODE_VERSUS);
    rig_stack(&engine, "GG........", 20);
    rig_put(&engine, "O0", 0, 20);
    rig_play(&engine, "drop");
    ck_assert_int_eq(engine.state, index ? ENGINE_PLAYING : ENGINE_OUT);
}

TEST_EACH(in_the_league_a_clear_lets_the_next_piece_appear_higher, 3)
{
    struct engine engine = rig_engine(index ? RULES_LEAGUE : RULES_MODERN, MODE_VERSUS);
    rig_stack(&engine, index == 2 ? ".GGGGGGGG." : ".GGGGGGGGG", 27);
    rig_put(&engine, "I1", 0, 30);
    rig_play(&engine, "drop");
    ck_assert_int_eq(engine.state, index == 1 ? ENGINE_PLAYING : ENGINE_OUT);
    ck_assert(index != 1 || engine.falling.piece.y == 23);
}
